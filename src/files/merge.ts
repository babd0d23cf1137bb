import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../content/mapping.js';
import type { Locate, Path } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import type { Fragment, Imported } from './importer.js';

export interface Part extends Pick<Imported, 'start' | 'spareData'> {
  readonly fragment: Fragment;
  readonly locate: Locate;
  /** The enemy types to which this part only adds drops. Another part must define them. */
  readonly dropsOnly?: ReadonlySet<string>;
}

/** The value that one part has at some path, together with that part. */
type Contribution = readonly [value: unknown, part: Part];

/**
 * Mappings are merged down to this depth, which is that of `enemies.rat.shot`. A value inside such a block is replaced
 * whole.
 */
const MAX_MERGE_DEPTH = 3;

/** Fields of a type that say one thing in two ways, so that a later one replaces the other. */
const ALTERNATIVE_FIELDS: Readonly<Record<string, string>> = { aspd: 'attackInterval', attackInterval: 'aspd' };

function appends(path: Path): boolean {
  return path.length === 1 ? path[0] === 'spawns' : path.length === 3 && path[0] === 'enemies' && path[2] === 'drops';
}

/** The sections that are tables by id. */
const TABLES: readonly unknown[] = ['enemies', 'items', 'skills', 'statuses', 'affixes', 'factions', 'lanes'];
/** Fields that may be written in several shapes, so that two of them cannot be merged. */
const REPLACED_FIELDS: readonly unknown[] = ['do', 'diminishing'];

function mergesFields(path: Path): boolean {
  if (path.length === 0) return true;
  return TABLES.includes(path[0]) && path.length <= MAX_MERGE_DEPTH && !REPLACED_FIELDS.includes(path[2]);
}

/**
 * Returns the contributions that make up the value at `path`: all of them if they merge or append, and otherwise only
 * the last.
 */
function effectiveContributions(contributions: readonly Contribution[], path: Path): readonly Contribution[] {
  // YAML reads a section whose entries are all commented out as `null`, which must not erase what is included.
  const given = contributions.filter(([value]) => value !== null);
  const combines = appends(path) ? Array.isArray : mergesFields(path) ? isMapping : undefined;
  // A value of the wrong shape overrides the others, so that validation sees it and reports it.
  const wrongShape = given.findLast(([value]) => !combines?.(value));
  if (wrongShape) return [wrongShape];
  return given.length > 0 ? given : contributions.slice(-1);
}

function combine(all: readonly Contribution[], path: Path): unknown {
  const contributions = effectiveContributions(all, path);
  if (contributions.length === 1) return contributions[0][0];
  if (appends(path)) return contributions.flatMap(([value]) => value);
  const byKey = new Map<string, Contribution[]>();
  for (const [fields, part] of contributions) {
    for (const [key, value] of Object.entries(fields as Fragment)) {
      if (
        path.length === 2 &&
        Object.hasOwn(ALTERNATIVE_FIELDS, key) &&
        !Object.hasOwn(fields as Fragment, ALTERNATIVE_FIELDS[key])
      ) {
        byKey.delete(ALTERNATIVE_FIELDS[key]);
      }
      const earlier = byKey.get(key);
      if (earlier) earlier.push([value, part]);
      else byKey.set(key, [[value, part]]);
    }
  }
  return Object.fromEntries([...byKey].map(([key, inner]) => [key, combine(inner, [...path, key])]));
}

function neverDefined(parts: readonly Part[]): Set<string> {
  const ids = new Set(parts.flatMap(({ dropsOnly = [] }) => [...dropsOnly]));
  for (const { fragment, dropsOnly } of ids.size > 0 ? parts : []) {
    for (const id of Object.keys(fragment.enemies ?? {})) if (!dropsOnly?.has(id)) ids.delete(id);
  }
  return ids;
}

/** The types to which no part gives `data` but from columns that name no field. */
function onlySpareData(parts: readonly Part[]): Set<string> {
  const ids = new Set(parts.flatMap(({ spareData = [] }) => [...spareData]));
  for (const { fragment, spareData } of ids.size > 0 ? parts : []) {
    for (const [id, type] of Object.entries(fragment.enemies ?? {}))
      if (type?.data && !spareData?.has(id)) ids.delete(id);
  }
  return ids;
}

/**
 * A type's `data` replaces the one that it would inherit. A column of notes in a sheet must not have that effect, so
 * the types in `spareData` get what they inherit laid under their own.
 */
export function withInheritedData({ fragment, spareData }: Pick<Part, 'fragment' | 'spareData'>): Fragment {
  const { enemies, enemyDefaults } = fragment;
  if (!spareData?.size || !isMapping(enemies)) return fragment;
  const dataOf = (id: unknown, depth: number): unknown => {
    const type = depth < LIMITS.nesting && typeof id === 'string' ? enemies[id] : undefined;
    if (!isMapping(type)) return isMapping(enemyDefaults) ? enemyDefaults.data : undefined;
    if (type.data && !spareData.has(id as string)) return type.data;
    return { ...(dataOf(type.extends, depth + 1) as Fragment), ...(type.data as Fragment) };
  };
  const completed = [...spareData].flatMap((id) =>
    isMapping(enemies[id]) ? [[id, { ...enemies[id], data: dataOf(id, 0) }]] : [],
  );
  return { ...fragment, enemies: { ...enemies, ...Object.fromEntries(completed) } };
}

/**
 * Merges fragments. Tables such as `enemies` merge field by field, `spawns` and `drops` append, and otherwise the later
 * part wins. The result's `locate` asks the part that a value came from.
 */
export function merge(parts: readonly Part[]): Part {
  const roots = parts.map((part): Contribution => [part.fragment, part]);
  const locate: Locate = (finding) => {
    let contributions: readonly Contribution[] = roots;
    for (const [depth, key] of finding.path.entries()) {
      if (contributions.length === 1) break;
      const at = finding.path.slice(0, depth);
      if (appends(at)) {
        let index = key as number;
        for (const [entries, part] of contributions as readonly [unknown[], Part][]) {
          if (index < entries.length) return part.locate({ ...finding, path: finding.path.with(depth, index) });
          index -= entries.length;
        }
        break;
      }
      const inner = contributions.flatMap(([fields, part]): Contribution[] =>
        Object.hasOwn(fields as Fragment, key) ? [[(fields as Fragment)[key], part]] : [],
      );
      // A missing field belongs where its type is defined, and not where drops are added to it.
      const owners = depth > 1 ? contributions.filter(([, part]) => !part.dropsOnly?.has(at[1] as string)) : [];
      if (inner.length === 0) {
        if (owners.length > 0) contributions = owners;
        break;
      }
      contributions = effectiveContributions(inner, [...at, key]);
    }
    return contributions[contributions.length - 1][1].locate(finding);
  };
  return {
    fragment: combine(roots, []) as Fragment,
    locate,
    dropsOnly: neverDefined(parts),
    spareData: onlySpareData(parts),
  };
}

/**
 * Returns a note for each `bounds` or `grid` that another file overrides, since that map's spawns then stand on
 * different terrain.
 */
export function overrideNotes(parts: readonly Part[]): string[] {
  return ['bounds', 'grid'].flatMap((section) => {
    const fileOf = ({ locate }: Part) => locate({ path: [section], message: '' }).file;
    const losers = parts.filter(({ fragment }) => fragment[section] != null);
    const winner = losers.pop() as Part;
    return losers
      .filter(({ fragment }) => !isDeepStrictEqual(fragment[section], winner.fragment[section]))
      .map((loser) => `${fileOf(loser)}: left out its ${section}, since ${fileOf(winner)} gives ${section} too`);
  });
}
