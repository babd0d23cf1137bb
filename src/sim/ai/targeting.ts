import { NEAREST } from '../space/crowd/slots.js';
import { due } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, setTrait, targetOf, typeOf, wake, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { steer } from './steering.js';
import { provoke } from './threat.js';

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

/** Has one enemy take the nearest player, if that is its way. */
export function huntNearest(state: WorldState, row: number): void {
  if (state.crowd.slots.flags[state.enemies.slot[row]] & NEAREST) {
    setTarget(state, row, state.playerIndex.nearest(xOf(state, row), yOf(state, row)));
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
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    if (!(flags[slot] & hunts)) continue;
    const player = few ? inPlay[nearestOfFew(x[slot], y[slot], few)] : playerIndex.nearest(x[slot], y[slot]);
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
  if (hunted) provoke(state, row, hunted, 0);
  if (hunted || aggro !== 'aggressive' || !looks) return;
  state.enemies.noticeAt[row] = state.values.time + NOTICE_INTERVAL;
  const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row), aggroRange, state.terrain);
  if (player) provoke(state, row, player, 0);
}
