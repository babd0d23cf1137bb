import { expected, PackError, show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import type { Entry } from '../entry.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { ImportOptions } from '../importer.js';
import { counted, listWithCounts, unknown } from '../wording.js';
import { type Layer, type Level, type MapObject, type Point, roundPixels } from './level.js';

export interface Spawn {
  readonly enemy: string;
  readonly x: number;
  readonly y: number;
  readonly count?: number;
  readonly area?: Point;
  readonly patrol?: readonly Point[];
}

interface Candidate {
  readonly object: MapObject;
  readonly layer: Layer;
}

const HOSTILE = /enem|mob|monster/i;
/** Each object that uses a template gets its own copy of the template's patrol or polygon, so the total is limited. */
const MAX_POINTS = 1_000_000;

const TYPE_SOURCES = new Map<string, (candidate: Candidate) => string>([
  ['@name', ({ object }) => object.name],
  ['@class', ({ object }) => object.class],
  ['@layer', ({ layer }) => layer.names[0]],
]);

const roundPoint = ([x, y]: Point): Point => [roundPixels(x), roundPixels(y)];

function guess(all: readonly Candidate[], level: Level, notes: string[]): Candidate[] {
  const layers = new Set(level.layers.filter(({ names }) => names.some((name) => HOSTILE.test(name))));
  let rule = 'class or layer contains enem, mob or monster';
  let chosen = all.filter(({ object, layer }) => layers.has(layer) || HOSTILE.test(object.class));
  if (chosen.length === 0) {
    rule = 'class contains spawn';
    chosen = all.filter(({ object }) => /spawn/i.test(object.class));
  }
  const matches = listWithCounts(chosen.map(({ object, layer }) => object.class || layer.names[0]));
  const outcome =
    chosen.length > 0
      ? `guessed that the spawns are the objects whose ${rule}: ${matches}`
      : 'no object looks like a spawn';
  notes.push(`${outcome}; choose with --class or --layer`);
  return chosen;
}

function choose(file: string, all: readonly Candidate[], level: Level, options: ImportOptions, notes: string[]) {
  const { layer: names = [], class: classes = [] } = options;
  if (names.length + classes.length === 0) return guess(all, level, notes);
  const known = level.layers.flatMap((layer) => (layer.objects ? layer.names : []));
  const unknownNames = names.filter((name) => !known.includes(name));
  if (unknownNames.length > 0) {
    throw new PackError(
      unknownNames.map((name) => ({ path: '', file, message: unknown('object layer', name, known) })),
    );
  }
  // A class with no objects is no error: a level may simply have none of them yet.
  const present = new Set(all.map(({ object }) => object.class));
  for (const name of classes) if (!present.has(name)) notes.push(`no object has the class ${show(name)}`);
  const layers = new Set(level.layers.filter((layer) => names.some((name) => layer.names.includes(name))));
  return all.filter(
    ({ object, layer }) =>
      (names.length === 0 || layers.has(layer)) && (classes.length === 0 || classes.includes(object.class)),
  );
}

/**
 * Reads a custom property, if the object has it. An error names the property, and not the file's field that stores its
 * value.
 */
function readProperty<Value>(object: MapObject, name: string, read: (holder: Entry, key: string) => Value) {
  const property = object.property(name);
  try {
    return property && read(...property);
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    throw new PackError(error.problems.map((problem) => ({ ...problem, path: name })));
  }
}

function typeOf(candidate: Candidate, source = '@name'): string {
  const { object } = candidate;
  let type =
    TYPE_SOURCES.get(source)?.(candidate) ?? readProperty(object, source, (holder, key) => holder.name(key, ''));
  for (const fallback of TYPE_SOURCES.values()) type = type?.trim() || fallback(candidate).trim();
  if (!type) throw object.entry.error('has no enemy type; give it a name or a class');
  // Spreadsheets are normalised in the same way, so that an accented name matches however each file encodes it.
  return type.normalize('NFC');
}

function countOf({ object }: Candidate, property: string): number {
  const read = (holder: Entry, key: string): number => {
    const count = holder.raw(key) === '' ? 1 : holder.whole(key, 0, 1);
    if (count > LIMITS.enemies) throw holder.error(expected(`a count of at most ${LIMITS.enemies}`, count), key);
    return count;
  };
  return readProperty(object, property, read) ?? 1;
}

/** Picks the objects that are spawns. `objects` runs parallel to `spawns`. */
export function spawnsOf(file: string, level: Level, options: ImportOptions) {
  const { typeProperty, countProperty } = options;
  if (typeProperty?.startsWith('@') && !TYPE_SOURCES.has(typeProperty)) {
    throw fileError(file, `type property: ${expected('a property, @name, @class or @layer', typeProperty)}`);
  }
  const notes: string[] = [];
  const all = level.layers.flatMap((layer) => (layer.objects ?? []).map((object) => ({ object, layer })));
  const chosen = choose(file, all, level, options, notes);

  const problems = new ProblemCollector();
  const spawns: Spawn[] = [];
  let points = 0;
  for (const candidate of chosen) {
    problems.attempt(() => {
      const { at, area, patrol, outline } = candidate.object.placement();
      points += (patrol ?? outline)?.length ?? 0;
      spawns.push({
        enemy: typeOf(candidate, typeProperty),
        x: roundPixels(at[0]),
        y: roundPixels(at[1]),
        ...(countProperty !== undefined && { count: countOf(candidate, countProperty) }),
        ...(area && { area: roundPoint(area) }),
        ...(patrol && { patrol: patrol.map(roundPoint) }),
      });
    }, candidate.object.label);
    if (points > MAX_POINTS) {
      throw candidate.object.entry.error(`patrols and polygons pass the limit of ${MAX_POINTS} points in all`);
    }
  }
  problems.throwIfAny();

  if (spawns.length > 0)
    notes.push(`${counted(spawns.length, 'spawn')}: ${listWithCounts(spawns.map(({ enemy }) => enemy))}`);
  for (const [property, instead] of [
    [TYPE_SOURCES.has(typeProperty ?? '') ? undefined : typeProperty, 'named by name, class or layer'],
    [countProperty, 'counted as 1'],
  ]) {
    const lacking = property === undefined ? 0 : chosen.filter(({ object }) => !object.property(property)).length;
    if (lacking > 0) notes.push(`${counted(lacking, 'spawn')} without the property ${show(property)}: ${instead}`);
  }
  const taken = new Set(chosen);
  const others = all.filter((candidate) => !taken.has(candidate)).map(({ object }) => object.class);
  if (others.length > 0) notes.push(`left out ${counted(others.length, 'other object')}: ${listWithCounts(others)}`);
  return { spawns, objects: chosen.map(({ object }) => object), notes };
}
