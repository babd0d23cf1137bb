// When skills start, how they wind up, and their release.

import { NO_TYPE } from '../api/views.js';
import { intervalOf, readyAt, setReadyAt, skillNamed } from '../bodies/casting.js';
import { hasBody, idOf, isAlive, isPlayer, isPrevented, rowOf, targetOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { fightOf, isFleeing, isReturning, kitOf } from '../bodies/enemy.js';
import { areFoes, isFairGame } from '../bodies/factions.js';
import { nearestFoeOf } from '../bodies/foes.js';
import type { KitSkill } from '../bodies/kits.js';
import { statusFactor } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { shapeOfSkill } from '../effects/areas.js';
import { casterFields, contextOf, placeIn } from '../effects/context.js';
import { resumeSequences, runEffects } from '../effects/run.js';
import type { Effect } from '../pack/effects.js';
import type { Trigger } from '../pack/skills.js';
import { Prevent } from '../pack/statuses.js';
import type { Spot } from '../pack/values.js';
import { due, LOOK_AGAIN, NEVER, repeatAfter } from '../state/clock.js';
import { roll } from '../state/random.js';
import type { Cast, EffectContext, Fight } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { candidatesFor, isBarred, isBusy, needsNoFoe, obstacleTo, picksOwnTarget, suits, victimFor } from './aiming.js';
import type { Occasion } from './conditions.js';
import { unmetCondition } from './conditions.js';
import { skillRequests } from './custom/run.js';
import { canAnswer, canReach } from './reach.js';

/** An enemy's turn to attack. It may have been killed earlier in this phase, and then still has its turn. */
export function useSkills(state: WorldState, row: number): void {
  goOnCasting(state, row);
  const requests = skillRequests(state);
  if (requests.size > 0) for (const id of requests.get(row) ?? []) useNamed(state, row, id, NOBODY);
  // A summon may evict the summoner, so each step below first asks whether it is still there.
  if (!hasBody(state, row)) return;
  const target = targetOf(state, row);
  const foe = isAlive(state, target) && (state.values.armies === 0 || areFoes(state, row, target)) ? target : NOBODY;
  const fight = fightOf(state, row);
  if (fight && foe >= 0) reactToFight(state, row, fight, foe);
  else if (!fight && target < 0) reactToIdling(state, row);
  const kit = hasBody(state, row) ? kitOf(state, row) : undefined;
  // It stops if a `transform` or a phase has changed its kit.
  for (
    let at = 0;
    kit && at < kit.on.ready.length && hasBody(state, row) && kitOf(state, row) === kit && !isFleeing(state, row);
    at++
  ) {
    useIfDue(state, row, kit.on.ready[at], foe);
  }
}

/** Releases a wind-up that has ended, and goes on with the sequences whose waits are over. */
export function goOnCasting(state: WorldState, row: number): void {
  const cast = state.rows.cast[row];
  if (cast?.dashSpeed === 0 && due(state, cast.endsAt)) finishWindup(state, row, cast);
  if (hasBody(state, row)) resumeSequences(state, row);
}

/** Starts a skill whose cooldown has ended, if all that it needs is there. */
export function useIfDue(state: WorldState, row: number, skill: KitSkill, foe: number): void {
  if (
    skill.every === undefined ||
    (foe < 0 && !needsNoFoe(state, row, skill) && !(isPlayer(state, row) && picksOwnTarget(skill)))
  )
    return;
  const time = readyAt(state, row, skill);
  if (!due(state, time) || isBarred(state, row, skill) || isBusy(state, row, skill) || isReturning(state, row)) return;
  const victim = victimFor(state, row, skill, foe);
  if (victim < 0 && picksOwnTarget(skill) && !isPlayer(state, row))
    setReadyAt(state, row, skill, state.values.time + Math.min(LOOK_AGAIN, skill.every));
  if (victim < 0 || unmetCondition(state, row, skill.when, victim === row ? foe : victim)) return;
  const interval = intervalOf(state, row, skill);
  const next = repeatAfter(state, time, interval);
  setReadyAt(state, row, skill, next);
  if (skill.chance === 1 || roll(state.streams.combat, skill.chance)) start(state, row, skill, victim, next - interval);
}

/** Otherwise a player could spend a boss's one use of a skill by stepping out of its range or sight. */
function mustWait(state: WorldState, row: number, { do: effects }: KitSkill, foe: number): boolean {
  return effects.some((effect) => {
    const skill = effect.effect === 'use' && !effect.to ? skillNamed(state, row, effect.skill) : undefined;
    if (!skill) return false;
    if (isBarred(state, row, skill) || isBusy(state, row, skill)) return true;
    return picksOwnTarget(skill)
      ? candidatesFor(state, row, skill).length === 0
      : foe >= 0 && victimFor(state, row, skill, foe) < 0;
  });
}

/** True if it has no route to its target, or is being hurt by one that it can do nothing about. */
function isThwarted(state: WorldState, row: number, fight: Fight, target: number): boolean {
  return !canReach(state, row, target) || (fight.unansweredHp > 0 && !canAnswer(state, row, target));
}

/** Rolls each of its `fight` and `unreachable` rows whose conditions hold: once a fight, or once each `every`. */
function reactToFight(state: WorldState, row: number, fight: Fight, target: number): void {
  if (isPrevented(state, row, Prevent.skills)) return;
  const skills = kitOf(state, row).on.fight;
  for (let at = 0; at < skills.length && fightOf(state, row) === fight; at++) {
    const skill = skills[at];
    const time = fight.reactAt[at] ?? 0;
    if (!due(state, time) || unmetCondition(state, row, skill.when, target) || mustWait(state, row, skill, target))
      continue;
    if (skill.on === 'unreachable' && !isThwarted(state, row, fight, target)) continue;
    const succeeds = roll(state.streams.combat, skill.chance);
    const wait = succeeds ? skill.every : (skill.retry ?? skill.every);
    fight.reactAt[at] = wait === undefined ? NEVER : repeatAfter(state, time, wait);
    if (succeeds) start(state, row, skill, target, state.values.time);
  }
}

/** Rolls each of its `idle` rows: each `every` or, without that, once each time that it is left in peace. */
function reactToIdling(state: WorldState, row: number): void {
  for (const skill of kitOf(state, row).on.idle) {
    if (!hasBody(state, row) || !due(state, readyAt(state, row, skill))) continue;
    const held = isPrevented(state, row, Prevent.skills) || isReturning(state, row);
    const waits = held || unmetCondition(state, row, skill.when, NOBODY) || mustWait(state, row, skill, NOBODY);
    const succeeds = !waits && roll(state.streams.combat, skill.chance);
    const wait = waits ? LOOK_AGAIN : succeeds ? skill.every : (skill.retry ?? skill.every);
    setReadyAt(state, row, skill, state.values.time + (wait ?? NEVER));
    if (succeeds) start(state, row, skill, row, state.values.time);
  }
}

/** Whom a reaction's effects fall on. `other` is the attacker, the victim or the ally that the trigger is about. */
function targetOfTrigger(on: Trigger, row: number, foe: number, other: number): number {
  if (on === 'spawn' || on === 'reset' || on === 'evade') return row;
  if (on === 'strike' || on === 'kill') return other;
  return foe < 0 && on !== 'ally-death' ? other : foe;
}

/** Rolls an enemy's rows for a trigger, in order. They need no target, range or sight. */
export function trigger(
  state: WorldState,
  row: number,
  on: Trigger,
  occasion?: Occasion,
  concerns?: (skill: KitSkill) => boolean,
): void {
  const skills = kitOf(state, row).on[on];
  const type = state.rows.type[row];
  for (let at = 0; at < skills.length && hasBody(state, row) && state.rows.type[row] === type; at++) {
    const skill = skills[at];
    if (concerns && !concerns(skill)) continue;
    const other = occasion?.other ?? NOBODY;
    const foe = targetOf(state, row);
    const target = targetOfTrigger(on, row, foe, other);
    if (!due(state, readyAt(state, row, skill)) || unmetCondition(state, row, skill.when, target, occasion)) continue;
    if (on !== 'death' && skill.every !== undefined && mustWait(state, row, skill, foe)) continue;
    const succeeds = skill.chance === 1 || roll(state.streams.combat, skill.chance);
    const wait = succeeds ? skill.every : skill.retry;
    if (wait !== undefined) setReadyAt(state, row, skill, state.values.time + wait);
    if (!succeeds) continue;
    const context = aim(state, row, skill, target);
    if (occasion?.blow && on !== 'strike' && on !== 'kill') context.attacker = rowOf(state, occasion.blow.source);
    context.detached = on === 'death';
    state.striking = on === 'strike';
    release(state, skill, context);
    state.striking = false;
  }
}

/** Where there is no living caster to wind it up, a skill goes off at once, whatever its range. */
export function use(state: WorldState, { skill: id }: Effect<'use'>, context: EffectContext): void {
  const { caster, target } = context;
  state.depth++;
  if (!context.detached) useNamed(state, caster, id, target, context);
  else {
    const own = context.type === NO_TYPE ? [] : state.types[context.type].kits.flatMap((kit) => kit.on.ready);
    const skill =
      (hasBody(state, caster) ? skillNamed(state, caster, id) : undefined) ??
      own.find((other) => other.id === id) ??
      state.rules.sharedSkills.get(id);
    if (skill) {
      const next = { ...context, skill: skill.index, target: skill.target === 'self' ? caster : target };
      if (isAlive(state, caster) || caster < 0) runEffects(state, skill.do, next);
      else release(state, skill, next);
    }
  }
  state.depth--;
}

/** Uses a skill out of turn, whatever its cooldown: on `wished`, if that is a foe, or else on the usual one. */
function useNamed(state: WorldState, row: number, id: string, wished: number, within?: EffectContext): void {
  const skill = hasBody(state, row) ? skillNamed(state, row, id) : undefined;
  if (!skill || isBarred(state, row, skill)) return;
  // An effect's `use` of a skill with no wind-up takes no time, and so needs no turn.
  if (isBusy(state, row, skill) && !(within && skill.target && !skill.telegraph)) return;
  const foe = isFairGame(state, row, wished) ? wished : targetOf(state, row);
  const victim = victimFor(state, row, skill, foe);
  // With no foe about, it still uses a skill that asks for none.
  const needsVictim =
    picksOwnTarget(skill) || skill.range !== undefined || (skill.aimed && (foe >= 0 || !skill.target));
  if (victim >= 0 || !needsVictim) start(state, row, skill, victim, state.values.time, within);
}

/** The context of a skill that is used now. One that is aimed at nobody else goes at the nearest foe, or straight ahead. */
function aim(state: WorldState, row: number, skill: KitSkill, target: number): EffectContext {
  if (!skill.aimed)
    return contextOf(state, row, skill.index, target, xOf(state, row), yOf(state, row), zOf(state, row));
  let other = hasBody(state, target) && target !== row ? target : targetOf(state, row);
  if (other < 0 && skill.points) other = nearestFoeOf(state, row);
  const { headingX, headingY } = state.crowd.slots;
  const slot = state.rows.slot[row];
  const ahead = skill.points ? 1 : 0;
  const x = other < 0 ? xOf(state, row) + ahead * headingX[slot] : xOf(state, other);
  const y = other < 0 ? yOf(state, row) + ahead * headingY[slot] : yOf(state, other);
  return contextOf(state, row, skill.index, target, x, y, zOf(state, other < 0 ? row : other));
}

/** Releases a skill, or begins its wind-up. `dueAt` is the moment in this step at which it fell due. */
export function start(
  state: WorldState,
  row: number,
  skill: KitSkill,
  target: number,
  dueAt: number,
  within?: Partial<EffectContext>,
  at?: Spot,
): void {
  const context = at
    ? contextOf(state, row, skill.index, target, at.x, at.y, at.z ?? 0, true)
    : aim(state, row, skill, target);
  context.attacker = within?.attacker ?? NOBODY;
  context.turn = within?.turn ?? 0;
  if (!skill.telegraph) {
    release(state, skill, context);
    return;
  }
  const { time } = state.values;
  const aimed = placeIn(state, context, true);
  // Players get the whole warning. The time by which the step ran over is kept here, and comes off the next cooldown.
  if (!skill.swing && skill.every !== undefined) setReadyAt(state, row, skill, dueAt);
  const seconds = skill.swing
    ? Math.min(skill.telegraph, skill.telegraph / statusFactor(state, row, 'attackSpeed'))
    : skill.telegraph;
  edit(state, row, 'cast').cast[row] = {
    skill: skill.id,
    startedAt: time,
    endsAt: time + seconds,
    ...aimed,
    target: idOf(state, target),
    dashSpeed: 0,
  };
  context.turn = 0;
  const shape = shapeOfSkill(state, skill, context);
  emit(state, 'telegraphed', { ...casterFields(state, context.source), ability: skill.id, ...aimed, seconds, shape });
}

/** True if a wind-up's target has changed sides, or has left the range or the sight of a skill that does not jump after it. */
function hasEscaped(state: WorldState, row: number, skill: KitSkill, target: number): boolean {
  if (!suits(state, row, skill, target)) return true;
  const obstacle = skill.target && obstacleTo(state, row, skill, target);
  return !!obstacle && obstacle !== 'too-close' && !skill.do.some(({ effect }) => effect === 'blink');
}

function finishWindup(state: WorldState, row: number, cast: Cast): void {
  edit(state, row).cast[row] = undefined;
  const skill = skillNamed(state, row, cast.skill);
  if (!skill) return;
  if (!skill.swing && skill.every !== undefined) {
    const interval = intervalOf(state, row, skill);
    const next = cast.endsAt - Math.max(0, cast.startedAt - readyAt(state, row, skill)) + interval;
    setReadyAt(state, row, skill, due(state, next) ? state.values.time + interval : next);
  }
  let target = rowOf(state, cast.target);
  if (target >= 0 && target !== row && hasEscaped(state, row, skill, target)) target = NOBODY;
  release(state, skill, contextOf(state, row, skill.index, target, cast.x, cast.y, cast.z ?? 0, true));
}

/** A skill whose effects all came to nothing, such as a summon at its `max`, takes back its `fired` event. */
function release(state: WorldState, skill: KitSkill, context: EffectContext): void {
  const { events } = state;
  const before = events.length;
  if (skill.announced)
    emit(state, 'fired', {
      ...casterFields(state, context.source),
      ability: skill.id,
      ...placeIn(state, context, true),
    });
  if (!runEffects(state, skill.do, context) && skill.announced) events.splice(before, 1);
}
