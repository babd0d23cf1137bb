import { statusUntil } from '../../combat/statuses.js';
import type { AbilityName } from '../../pack/abilities.js';
import { due, repeatAfter } from '../../state/clock.js';
import { emit } from '../../state/emit.js';
import type { Action } from '../../state/enemies.js';
import { distanceTo, fightOf, isAlive, isFleeing, sees, targetOf, xOf, yOf } from '../../state/enemy.js';
import type { PlayerState } from '../../state/players.js';
import { allocateGroup } from '../../state/table.js';
import type { WorldState } from '../../state/world-state.js';
import { eachAwake } from '../agenda.js';
import { react } from '../reactions.js';
import { steer } from '../steering.js';
import { standInTarget } from '../threat.js';
import { type Attack, attackNamed, kitOf } from './kit.js';

export function runEnemyAttacks(state: WorldState): void {
  eachAwake(state, attackIfReady);
  if (state.requested.size > 0) state.requested.clear();
}

// A summon may evict the summoner, so each step below first asks whether it still lives.
function attackIfReady(state: WorldState, row: number): void {
  if (statusUntil(state, row, 'stun') > 0) return;
  const action = state.enemies.action[row];
  if (action?.dashSpeed === 0 && due(state, action.endsAt)) finishWindup(state, row, action);
  const requested = state.requested.size > 0 ? state.requested.get(row) : undefined;
  if (requested) for (const name of requested) useAbility(state, row, name);
  const target = isAlive(state, row) ? targetOf(state, row) : undefined;
  if (!target) return;
  const fight = fightOf(state, row);
  if (fight) react(state, row, fight, target);
  const kit = kitOf(state, row);
  for (let at = 0; at < kit.length && isAlive(state, row) && !isFleeing(state, row); at++) {
    const attack = kit[at];
    const readyAt = state.enemies[attack.cooldown][row];
    if (attack.spec.every === undefined || !due(state, readyAt)) continue;
    const victim = victimFor(state, row, attack, target);
    if (!victim) continue;
    const next = repeatAfter(state, readyAt, attack.spec.every);
    state.enemies[attack.cooldown][row] = next;
    start(state, row, attack, victim, next - attack.spec.every);
  }
}

/** Uses an ability out of turn, for a reaction, a custom behaviour or a blink. Its cooldown does not matter. */
export function useAbility(state: WorldState, row: number, name: AbilityName): void {
  const attack = isAlive(state, row) ? attackNamed(state, row, name) : undefined;
  const target = attack && targetOf(state, row);
  const victim = target && victimFor(state, row, attack, target);
  if (attack && (victim || canStart(state, row, attack, undefined)))
    start(state, row, attack, victim, state.values.time);
}

/** True if it has this ability, but is busy with another or has nobody in range and sight. */
export function mustWaitToUse(state: WorldState, row: number, name: AbilityName, target: PlayerState): boolean {
  const attack = attackNamed(state, row, name);
  return attack !== undefined && !victimFor(state, row, attack, target);
}

/** Whom an attack can start on now: the target or, if the enemy cannot get to it, somebody else. */
function victimFor(state: WorldState, row: number, attack: Attack, target: PlayerState): PlayerState | undefined {
  if (canStart(state, row, attack, target)) return target;
  const other = standInTarget(state, row, attack.spec.range ?? Number.POSITIVE_INFINITY, target);
  return other && canStart(state, row, attack, other) ? other : undefined;
}

function canStart(state: WorldState, row: number, attack: Attack, target: PlayerState | undefined): boolean {
  const { ability, spec } = attack;
  if (state.enemies.action[row] && (spec.telegraph || ability.braces)) return false;
  if (!target) return !ability.aimed && spec.range === undefined;
  if (spec.range !== undefined && distanceTo(state, row, target.x, target.y) > spec.range) return false;
  return !ability.aimed || sees(state, row, target);
}

/** A swing's interval includes its wind-up, so that attack speed holds; every other cooldown starts at the release. */
function coolsAfterRelease({ name }: Attack): boolean {
  return name !== 'melee';
}

/** `dueAt` is the moment in this step at which it fell due. */
function start(state: WorldState, row: number, attack: Attack, target: PlayerState | undefined, dueAt: number): void {
  const { name, ability, spec } = attack;
  const x = target && ability.aimed ? target.x : xOf(state, row);
  const y = target && ability.aimed ? target.y : yOf(state, row);
  if (!spec.telegraph) {
    ability.fire(state, row, spec, { x, y }, target);
    return;
  }
  const { time } = state.values;
  const victim = target ? target.id : null;
  // Players get the whole warning; the step's overshoot waits here, and comes off the cooldown that follows.
  if (coolsAfterRelease(attack)) state.enemies[attack.cooldown][row] = dueAt;
  allocateGroup(state.enemies, 'acting');
  state.enemies.action[row] = {
    attack: name,
    startedAt: time,
    endsAt: time + spec.telegraph,
    x,
    y,
    victim,
    dashSpeed: 0,
  };
  steer(state, row);
  emit(state, 'telegraphed', { id: state.enemies.id[row], ability: name, x, y, seconds: spec.telegraph });
}

function finishWindup(state: WorldState, row: number, action: Action): void {
  state.enemies.action[row] = undefined;
  steer(state, row);
  const attack = attackNamed(state, row, action.attack);
  if (!attack) return;
  const { every } = attack.spec;
  if (coolsAfterRelease(attack) && every !== undefined) {
    const overshoot = Math.max(0, action.startedAt - state.enemies[attack.cooldown][row]);
    const next = action.endsAt - overshoot + every;
    state.enemies[attack.cooldown][row] = due(state, next) ? state.values.time + every : next;
  }
  const victim = action.victim === null ? undefined : state.playerById.get(action.victim);
  attack.ability.fire(state, row, attack.spec, action, victim);
}
