import type { CodeName, StoredPack } from './code.js';

/** The contents of a recording's first block. */
export interface Start {
  pack: StoredPack;
  snapshot: Uint8Array;
  tick: number;
  hash: string;
  damageFormula: boolean;
  /** Missing in version 1. */
  systems?: CodeName[];
}

/** The contents of a recording's last block. */
export interface End {
  hash: string;
}

/**
 * The blocks in between hold entries, each a command's name followed by its arguments. Two commands store more. A step
 * also stores the world's checksum after it and, every `hashEvery` steps, the full hash. A restore also stores the tick
 * that it led to, and the pack if that changed.
 */
export type Entry = StepEntry | RestoreEntry | [call: string, ...args: unknown[]];
export type StepEntry = [call: 'step', dt: number, checksum: number, hash?: string];
export type RestoreEntry = [call: 'restore', snapshot: Uint8Array, tick: number, pack?: StoredPack];

export const isStep = (entry: Entry): entry is StepEntry => entry[0] === 'step';
export const isRestore = (entry: Entry): entry is RestoreEntry => entry[0] === 'restore';
