import { expected, PackError, show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import type { Entry } from '../entry.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { ImportOptions } from '../importer.js';
import { counted, listWithCounts } from '../wording.js';
import { asId, type Candidate, chooseSpawns } from './choose.js';
import { type Level, type MapObject, type Point, roundPixels } from './level.js';

export interface Spawn {
  readonly enemy: string;
  readonly x: number;
  readonly y: number;
  readonly count?: number | Point;
  readonly area?: Point;
  readonly patrol?: readonly Point[];
}

/** Matches `3,5`, `3-5`, `3..5` and `[3, 5]`. */
const COUNT_RANGE = /^\s*\[?(\d+) *(?:[,–…-]|\.\.) *(\d+)\]?\s*$/;
/** Each object that uses a template gets its own copy of the template's patrol or polygon, so the total is limited. */
const MAX_POINTS = 1_000_000;

const TYPE_SOURCES = new Map<string, (candidate: Candidate) => string>([
  ['@name', ({ object }) => object.name],
  ['@class', ({ object }) => object.class],
  ['@layer', ({ layer }) => layer.names[0]],
]);

const roundPoint = ([x, y]: Point): Point => [roundPixels(x), roundPixels(y)];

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

function typeOf(candidate: Candidate, source: string | undefined, types: ReadonlySet<string>): string {
  const { object } = candidate;
  const stated =
    source &&
    (TYPE_SOURCES.get(source)?.(candidate) ?? readProperty(object, source, (holder, key) => holder.name(key, '')));
  const fallbacks = [...TYPE_SOURCES.values()].map((read) => asId(read(candidate)));
  // A goblin that is named "Bob" is a goblin, if the pack has goblins and no Bob.
  const type = asId(stated ?? '') || fallbacks.slice(0, 2).find((id) => types.has(id)) || fallbacks.find(Boolean);
  if (!type) throw object.entry.error('has no enemy type; give it a name or a class');
  return type;
}

function readCount(holder: Entry, key: string): number | Point {
  const written = holder.raw(key);
  const refuse = (what: string): PackError => holder.error(expected(what, written), key);
  if (/^[1-9]\d{0,2},\d{3}$/.test(`${written}`)) {
    throw holder.error(`${show(written)} is ambiguous; leave out the comma, or write a range with a dash`, key);
  }
  const ends = COUNT_RANGE.exec(`${written}`)?.slice(1).map(Number);
  const [least, most = least] = ends ?? [written === '' ? 1 : holder.whole(key, 0, 1)];
  if (least > most) throw refuse('a range with its lowest count first');
  if (most > LIMITS.enemies) throw refuse(`a count of at most ${LIMITS.enemies}`);
  return least === most ? most : [least, most];
}

/** Picks the objects that are spawns. `objects` runs parallel to `spawns`. */
export function spawnsOf(file: string, level: Level, options: ImportOptions, types: ReadonlySet<string>) {
  const { typeProperty, countProperty } = options;
  if (typeProperty?.startsWith('@') && !TYPE_SOURCES.has(typeProperty)) {
    throw fileError(file, `type property: ${expected('a property, @name, @class or @layer', typeProperty)}`);
  }
  const { chosen, notes, leftOut } = chooseSpawns(file, level, options, types);

  const problems = new ProblemCollector();
  const spawns: Spawn[] = [];
  let points = 0;
  for (const candidate of chosen) {
    problems.attempt(() => {
      const { at, area, patrol, outline } = candidate.object.placement();
      points += (patrol ?? outline)?.length ?? 0;
      spawns.push({
        enemy: typeOf(candidate, typeProperty, types),
        x: roundPixels(at[0]),
        y: roundPixels(at[1]),
        ...(countProperty !== undefined && { count: readProperty(candidate.object, countProperty, readCount) ?? 1 }),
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
  return { spawns, objects: chosen.map(({ object }) => object), notes: [...notes, ...leftOut] };
}
