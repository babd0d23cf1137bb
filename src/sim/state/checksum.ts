import { LIVE } from '../space/crowd/slots.js';
import type { Projectiles } from './projectiles.js';
import { STREAM_NAMES } from './random.js';
import type { WorldState } from './world-state.js';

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

/** A sum, so that the order of slots does not matter and they can be read as they lie. */
function sumPlaces({ crowd }: WorldState): number {
  const { flags } = crowd.slots;
  const { count } = crowd.counters;
  const x = wordsOf(crowd.slots.x, count);
  const y = wordsOf(crowd.slots.y, count);
  let sum = 0;
  for (let slot = 0; slot < count; slot++) {
    const at = 2 * slot;
    if (flags[slot] & LIVE) sum = (sum + mix(mix(mix(mix(1, x[at]), x[at + 1]), y[at]), y[at + 1])) | 0;
  }
  return sum;
}

function sumHealth({ enemies }: WorldState): number {
  const { count, slot, id, type } = enemies;
  const hp = wordsOf(enemies.hp, count);
  let sum = 0;
  for (let row = 0; row < count; row++) {
    if (slot[row] >= 0) sum = (sum + mix(mix(mix(id[row] | 0, type[row] << 16), hp[2 * row]), hp[2 * row + 1])) | 0;
  }
  return sum;
}

function sumProjectiles({ count, spent, x, y, radius }: Projectiles): number {
  let sum = 0;
  for (let row = 0; row < count; row++) {
    if (!spent[row]) sum = (sum + mixNumber(mixNumber(mixNumber(1, x[row]), y[row]), radius[row])) | 0;
  }
  return sum;
}

/**
 * 32 bits of how play stands, cheap enough for every step: who lives, every place and HP, the projectiles and the
 * random streams. Recordings store it, so it depends on no layout, and its recipe must never change.
 */
export function checksumState(state: WorldState): number {
  let sum = mixNumber(1, state.values.time);
  sum = mix(mix(sum, sumPlaces(state)), sumHealth(state));
  sum = mix(mix(sum, sumProjectiles(state.shots)), sumProjectiles(state.shockwaves));
  for (const { x, y, hp } of state.players) sum = mixNumber(mixNumber(mixNumber(sum, x), y), hp);
  for (const name of STREAM_NAMES) sum = mix(mix(sum, state.streams[name][0]), state.streams[name][3]);
  return sum >>> 0;
}
