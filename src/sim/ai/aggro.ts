// How fights start and spread, and how a foe drops out of them.

import { entryFor } from '../bodies/by-id.js';
import { has, hasBody, isAlive, isInPlay, isPlayer, rowOf, sees, targetOf } from '../bodies/combatant.js';
import { isWithinDuty } from '../bodies/duties.js';
import { edit, setDeadline, setTrait } from '../bodies/edit.js';
import { aggroOf, dutyOf, fightOf, hasChaseRange, isReturning, noticeRangeOf } from '../bodies/enemy.js';
import { areFoes, isFairGame } from '../bodies/factions.js';
import { nearestFoeOf } from '../bodies/foes.js';
import { addThreat, canBeProvoked, setTarget } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { due } from '../state/clock.js';
import type { EffectContext } from '../state/rows.js';
import { type Fight, NOBODY, Trait } from '../state/rows.js';
import { linkedRows, linksOf, markCalled, noteAvailable } from './links.js';
import { canAnswer, canReach, isWithinChase } from './reach.js';
import { chooseTarget, huntNearest, looksForFoes } from './targeting.js';

/** Seconds between an aggressive enemy's looks round. Those who spawn together spread them over this many turns. */
const NOTICE_INTERVAL = 0.25;
const NOTICE_TURNS = 16;

/** Gives this enemy a threat list and walks of its own, for this life. Plain chasers have neither, which keeps them cheap. */
export function enableThreatTracking(state: WorldState, row: number): void {
  if (has(state, row, Trait.tracksThreat)) return;
  const rows = edit(state, row, 'threat');
  rows.traits[row] |= Trait.tracksThreat;
  rows.noticeAt[row] = state.values.time + (NOTICE_INTERVAL * (rows.id[row] % NOTICE_TURNS)) / NOTICE_TURNS;
  noteAvailable(state, row);
}

/** Only this foe can take over by the threat that it gains, so the rest of the list is not searched. */
function engage(state: WorldState, row: number, foe: number, amount: number): void {
  const entry = addThreat(state, row, foe, amount);
  if (entry) chooseTarget(state, row, state.rows.fight[row] as Fight, targetOf(state, row) >= 0 ? entry : undefined);
}

/**
 * Gives an enemy threat from a foe, and puts that foe on the threat lists of its linked pack. Members who were dead or
 * on their way home when the fight began come now, so that a pack cannot be split.
 */
export function provoke(state: WorldState, row: number, foe: number, amount: number): void {
  if (isReturning(state, row)) return;
  engage(state, row, foe, amount);
  // A link remembers only players as called, since the row of an enemy may pass to another.
  if (!isFairGame(state, row, foe) || (isPlayer(state, foe) && !markCalled(state, row, foe))) return;
  for (const ally of linkedRows(state, row)) {
    if (!entryFor(fightOf(state, ally)?.threats ?? [], state.rows.id[foe])) engage(state, ally, foe, 0);
  }
}

/** Starts a fight with a foe whom it has only seen. Of its pack, none comes who would have to give up on the way. */
function notice(state: WorldState, row: number, foe: number): void {
  engage(state, row, foe, 0);
  for (const ally of linkedRows(state, row)) {
    if (!fightOf(state, ally) && isWithinChase(state, ally, foe)) engage(state, ally, foe, 0);
  }
}

export function taunt(state: WorldState, row: number, foe: number, seconds: number): void {
  if (!canBeProvoked(state, row, foe)) return;
  enableThreatTracking(state, row);
  provoke(state, row, foe, 0);
  const id = state.rows.id[foe];
  const { threats } = state.rows.fight[row] as Fight;
  const highest = threats.reduce((most, entry) => Math.max(most, entry.threat), 0);
  for (const entry of threats) if (entry.id === id) entry.threat = highest;
  edit(state, row, 'taunt').taunt[row] = { id, until: state.values.time + seconds };
  setTarget(state, row, foe);
}

/** Who is looking round. It is kept here, since a closure for each look would be garbage. */
const looker: { state: WorldState | undefined; row: number } = { state: undefined, row: 0 };

/** Lets an enemy that is not fighting start a fight by itself. */
export function lookForFoes(state: WorldState, row: number): void {
  const looks = due(state, state.rows.noticeAt[row]);
  if (has(state, row, Trait.ignoresFoes)) {
    if (!looks) return;
    setTrait(state, row, Trait.ignoresFoes, false);
    huntNearest(state, row);
  }
  let foe = targetOf(state, row);
  if (foe < 0 && looks && looksForFoes(state, row)) {
    setDeadline(state, row, state.rows.noticeAt, state.values.time + NOTICE_INTERVAL);
    looker.state = state;
    looker.row = row;
    const range = aggroOf(state, row) === 'always' ? Number.POSITIVE_INFINITY : noticeRangeOf(state, row);
    foe = nearestFoeOf(state, row, range, isWorthChasing);
    looker.state = undefined;
  }
  if (foe >= 0) notice(state, row, foe);
}

/** False of a foe on whom it would give up at once, only to notice them again. */
function isWorthChasing(foe: number): boolean {
  const state = looker.state as WorldState;
  const { row } = looker;
  if (aggroOf(state, row) === 'aggressive' && !sees(state, row, foe)) return false;
  if (dutyOf(state, row)) return isWithinDuty(state, row, foe) && canAnswer(state, row, foe);
  return !hasChaseRange(state, row) || (isWithinChase(state, row, foe) && canReach(state, row, foe));
}

/** Has every enemy forget a player who is no longer in play, and turn to the next. */
export function forgetPlayer(state: WorldState, player: number): void {
  const { rows } = state;
  const id = rows.id[player];
  // The slots hold the targets, and the rows hold the fights. A tight pass over each finds the few concerned.
  const { target, flags, row: rowOfSlot } = state.crowd.slots;
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    if (target[slot] === rows.slot[player] && flags[slot]) setTarget(state, rowOfSlot[slot], NOBODY);
  }
  for (const link of linksOf(state).values()) link.called.delete(player);
  for (let row = 0, end = Math.min(rows.count, rows.fight.length); row < end; row++) {
    const fight = rows.fight[row];
    if (!fight || !hasBody(state, row) || !entryFor(fight.threats, id)) continue;
    // Others may have died in the same step, and none of them may become its target.
    fight.threats = fight.threats.filter((entry) => isInPlay(state, rowOf(state, entry.id)));
    if (!isInPlay(state, rowOf(state, rows.taunt[row]?.id ?? NOBODY))) edit(state, row).taunt[row] &&= undefined;
    if (!isInPlay(state, targetOf(state, row))) setTarget(state, row, NOBODY);
    chooseTarget(state, row, fight);
  }
}

/** If the target is an enemy that the caster fights, this changes its threat list. Otherwise it changes the caster's own. */
export function threat(
  state: WorldState,
  { amount, seconds }: Effect<'threat'>,
  { caster, target }: EffectContext,
): void {
  if (!isAlive(state, caster)) return;
  const onTarget = isAlive(state, target) && !isPlayer(state, target) && areFoes(state, caster, target);
  const holder = onTarget && (amount !== 'wipe' || isPlayer(state, caster)) ? target : caster;
  const foe = holder === caster ? target : caster;
  if (isPlayer(state, holder)) return;
  if (amount === 'taunt') taunt(state, holder, foe, seconds);
  else if (amount !== 'wipe') provoke(state, holder, foe, amount);
  else {
    for (const entry of fightOf(state, holder)?.threats ?? []) {
      if (holder === caster || entry.id === state.rows.id[caster]) entry.threat = 0;
    }
    edit(state, holder).taunt[holder] &&= undefined;
  }
}
