// Choosing whom an enemy is after: the nearest foe, or the one with the most threat.

import { entryFor } from '../bodies/by-id.js';
import { distanceBetween, has, placeOf, rowOf, sees, targetOf, typeOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { aggroOf, fightOf, hasChaseRange, isReturning, noticeRangeOf } from '../bodies/enemy.js';
import { ARMIES_LINGER, areFoes, enemiesAgainst, factionOf, hasArmies, isFairGame } from '../bodies/factions.js';
import { nearestFoeOf, othersAround } from '../bodies/foes.js';
import { areLevel } from '../bodies/footing.js';
import { setTarget } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Point } from '../pack/values.js';
import { LIVE, NEAREST, PURSUING } from '../space/crowd/flags.js';
import { due, NEVER } from '../state/clock.js';
import { type Fight, NOBODY, type Threat, Trait } from '../state/rows.js';
import { cannotMove, canReach } from './reach.js';

/** How many times the target's threat a challenger must exceed, within the enemy's `attackRange` and beyond it. */
const TAKEOVER_NEAR = 1.1;
const TAKEOVER_FAR = 1.3;
/** A challenger exactly at the limit does not take over, however the sums round. */
const ROUNDING_SLACK = 1 + 1e-12;
/** A hunter who is cut off from the nearest player looks for another in one step of this many. */
const SEARCH_TURNS = 16;
/** For a party of up to this many, trying each costs less than a search of the index. */
const FEW_PLAYERS = 8;

const fewX = new Float64Array(FEW_PLAYERS);
const fewY = new Float64Array(FEW_PLAYERS);
const place: Point = { x: 0.5, y: 0.5 };

/** Among up to this many bodies, every hunter looks for the nearest foe in every step. More take turns. */
const FEW_HUNTERS = 256;
/** The most steps between one round of searches and the next. */
const LONGEST_PERIOD = 8;
/** The most seconds between one hunter's turns. */
const LONGEST_TURN = 0.5;
/** A hunter in a large army takes the foe that its neighbour has found, if that is this many times farther away than the neighbour. */
const FAR_OFF = 6;

function hasOneFoe(state: WorldState): boolean {
  return state.values.armies === 0 && state.playerIndex.inPlay.length === 1;
}

/** True of a hunter: an enemy whose target is simply the nearest foe. */
export function huntsNearest(state: WorldState, row: number): boolean {
  if (aggroOf(state, row) !== 'always' || isReturning(state, row) || state.rows.taunt[row]) return false;
  return !has(state, row, Trait.ignoresFoes) && (!hasChaseRange(state, row) || fightOf(state, row) !== undefined);
}

/** True of those that look round for foes, rather than always have one or wait to be hit. */
export function looksForFoes(state: WorldState, row: number): boolean {
  const aggro = aggroOf(state, row);
  return aggro === 'aggressive' || (aggro === 'always' && hasChaseRange(state, row));
}

export function huntNearest(state: WorldState, row: number): void {
  if (!huntsNearest(state, row)) return;
  setTarget(state, row, preferReachable(state, row, nearestFoeOf(state, row)));
}

/** The `nearest` foe or, if the hunter has no route there, the nearest to whom it has one. */
function preferReachable(state: WorldState, row: number, nearest: number): number {
  if (nearest < 0 || hasOneFoe(state) || canReach(state, row, nearest)) return nearest;
  const target = targetOf(state, row);
  if (target >= 0 && (state.rows.id[row] + state.values.tick) % SEARCH_TURNS !== 0) return target;
  const reachable = (foe: number): boolean => canReach(state, row, foe);
  // A search that finds nobody tries every foe, so against a large army only the players are tried.
  const few = enemiesAgainst(state, factionOf(state, row)) <= FEW_HUNTERS;
  const other = few
    ? nearestFoeOf(state, row, undefined, reachable)
    : state.playerIndex.nearest(
        xOf(state, row),
        yOf(state, row),
        undefined,
        (foe) => areFoes(state, row, foe) && reachable(foe),
      );
  return other < 0 ? nearest : other;
}

/** True if walls or bounds part the players, so that the nearest may be out of a hunter's reach while another is not. */
function arePlayersParted(state: WorldState): boolean {
  const { inPlay } = state.playerIndex;
  for (let at = 0; inPlay.length > 1 && at < inPlay.length; at++) {
    // A drop leads only one way.
    if (!leadsTo(state, inPlay[0], inPlay[at]) || (state.terrain.level && !leadsTo(state, inPlay[at], inPlay[0])))
      return true;
  }
  return false;
}

function leadsTo(state: WorldState, from: number, to: number): boolean {
  return state.terrain.canReach(xOf(state, from), yOf(state, from), placeOf(state, to, place), 0, zOf(state, from));
}

/** Ties go to the first, which has the lowest id. */
function nearestOfFew(x: number, y: number, count: number): number {
  let best = 0;
  let bestSquare = Number.POSITIVE_INFINITY;
  for (let at = 0; at < count; at++) {
    const square = (fewX[at] - x) * (fewX[at] - x) + (fewY[at] - y) * (fewY[at] - y);
    if (square >= bestSquare) continue;
    best = at;
    bestSquare = square;
  }
  return best;
}

/** Has everyone drop a target that has died or changed sides, and each hunter whose turn it is take the nearest foe. */
function retargetAmongArmies(state: WorldState): void {
  const { x, y, flags, target, row, faction } = state.crowd.memory;
  const { count } = state.crowd.counters;
  const { hostile } = state.rules;
  const { tick } = state.values;
  const turns = Math.max(1, Math.min(count / FEW_HUNTERS, LONGEST_TURN * state.pack.tickRate));
  const mask = (1 << (31 - Math.clz32(turns))) - 1;
  // A search needs an index of the whole field, so large armies do several steps' searches at once.
  const period = hasArmies(state) ? Math.min(LONGEST_PERIOD, (mask + 1) >> 2 || 1) : 1;
  if (tick % period !== 0) return;
  const turnMask = mask & -period;
  const [hunts, live, pursues] = [NEAREST, LIVE, PURSUING];
  // The last hunter that searched, whom it found, and the square of how near another must be to it to take the same.
  let scout = -1;
  let found = NOBODY;
  let shared = 0;
  for (let slot = 0; slot < count; slot++) {
    const bits = flags[slot];
    const held = target[slot];
    if (!(bits & live) || (held < 0 && !(bits & hunts))) continue;
    const valid = held >= 0 && flags[held] !== 0 && hostile[faction[slot]][faction[held]] === 1;
    if (!(bits & hunts)) {
      if (!valid) setTarget(state, row[slot], NOBODY);
      continue;
    }
    // Neighbours have their turns together, so that they can share a search.
    if ((valid || (held < 0 && !(bits & pursues))) && (((slot >> 5) + tick) & turnMask) !== 0) continue;
    const dx = scout < 0 ? 0 : x[slot] - x[scout];
    const dy = scout < 0 ? 0 : y[slot] - y[scout];
    if (scout < 0 || faction[scout] !== faction[slot] || dx * dx + dy * dy >= shared) {
      scout = slot;
      found = nearestFoeOf(state, row[slot]);
      const near = mask === 0 ? 0 : found < 0 ? NEVER : distanceBetween(state, row[slot], found) / FAR_OFF;
      shared = near * near;
    }
    if (found !== row[slot]) setTarget(state, row[slot], preferReachable(state, row[slot], found));
  }
}

/** Has every hunter take the nearest player. With one player there is nothing to do until the players change. */
export function retargetHunters(state: WorldState): void {
  const { playerIndex } = state;
  const { inPlay } = playerIndex;
  if (state.values.armies > 0) {
    retargetAmongArmies(state);
    state.values.armies = hasArmies(state) ? ARMIES_LINGER : state.values.armies - 1;
    state.huntersStale = true;
    return;
  }
  if (!state.huntersStale && inPlay.length <= 1) return;
  state.huntersStale = false;
  const { x, y, flags, target, row } = state.crowd.memory;
  const slotOf = state.rows.slot;
  const few = inPlay.length <= FEW_PLAYERS ? inPlay.length : 0;
  for (let at = 0; at < few; at++) {
    fewX[at] = x[slotOf[inPlay[at]]];
    fewY[at] = y[slotOf[inPlay[at]]];
  }
  // This is read once, since an imported constant is loaded anew on each turn of a loop.
  const hunts = NEAREST;
  const parted = arePlayersParted(state);
  const hasStoreys = state.terrain.level !== undefined && inPlay.length > 1;
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    if (!(flags[slot] & hunts)) continue;
    let foe = few ? inPlay[nearestOfFew(x[slot], y[slot], few)] : playerIndex.nearest(x[slot], y[slot]);
    if (hasStoreys && foe >= 0 && !areLevel(state, row[slot], foe)) foe = nearestFoeOf(state, row[slot]);
    if (parted) foe = preferReachable(state, row[slot], foe);
    if (foe >= 0 && target[slot] >= 0) target[slot] = slotOf[foe];
    else setTarget(state, row[slot], foe);
  }
}

/** Players are forgotten as they go. Enemies who have died, and any who have changed sides, are dropped here. */
function forgetFormerFoes(state: WorldState, row: number, fight: Fight): void {
  const isFoe = ({ id }: Threat): boolean => isFairGame(state, row, rowOf(state, id));
  if (fight.threats.every(isFoe)) return;
  fight.threats = fight.threats.filter(isFoe);
  if (!isFairGame(state, row, targetOf(state, row))) setTarget(state, row, NOBODY);
}

/** Settles whom an enemy in a fight is after. Given a `challenger`, it passes over the rest of its threat list. */
export function chooseTarget(state: WorldState, row: number, fight: Fight, challenger?: Threat): void {
  const taunt = state.rows.taunt[row];
  const all = !challenger || taunt;
  if (all && state.values.armies > 0) forgetFormerFoes(state, row, fight);
  if (taunt && !due(state, taunt.until) && isFairGame(state, row, rowOf(state, taunt.id))) {
    setTarget(state, row, rowOf(state, taunt.id));
    return;
  }
  if (taunt) edit(state, row).taunt[row] = undefined;
  // Among armies, hunters choose in `retargetAmongArmies`, by turns.
  if (aggroOf(state, row) === 'always') {
    if (state.values.armies === 0 || taunt || targetOf(state, row) < 0) huntNearest(state, row);
  } else setTarget(state, row, mostThreatening(state, row, fight.threats, all ? fight.threats : [challenger]));
}

/** Ties go to whoever joined the fight first. If it can reach nobody, it keeps the target that it has. */
function mostThreatening(state: WorldState, row: number, threats: Threat[], challengers: Threat[]): number {
  const target = targetOf(state, row);
  if (target >= 0 && threats.length === 1) return target;
  const held =
    target >= 0 && canReach(state, row, target) ? (entryFor(threats, state.rows.id[target])?.threat ?? -1) : -1;
  const { attackRange } = typeOf(state, row);
  let best = target >= 0 || threats.length === 0 ? target : rowOf(state, threats[0].id);
  let bestThreat = -1;
  for (const { id, threat } of challengers) {
    const foe = rowOf(state, id);
    if (foe === target || threat <= bestThreat) continue;
    const takeover = distanceBetween(state, row, foe) <= attackRange ? TAKEOVER_NEAR : TAKEOVER_FAR;
    if (threat <= held * takeover * ROUNDING_SLACK || !canReach(state, row, foe)) continue;
    best = foe;
    bestThreat = threat;
  }
  return best;
}

/**
 * Whom to use a skill on while its target is out of `range` or sight, and it cannot get there: the foe in range who has
 * the most threat. Its target stays the same.
 */
export function standInTarget(state: WorldState, row: number, range: number, target: number): number {
  if (hasOneFoe(state) || !(cannotMove(state, row) || !canReach(state, row, target))) return NOBODY;
  const threats = fightOf(state, row)?.threats ?? [];
  const aggro = aggroOf(state, row);
  if (aggro === 'always') return nearestFoeOf(state, row, range, (foe) => sees(state, row, foe));
  const noticed = aggro === 'aggressive' ? noticeRangeOf(state, row) : -1;
  let best = NOBODY;
  let bestThreat = Number.NEGATIVE_INFINITY;
  for (const foe of othersAround(state, row, false, range)) {
    const distance = distanceBetween(state, row, foe);
    const listed = entryFor(threats, state.rows.id[foe]);
    // Those with no threat come after those with any, the nearest first.
    const threat = listed?.threat ?? -distance;
    if ((!listed && distance > noticed) || threat <= bestThreat || !sees(state, row, foe)) continue;
    best = foe;
    bestThreat = threat;
  }
  return best;
}
