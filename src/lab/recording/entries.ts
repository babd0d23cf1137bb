import type { StoredPack } from './code.js';

/** The one value in a recording's first block. */
export interface Start {
  pack: StoredPack;
  snapshot: Uint8Array;
  tick: number;
  hash: string;
  damageFormula: boolean;
}

/** The one value in its last block. */
export interface End {
  hash: string;
}

/**
 * The blocks between hold entries: a command's name and its arguments. Two differ from the command. A step carries the
 * checksum of the world after it, and now and then the hash. A restore carries the tick that it led to, and the pack if
 * that changed.
 */
export type Entry = StepEntry | RestoreEntry | [call: string, ...args: unknown[]];
export type StepEntry = [call: 'step', dt: number, checksum: number, hash?: string];
export type RestoreEntry = [call: 'restore', snapshot: Uint8Array, tick: number, pack?: StoredPack];

export const isStep = (entry: Entry): entry is StepEntry => entry[0] === 'step';
export const isRestore = (entry: Entry): entry is RestoreEntry => entry[0] === 'restore';
