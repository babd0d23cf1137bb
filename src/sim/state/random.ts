import type { Range } from '../pack/values.js';
import { Digest } from './digest.js';

/** The four words of an sfc32 generator. */
export type Stream = Int32Array;

/** Each concern draws from its own stream, so that a change to loot, say, leaves the waves as they were. */
export const STREAM_NAMES = ['waves', 'residents', 'movement', 'combat', 'loot', 'systems'] as const;
export type Streams = Record<(typeof STREAM_NAMES)[number], Stream>;

const WARM_UP_DRAWS = 12;
const WORD_VALUES = 0x1_0000_0000;

export function createStreams(seed: number | string): Streams {
  const entries = STREAM_NAMES.map((name) => {
    const digest = new Digest().addText(String(seed));
    const stream = Int32Array.of(...digest.addText(name).words(), ...digest.addText(name).words());
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) random(stream);
    return [name, stream];
  });
  return Object.fromEntries(entries) as Streams;
}

/** From 0 up to, but not including, 1. It is short enough to be always inlined, so its result is never boxed. */
export function random(stream: Stream): number {
  return (nextWord(stream) >>> 0) / WORD_VALUES;
}

function nextWord(stream: Stream): number {
  const b = stream[1];
  const c = stream[2];
  const output = (stream[0] + b + stream[3]++) | 0;
  stream[0] = b ^ (b >>> 9);
  stream[1] = c + (c << 3);
  stream[2] = ((c << 21) | (c >>> 11)) + output;
  return output;
}

export function roll(stream: Stream, chance: number): boolean {
  return random(stream) < chance;
}

export function between(stream: Stream, low: number, high: number): number {
  return low + (high - low) * random(stream);
}

/** Not by way of `between`: a call that is not inlined would box both ends, which is garbage in a step. */
export function within(stream: Stream, range: Range): number {
  return range[0] + (range[1] - range[0]) * random(stream);
}

/** A whole number, both ends included. */
export function countWithin(stream: Stream, range: Range): number {
  return range[0] + Math.floor((range[1] - range[0] + 1) * random(stream));
}

/** One of `choices`, each as likely as its weight; `undefined` if none has any. */
export function pickWeighted<Choice>(
  stream: Stream,
  choices: readonly Choice[],
  weightOf: (choice: Choice) => number,
): Choice | undefined {
  const weighted = choices.filter((choice) => weightOf(choice) > 0);
  let left = weighted.reduce((total, choice) => total + weightOf(choice), 0) * random(stream);
  for (const choice of weighted) {
    left -= weightOf(choice);
    if (left < 0) return choice;
  }
  return weighted.at(-1);
}

/** A whole number if both ends are whole. One value draws nothing. */
export function amountWithin(stream: Stream, range: Range): number {
  if (range[0] === range[1]) return range[0];
  return Number.isInteger(range[0]) && Number.isInteger(range[1]) ? countWithin(stream, range) : within(stream, range);
}
