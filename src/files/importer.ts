/** What every importer takes and gives. The list of them is in `formats.ts`. */
import type { Locate, PackError } from '../content/problems.js';
import type { LevelOptions } from '../navmesh/options.js';
import type { InputFile, InputReader } from './input.js';

/** A layer, or `@collision`. Its cells count if they hold one of `values` or, without those, anything. */
export interface LayerChoice {
  readonly layer: string;
  readonly values?: readonly number[];
}

/** The flags of `mobwright import`, which an `include` entry gives in camelCase. */
export interface ImportOptions extends LevelOptions {
  /** A label that `TextDecoder` knows. `InputFile.text` applies it. */
  readonly encoding?: string;
  /** A sheet's own headings, each with the field that it stands for. */
  readonly columns?: Readonly<Record<string, string>>;
  /** Which objects of a map are spawns. Repeats add up, and an object must match each option that is given. */
  readonly layer?: readonly string[];
  readonly class?: readonly string[];
  readonly name?: readonly string[];
  /** A property's name, `@name`, `@class` or `@layer`. */
  readonly typeProperty?: string;
  readonly countProperty?: string;
  readonly walls?: LayerChoice | readonly LayerChoice[];
  readonly gaps?: LayerChoice | readonly LayerChoice[];
  /** The side of a cell: of a map's grid, or of rAthena's. */
  readonly cell?: number;
  /** An LDtk level. */
  readonly level?: string;
  /** An rAthena map, and its size in cells. */
  readonly map?: string;
  readonly size?: readonly [width: number, height: number];
  /** Without it, the database must show which it is. */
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
  /** The types whose `data` comes only from columns that name no field. It must not hide the `data` that they inherit. */
  readonly spareData?: ReadonlySet<string>;
}

/**
 * Turns files of one format into a fragment. There is exactly one file unless the format reads its files `together`.
 * Companion files are opened with `reader`. Bad input throws a `PackError` with all of its problems.
 * `others` are the parts of the same pack that have been read so far: see `Format.stage`.
 */
export type Importer = (
  files: readonly InputFile[],
  options: ImportOptions,
  reader: InputReader,
  others: readonly Fragment[],
) => Imported | Promise<Imported>;

export interface Format {
  /** How messages refer to a file in this format, such as "a Tiled map". */
  readonly name: string;
  /**
   * Decides from the file's content. It also accepts a supporting file such as a tileset, so that the importer can tell
   * the user which file to give instead.
   */
  readonly recognises: (file: InputFile) => boolean;
  /** For a format of text that has a binary file too. It is asked first, since such a file has no text. */
  readonly recognisesBytes?: (file: InputFile) => boolean;
  /** The import options that apply to this format, besides `encoding`. */
  readonly options: readonly (keyof ImportOptions)[];
  /** True if all its files go to one call of the importer, as a database and its scripts do. */
  readonly together?: boolean;
  /**
   * Files are read in rising order of this, from 0, though they merge in the order in which they are listed. So a map
   * knows the pack's types wherever they are defined.
   */
  readonly stage?: number;
  /** For a format that is known but not read: the error that says so. */
  readonly refusal?: (file: InputFile) => PackError;
  readonly load: () => Promise<Importer>;
}
