/** What every importer takes and gives. The list of them is in `formats.ts`. */
import type { Locate } from '../content/problems.js';
import type { InputFile, InputReader } from './input.js';

/** The flags of `mobwright import`, which an `include` entry gives in camelCase. */
export interface ImportOptions {
  /** A label that `TextDecoder` knows. `InputFile.text` applies it. */
  readonly encoding?: string;
  /** Which objects of a map are spawns. Repeats add up; given both, an object needs both. */
  readonly layer?: readonly string[];
  readonly class?: readonly string[];
  /** A property's name, `@name`, `@class` or `@layer`. */
  readonly typeProperty?: string;
  readonly countProperty?: string;
  /** The layer whose cells block: all that are not empty, or those that hold one of `values`. */
  readonly walls?: { readonly layer: string; readonly values?: readonly number[] };
  /** An LDtk level. */
  readonly level?: string;
  /** An rAthena map, its size in cells, and the side of a cell. */
  readonly map?: string;
  readonly size?: readonly [width: number, height: number];
  readonly cell?: number;
  readonly renewal?: boolean;
}

/** Part of a pack, or a whole one, as plain data: seconds and shares are numbers. */
export type Fragment = Readonly<Record<string, unknown>>;

export interface Imported {
  readonly fragment: Fragment;
  /** What was used, guessed and left out: a line each, which starts with the name of its file. */
  readonly notes: readonly string[];
  /** Where the value at a path of `fragment` came from, or else the nearest thing that holds it. */
  readonly locate: Locate;
  /** The position of the map's player object, if it has one. */
  readonly start?: readonly [x: number, y: number];
}

/**
 * Turns files of one format into a fragment. There is exactly one file unless the format reads its files `together`.
 * Companion files are opened with `reader`. Bad input throws a `PackError` with all of its problems.
 */
export type Importer = (
  files: readonly InputFile[],
  options: ImportOptions,
  reader: InputReader,
) => Imported | Promise<Imported>;

export interface Format {
  /** How messages refer to a file in this format, such as "a Tiled map". */
  readonly name: string;
  /**
   * Decides from the file's content. It also accepts a supporting file such as a tileset, so that the importer can tell
   * the user which file to give instead.
   */
  readonly recognises: (file: InputFile) => boolean;
  /** The import options that apply to this format, besides `encoding`. */
  readonly options: readonly (keyof ImportOptions)[];
  /** True if all its files go to one call of the importer, as a database and its scripts do. */
  readonly together?: boolean;
  readonly load: () => Promise<Importer>;
}
