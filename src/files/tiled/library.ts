import { type PackError, show } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { fileError, noteAt } from '../errors.js';
import { beside, type InputFile, type InputReader, isMissing } from '../input.js';
import { readJson } from '../maps/json.js';
import { TILE_BITS } from './cells.js';
import { readTmx } from './tmx.js';

/** Reads any of Tiled's files, in either syntax. Its `type` says which it is. */
export function readTiled(file: InputFile): Entry {
  return /^\s*</.test(file.text()) ? readTmx(file) : readJson(file);
}

interface Tileset {
  readonly entry: Entry;
  /** The tiles that the tileset describes, by id. A tile with no class or properties is usually not listed. */
  readonly tiles: ReadonlyMap<number, Entry>;
}

export interface Tile {
  /** Its number in the map, with the bits that flip it. */
  readonly gid: number;
  /** Absent if its file is missing. */
  readonly tileset?: Entry;
  readonly entry?: Entry;
  /** The error for work that cannot do without the tileset. */
  readonly missing: () => PackError;
}

/** Finds a tile by its number in a map or template. */
export type TileFinder = (gid: number) => Tile | undefined;

export interface Template {
  readonly object: Entry;
  readonly tile?: Tile;
}

function indexed(entry: Entry): Tileset {
  // Before Tiled 1.2, JSON held the tiles by id.
  const byId = Array.isArray(entry.raw('tiles')) ? undefined : entry.child('tiles');
  const tiles = byId
    ? byId.keys.flatMap((id) => [byId.child(id) ?? []].flat().map((tile) => [Number(id), tile] as const))
    : entry.list('tiles').map((tile) => [tile.whole('id', 0), tile] as const);
  return { entry, tiles: new Map(tiles) };
}

/** The tilesets and templates that a map draws on. Each file is read once, even if it is broken. */
export class Library {
  readonly notes: string[] = [];
  private readonly outcomes = new Map<string, () => unknown>();

  constructor(private readonly reader: InputReader) {}

  /** `references` are the tilesets as `file`, a map or a template, lists them. */
  tileFinder(file: InputFile, references: readonly Entry[]): TileFinder {
    const ranges = references
      .map((reference) => ({
        reference,
        first: reference.whole('firstgid', 0, 1),
        tileset: this.tileset(file, reference),
      }))
      .sort((a, b) => a.first - b.first);
    return (gid) => {
      const number = gid & TILE_BITS;
      if (number === 0) return undefined;
      let [low, high] = [0, ranges.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (ranges[middle].first <= number) low = middle + 1;
        else high = middle;
      }
      const { reference, first, tileset } = ranges[low - 1] ?? {};
      const missing = (): PackError =>
        reference?.error(
          'this tileset is missing, and with it the collision shapes of its tiles; put it there',
          'source',
        ) ?? fileError(file.name, `tile ${number} is in no tileset, so its collision shapes are unknown`);
      return { gid, tileset: tileset?.entry, entry: tileset?.tiles.get(number - first), missing };
    };
  }

  template(map: InputFile, user: Entry): Template {
    const path = user.name('template');
    return this.once('template', map, path, (file) => {
      if (!file) {
        const advice = 'put it there, or detach the object from it in Tiled';
        throw user.error(`${beside(map.name, path)} is missing; ${advice}`, 'template');
      }
      const root = readTiled(file);
      const object = root.child('object');
      if (!object) throw user.error(`${show(path)} is not a template: it holds no object`, 'template');
      if (object.has('template')) throw object.error('a template cannot use a template; remove this', 'template');
      return { object, tile: this.tileFinder(file, [root.child('tileset') ?? []].flat())(object.whole('gid', 0, 0)) };
    });
  }

  private tileset(owner: InputFile, reference: Entry): Tileset | undefined {
    if (!reference.has('source')) return indexed(reference);
    const path = reference.name('source');
    return this.once('tileset', owner, path, (file) => {
      if (file) return indexed(readTiled(file));
      const loss = 'its tiles give objects no class, properties or alignment';
      this.notes.push(noteAt(reference.place(), `the tileset ${show(path)} is missing, so ${loss}`));
      return undefined;
    });
  }

  /**
   * Reads a file the first time that it is needed, and caches the result. `read` gets undefined if the file is missing.
   */
  private once<Result>(kind: string, owner: InputFile, path: string, read: (file?: InputFile) => Result): Result {
    const key = `${kind} ${beside(owner.name, path)}`;
    let outcome = this.outcomes.get(key);
    if (!outcome) {
      try {
        const result = read(this.open(owner, path));
        outcome = () => result;
      } catch (error) {
        outcome = () => {
          throw error;
        };
      }
      this.outcomes.set(key, outcome);
    }
    return outcome() as Result;
  }

  private open(owner: InputFile, path: string): InputFile | undefined {
    try {
      return this.reader.companion(owner, path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }
}
