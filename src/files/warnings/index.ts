/** Finds what is legal but surely a mistake. Only the readers of files import this, so a compiled game does not hold it. */
import type { Mapping } from '../../content/mapping.js';
import type { Pack } from '../../content/pack.js';
import { type Finding, formatPath, type Locate, type Path, type Problem } from '../../content/problems.js';
import { warnOfRanges, warnOfRings } from './distances.js';
import { warnOfPlaces } from './places.js';
import { warnOfUnspawned, warnOfWaves } from './spawning.js';
import type { Warn, Writing } from './warn.js';

/** A pack, with what is known of the text that it came from. */
export interface ParsedPack {
  readonly pack: Pack;
  readonly locate: Locate;
  /** The pack as it was written, with its includes merged. */
  readonly written?: unknown;
  /** The warnings that reading the text gave. */
  readonly slips?: readonly Problem[];
}

/** Warnings of one kind. */
export interface WarningGroup {
  readonly first: readonly Problem[];
  /** The paths of the others. */
  readonly rest: readonly string[];
}

/** Above this there are only seven trillion ids left before they stop being exact numbers. */
const HIGHEST_SOUND_FIRST_ID = 9e15;

function warnOfIds({ firstId }: Pack, warn: Warn): void {
  if (firstId <= HIGHEST_SOUND_FIRST_ID) return;
  const advice = `lower it to ${HIGHEST_SOUND_FIRST_ID} or less`;
  warn('ids', `ids repeat once they pass ${Number.MAX_SAFE_INTEGER}; ${advice}`, ['firstId']);
}

/** Returns a pack's warnings, grouped by kind. Only the first `most` of each group are given their places in a file. */
export function warningsOf({ pack, locate, written, slips = [] }: ParsedPack, most = Infinity): WarningGroup[] {
  const byKind = new Map<string, Finding[]>();
  const warn: Warn = (kind, message, path, onKey) => {
    const group = byKind.get(kind) ?? [];
    byKind.set(kind, group);
    group.push({ path, message, onKey });
  };
  const valueAt = (path: Path): unknown => path.reduce((value, key) => (value as Mapping | undefined)?.[key], written);
  const bases = new Set(pack.types.map(({ id }) => `${valueAt(['enemies', id, 'extends'])}`));
  const writing: Writing = { isWritten: (path) => valueAt(path) !== undefined, bases };
  for (const inspect of [warnOfPlaces, warnOfWaves, warnOfRings, warnOfRanges, warnOfIds, warnOfUnspawned]) {
    inspect(pack, warn, writing);
  }
  const groups = [...byKind.values()].map((group) => ({
    first: group
      .slice(0, most)
      .map((found) => ({ path: formatPath(found.path), message: found.message, ...locate(found) })),
    rest: group.slice(most).map(({ path }) => formatPath(path)),
  }));
  const ofText = { first: slips.slice(0, most), rest: slips.slice(most).map(({ path }) => path) };
  return slips.length > 0 ? [ofText, ...groups] : groups;
}
