import type { WorldOptions } from './options.js';

/** Any view will do, a Node `Buffer` included. */
export type SnapshotBytes = Uint8Array | ArrayBuffer;

/** The options of `restoreWorld`. */
export interface RestoreOptions extends Pick<WorldOptions, 'kernel' | 'damageFormula' | 'systems'> {
  /** Opens a snapshot of another pack, or of another version of it, as a balance patch. Default false. */
  allowPackChange?: boolean;
}

/**
 * How the living differ from those just before a `restore`, as ascending ids. An id that now names an enemy of another
 * type is in both lists.
 */
export interface RestoreResult {
  added: number[];
  removed: number[];
}
