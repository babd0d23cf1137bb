import { hpOf, xOf, yOf } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIVE } from '../space/crowd/flags.js';
import type { Missiles } from '../state/missiles.js';
import { STREAM_NAMES } from '../state/random.js';

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

function mix(sum: number, word: number): number {
  const mixed = Math.imul(sum ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function mixNumber(sum: number, value: number): number {
  number[0] = value;
  return mix(mix(sum, halves[0]), halves[1]);
}

/** Two words a number, for the long loops. */
const wordsOf = (column: Float64Array, count: number): Int32Array =>
  new Int32Array(column.buffer, column.byteOffset, 2 * count);

/** Sums, so that the order of slots does not matter and they can be read as they lie. */
function mixEnemies(sum: number, { crowd: { memory, counters } }: WorldState): number {
  const { flags, id, type } = memory;
  const [x, y, hp] = [memory.x, memory.y, memory.hp].map((column) => wordsOf(column, counters.count));
  let places = 0;
  let health = 0;
  for (let slot = 0; slot < counters.count; slot++) {
    const at = 2 * slot;
    if (!(flags[slot] & LIVE)) continue;
    places = (places + mix(mix(mix(mix(1, x[at]), x[at + 1]), y[at]), y[at + 1])) | 0;
    health = (health + mix(mix(mix(id[slot] | 0, type[slot] << 16), hp[at]), hp[at + 1])) | 0;
  }
  return mix(mix(sum, places), health);
}

function sumMissiles({ count, kind, x, y, radius }: Missiles, wanted: number): number {
  let sum = 0;
  for (let at = 0; at < count; at++) {
    if (kind[at] === wanted) sum = (sum + mixNumber(mixNumber(mixNumber(1, x[at]), y[at]), radius[at])) | 0;
  }
  return sum;
}

/**
 * 32 bits of how play stands, cheap enough for every step: who lives, every place and HP, the missiles and the
 * random streams. Recordings store it, so it depends on no layout, and its recipe must never change.
 */
export function checksumState(state: WorldState): number {
  let sum = mixEnemies(mixNumber(1, state.values.time), state);
  // The recipe covers the first two kinds of missile, one after the other.
  for (const kind of [1, 2]) sum = mix(sum, sumMissiles(state.missiles, kind));
  for (const { row } of state.players)
    sum = mixNumber(mixNumber(mixNumber(sum, xOf(state, row)), yOf(state, row)), hpOf(state, row));
  // And it covers the first five streams.
  for (const name of STREAM_NAMES.slice(0, 5)) sum = mix(mix(sum, state.streams[name][0]), state.streams[name][3]);
  return sum >>> 0;
}
