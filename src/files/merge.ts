import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../content/mapping.js';
import type { Locate, Path } from '../content/problems.js';
import type { Fragment, Imported } from './importer.js';

export interface Part extends Pick<Imported, 'start'> {
  readonly fragment: Fragment;
  readonly locate: Locate;
  /** Keys of `enemies` that it only adds drops to: another part must define them. */
  readonly borrowed?: ReadonlySet<string>;
}

/** A value as one part gives it. */
type Share = readonly [value: unknown, part: Part];

/** Ids and fields lie this deep; below them are the fields of blocks such as `shot`, and the keys of `data`. */
const DEEPEST_MERGE = 3;

/** Fields of a type that say one thing in two ways, so that a later one replaces the other. */
const RIVALS: Readonly<Record<string, string>> = { aspd: 'attackInterval', attackInterval: 'aspd' };

function appends(path: Path): boolean {
  return path.length === 1 ? path[0] === 'spawns' : path.length === 3 && path[0] === 'enemies' && path[2] === 'drops';
}

function mergesFields(path: Path): boolean {
  return path.length === 0 || ((path[0] === 'enemies' || path[0] === 'items') && path.length <= DEEPEST_MERGE);
}

/** The shares that make up the value at `path`: all if they combine, else only the one that wins. */
function counted(shares: readonly Share[], path: Path): readonly Share[] {
  // YAML reads a section whose entries are all commented out as `null`, which must not erase what is included.
  const given = shares.filter(([value]) => value !== null);
  const combines = appends(path) ? Array.isArray : mergesFields(path) ? isMapping : undefined;
  // A share of the wrong shape wins, so that it is reported.
  const misfit = given.findLast(([value]) => !combines?.(value));
  if (misfit) return [misfit];
  return given.length > 0 ? given : shares.slice(-1);
}

function combine(all: readonly Share[], path: Path): unknown {
  const shares = counted(all, path);
  if (shares.length === 1) return shares[0][0];
  if (appends(path)) return shares.flatMap(([value]) => value);
  const byKey = new Map<string, Share[]>();
  for (const [fields, part] of shares) {
    for (const [key, value] of Object.entries(fields as Fragment)) {
      if (path.length === 2 && Object.hasOwn(RIVALS, key) && !Object.hasOwn(fields as Fragment, RIVALS[key])) {
        byKey.delete(RIVALS[key]);
      }
      const earlier = byKey.get(key);
      if (earlier) earlier.push([value, part]);
      else byKey.set(key, [[value, part]]);
    }
  }
  return Object.fromEntries([...byKey].map(([key, inner]) => [key, combine(inner, [...path, key])]));
}

function neverDefined(parts: readonly Part[]): Set<string> {
  const ids = new Set(parts.flatMap(({ borrowed = [] }) => [...borrowed]));
  for (const { fragment, borrowed } of ids.size > 0 ? parts : []) {
    for (const id of Object.keys(fragment.enemies ?? {})) if (!borrowed?.has(id)) ids.delete(id);
  }
  return ids;
}

/**
 * Merges fragments. `enemies` and `items` merge field by field, `spawns` and `drops` append, and otherwise the later
 * part wins. The result's `locate` asks the part that a value came from.
 */
export function merge(parts: readonly Part[]): Part {
  const roots = parts.map((part): Share => [part.fragment, part]);
  const locate: Locate = (finding) => {
    let shares: readonly Share[] = roots;
    for (const [depth, key] of finding.path.entries()) {
      if (shares.length === 1) break;
      const at = finding.path.slice(0, depth);
      if (appends(at)) {
        let index = key as number;
        for (const [entries, part] of shares as readonly [unknown[], Part][]) {
          if (index < entries.length) return part.locate({ ...finding, path: finding.path.with(depth, index) });
          index -= entries.length;
        }
        break;
      }
      const inner = shares.flatMap(([fields, part]): Share[] =>
        Object.hasOwn(fields as Fragment, key) ? [[(fields as Fragment)[key], part]] : [],
      );
      // A missing field belongs where its type is defined, and not where drops are added to it.
      const owners = depth > 1 ? shares.filter(([, part]) => !part.borrowed?.has(at[1] as string)) : [];
      if (inner.length === 0) {
        if (owners.length > 0) shares = owners;
        break;
      }
      shares = counted(inner, [...at, key]);
    }
    return shares[shares.length - 1][1].locate(finding);
  };
  return { fragment: combine(roots, []) as Fragment, locate, borrowed: neverDefined(parts) };
}

/** Notes on the `bounds` and `grid` that lose to another file's, since a map's spawns then stand on other ground. */
export function overruled(parts: readonly Part[]): string[] {
  return ['bounds', 'grid'].flatMap((section) => {
    const fileOf = ({ locate }: Part) => locate({ path: [section], message: '' }).file;
    const losers = parts.filter(({ fragment }) => fragment[section] != null);
    const winner = losers.pop() as Part;
    return losers
      .filter(({ fragment }) => !isDeepStrictEqual(fragment[section], winner.fragment[section]))
      .map((loser) => `${fileOf(loser)}: left out its ${section}, since ${fileOf(winner)} gives ${section} too`);
  });
}
