import { NEAREST } from '../space/crowd/slots.js';
import { due } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, hasChaseRange, sees, setTrait, targetOf, typeOf, wake, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { canReach, isWithinChase } from './reach.js';
import { steer } from './steering.js';
import { leashAnchor, notice } from './threat.js';

/** Seconds between an aggressive enemy's looks round. */
const NOTICE_INTERVAL = 0.25;
const NOTICE_TURNS = 16;

export function setTarget(state: WorldState, row: number, player: PlayerState | undefined): void {
  const before = targetOf(state, row);
  if (before === player) return;
  state.crowd.slots.target[state.enemies.slot[row]] = player ? player.index : -1;
  if (before && player) return;
  if (before) face(state, row, before);
  steer(state, row);
  wake(state, row);
}

/** A hunter who is cut off from the nearest player looks for another in one step of this many. */
const SEARCH_TURNS = 16;

/** The `nearest` player or, if the hunter has no route there, the nearest to whom it has one. */
function preferReachable(state: WorldState, row: number, nearest: PlayerState | undefined): PlayerState | undefined {
  if (!nearest || state.playerIndex.inPlay.length === 1 || canReach(state, row, nearest)) return nearest;
  const target = targetOf(state, row);
  if (target && (state.enemies.id[row] + state.values.tick) % SEARCH_TURNS !== 0) return target;
  const reachable = (player: PlayerState): boolean => canReach(state, row, player);
  return state.playerIndex.nearest(xOf(state, row), yOf(state, row), undefined, reachable) ?? nearest;
}

/** True if walls or bounds part the players, so that the nearest may be out of a hunter's reach while another is not. */
function arePlayersParted({ terrain, playerIndex: { inPlay } }: WorldState): boolean {
  for (let at = 0; inPlay.length > 1 && at < inPlay.length; at++) {
    if (!terrain.canReach(inPlay[0].x, inPlay[0].y, inPlay[at], 0)) return true;
  }
  return false;
}

/** Has one enemy take the nearest player, if that is its way. */
export function huntNearest(state: WorldState, row: number): void {
  if (state.crowd.slots.flags[state.enemies.slot[row]] & NEAREST) {
    setTarget(state, row, preferReachable(state, row, state.playerIndex.nearest(xOf(state, row), yOf(state, row))));
  }
}

/** For a party of up to this many, trying each costs less than a search of the index. */
const FEW_PLAYERS = 8;
const fewX = new Float64Array(FEW_PLAYERS);
const fewY = new Float64Array(FEW_PLAYERS);

/** Ties go to the first, which has the lowest id. */
function nearestOfFew(x: number, y: number, count: number): number {
  let best = 0;
  let bestSquare = Number.POSITIVE_INFINITY;
  for (let at = 0; at < count; at++) {
    const dx = fewX[at] - x;
    const dy = fewY[at] - y;
    const square = dx * dx + dy * dy;
    if (square >= bestSquare) continue;
    best = at;
    bestSquare = square;
  }
  return best;
}

/** Has every hunter take the nearest player. With one player there is nothing to do until the players change. */
export function retargetHunters(state: WorldState): void {
  const { playerIndex } = state;
  if (!state.huntersStale && playerIndex.inPlay.length <= 1) return;
  state.huntersStale = false;
  const { x, y, flags, target, row } = state.crowd.slots;
  const { inPlay } = playerIndex;
  const few = inPlay.length <= FEW_PLAYERS ? inPlay.length : 0;
  for (let at = 0; at < few; at++) {
    fewX[at] = inPlay[at].x;
    fewY[at] = inPlay[at].y;
  }
  // Read once: an imported constant is loaded anew on each turn of a loop.
  const hunts = NEAREST;
  const parted = arePlayersParted(state);
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    if (!(flags[slot] & hunts)) continue;
    let player = few ? inPlay[nearestOfFew(x[slot], y[slot], few)] : playerIndex.nearest(x[slot], y[slot]);
    if (parted) player = preferReachable(state, row[slot], player);
    if (player && target[slot] >= 0) target[slot] = player.index;
    else setTarget(state, row[slot], player);
  }
}

/** Spreads the first looks of enemies that spawn together over several steps. */
export function staggerNoticing(state: WorldState, row: number): void {
  const turn = state.enemies.id[row] % NOTICE_TURNS;
  state.enemies.noticeAt[row] = state.values.time + (NOTICE_INTERVAL * turn) / NOTICE_TURNS;
}

/** Lets an enemy that is not fighting start a fight by itself. */
export function lookForPlayers(state: WorldState, row: number): void {
  const { aggro, aggroRange } = typeOf(state, row);
  const looks = due(state, state.enemies.noticeAt[row]);
  if (has(state, row, Trait.deaf)) {
    if (!looks) return;
    setTrait(state, row, Trait.deaf, false);
    steer(state, row);
    huntNearest(state, row);
  }
  const hunted = targetOf(state, row);
  if (hunted) notice(state, row, hunted);
  if (hunted || !looks || !looksForPlayers(state, row)) return;
  state.enemies.noticeAt[row] = state.values.time + NOTICE_INTERVAL;
  looker.state = state;
  looker.row = row;
  const range = aggro === 'always' ? Number.POSITIVE_INFINITY : aggroRange;
  const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row), range, isWorthChasing);
  looker.state = undefined;
  if (player) notice(state, row, player);
}

/** True of those that look round for players, rather than always have one or wait to be hit. */
export function looksForPlayers(state: WorldState, row: number): boolean {
  const { aggro } = typeOf(state, row);
  return aggro === 'aggressive' || (aggro === 'always' && hasChaseRange(state, row));
}

/** Who is looking round. It is kept here, since a closure for each look would be garbage. */
const looker: { state: WorldState | undefined; row: number } = { state: undefined, row: 0 };

/** False of a player on whom it would give up at once, only to notice them again. */
function isWorthChasing(player: PlayerState): boolean {
  const state = looker.state as WorldState;
  const { row } = looker;
  if (typeOf(state, row).aggro === 'aggressive' && !sees(state, row, player)) return false;
  if (!hasChaseRange(state, row)) return true;
  return isWithinChase(state, row, leashAnchor(state, row), player) && canReach(state, row, player);
}
