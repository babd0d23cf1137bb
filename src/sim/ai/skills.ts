// When skills start, how they wind up, and their release.
import { readyAt, setReadyAt, skillNamed } from '../bodies/casting.js';
import {
  distanceBetween,
  hasBody,
  idOf,
  isAlive,
  isPrevented,
  rowOf,
  sees,
  targetOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { fightOf, isFleeing, kitOf } from '../bodies/enemy.js';
import type { KitSkill } from '../bodies/kits.js';
import type { EffectContext, WorldState } from '../bodies/world-state.js';
import { runEffects } from '../effects/run.js';
import type { Effect } from '../pack/effects.js';
import type { Trigger } from '../pack/skills.js';
import { Prevent } from '../pack/statuses.js';
import { due, NEVER, repeatAfter } from '../state/clock.js';
import { roll } from '../state/random.js';
import { type Cast, type Fight, NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { conditionsHold } from './conditions.js';
import { skillRequests } from './custom/run.js';
import { standInTarget } from './targeting.js';

/** An enemy's turn to attack. It may have been killed earlier in this phase, and then still has its turn. */
export function useSkills(state: WorldState, row: number): void {
  if (isPrevented(state, row, Prevent.skills)) return;
  const cast = state.rows.cast[row];
  if (cast?.dashSpeed === 0 && due(state, cast.endsAt)) finishWindup(state, row, cast);
  const requests = skillRequests(state);
  if (requests.size > 0) for (const id of requests.get(row) ?? []) useNamed(state, row, id);
  // A summon may evict the summoner, so each step below first asks whether it is still there.
  const target = hasBody(state, row) ? targetOf(state, row) : NOBODY;
  if (!isAlive(state, target)) return;
  const fight = fightOf(state, row);
  if (fight) reactToFight(state, row, fight, target);

  const skills = kitOf(state, row).on.ready;
  for (let at = 0; at < skills.length && hasBody(state, row) && !isFleeing(state, row); at++) {
    const skill = skills[at];
    const time = readyAt(state, row, skill);
    if (skill.every === undefined || !due(state, time)) continue;
    const victim = victimFor(state, row, skill, target);
    if (victim < 0) continue;
    const next = repeatAfter(state, time, skill.every);
    setReadyAt(state, row, skill, next);
    start(state, row, skill, victim, next - skill.every);
  }
}

/** Rolls each of its `fight` skills whose conditions hold: once a fight, or once each `every`. */
function reactToFight(state: WorldState, row: number, fight: Fight, target: number): void {
  const skills = kitOf(state, row).on.fight;
  for (let at = 0; at < skills.length && hasBody(state, row); at++) {
    const skill = skills[at];
    const time = fight.reactAt[at] ?? 0;
    if (!due(state, time) || !conditionsHold(state, row, skill.when, target)) continue;
    // Otherwise a player could spend a boss's one use of a skill by stepping out of its range or sight.
    if (skill.do.some((effect) => effect.effect === 'use' && mustWait(state, row, effect.skill, target))) continue;
    fight.reactAt[at] = skill.every === undefined ? NEVER : repeatAfter(state, time, skill.every);
    if (roll(state.streams.combat, skill.chance)) start(state, row, skill, target, state.values.time);
  }
}

/** Runs those of an enemy's skills for this trigger whose conditions hold. They need no target, range or sight. */
export function trigger(state: WorldState, row: number, on: Trigger): void {
  for (const skill of kitOf(state, row).on[on]) {
    if (hasBody(state, row) && conditionsHold(state, row, skill.when, targetOf(state, row))) {
      start(state, row, skill, targetOf(state, row), state.values.time);
    }
  }
}

export function use(state: WorldState, { skill }: Effect<'use'>, { caster }: EffectContext): void {
  useNamed(state, caster, skill);
}

/** Uses a skill out of turn, whatever its cooldown. */
function useNamed(state: WorldState, row: number, id: string): void {
  const skill = hasBody(state, row) ? skillNamed(state, row, id) : undefined;
  if (!skill) return;
  const target = targetOf(state, row);
  const victim = target < 0 ? NOBODY : victimFor(state, row, skill, target);
  if (victim >= 0 || canStart(state, row, skill, NOBODY)) start(state, row, skill, victim, state.values.time);
}

/** True if it has this skill, but is busy with another or has nobody in range and sight. */
function mustWait(state: WorldState, row: number, id: string, target: number): boolean {
  const skill = skillNamed(state, row, id);
  return skill !== undefined && victimFor(state, row, skill, target) < 0;
}

/** Whom a skill can start on now: the target or, if the enemy cannot get to it, somebody else. */
function victimFor(state: WorldState, row: number, skill: KitSkill, target: number): number {
  if (canStart(state, row, skill, target)) return target;
  const other = standInTarget(state, row, skill.range ?? Number.POSITIVE_INFINITY, target);
  return other >= 0 && canStart(state, row, skill, other) ? other : NOBODY;
}

function canStart(state: WorldState, row: number, skill: KitSkill, target: number): boolean {
  if (state.rows.cast[row] && (skill.telegraph || skill.braces)) return false;
  if (target < 0) return !skill.aimed && skill.range === undefined;
  if (skill.range !== undefined && distanceBetween(state, row, target) > skill.range) return false;
  return !skill.aimed || sees(state, row, target);
}

/** Releases a skill, or begins its wind-up. `dueAt` is the moment in this step at which it fell due. */
function start(state: WorldState, row: number, skill: KitSkill, target: number, dueAt: number): void {
  let x = xOf(state, row);
  let y = yOf(state, row);
  if (skill.aimed) {
    // With no target, it aims at the nearest player or else straight ahead.
    const foe = target < 0 ? state.playerIndex.nearest(x, y) : target;
    x = foe < 0 ? x + state.crowd.slots.headingX[state.rows.slot[row]] : xOf(state, foe);
    y = foe < 0 ? y + state.crowd.slots.headingY[state.rows.slot[row]] : yOf(state, foe);
  }
  if (!skill.telegraph) {
    release(state, { skill, caster: row, target, x, y });
    return;
  }
  const { time } = state.values;
  // Players get the whole warning. The time by which the step ran over is kept here, and comes off the next cooldown.
  if (!skill.swing && skill.every !== undefined) setReadyAt(state, row, skill, dueAt);
  const endsAt = time + skill.telegraph;
  edit(state, row, 'cast').cast[row] = {
    skill: skill.id,
    startedAt: time,
    endsAt,
    x,
    y,
    target: idOf(state, target),
    dashSpeed: 0,
  };
  emit(state, 'telegraphed', { id: state.rows.id[row], ability: skill.id, x, y, seconds: skill.telegraph });
}

function finishWindup(state: WorldState, row: number, cast: Cast): void {
  edit(state, row).cast[row] = undefined;
  const skill = skillNamed(state, row, cast.skill);
  if (!skill) return;
  if (!skill.swing && skill.every !== undefined) {
    const next = cast.endsAt - Math.max(0, cast.startedAt - readyAt(state, row, skill)) + skill.every;
    setReadyAt(state, row, skill, due(state, next) ? state.values.time + skill.every : next);
  }
  release(state, { skill, caster: row, target: rowOf(state, cast.target), x: cast.x, y: cast.y });
}

/** A skill whose effects all came to nothing, such as a summon at its `max`, takes back its `fired` event. */
function release(state: WorldState, context: EffectContext): void {
  const { skill, caster, x, y } = context;
  if (skill.announced) emit(state, 'fired', { id: state.rows.id[caster], ability: skill.id, x, y });
  if (!runEffects(state, skill.do, context) && skill.announced) state.events.pop();
}
