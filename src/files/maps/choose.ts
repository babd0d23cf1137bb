/** Decides which of a level's objects are spawns. */
import { PackError, show } from '../../content/problems.js';
import type { ImportOptions } from '../importer.js';
import { counted, listed, listWithCounts, unknown } from '../wording.js';
import type { Layer, Level, MapObject } from './level.js';
import { HOSTILE, marksPlayer, playerObjects } from './start.js';

export interface Candidate {
  readonly object: MapObject;
  readonly layer: Layer;
}

/** Names are freer text than classes, and a `mobile` platform is no mob. */
const HOSTILE_NAME = /enem|monster|mob(?!il)/i;
const HOW = 'choose with --class or --layer, or with --name';

/** Sheets are tidied in the same way, so that an accented name matches however each file encodes it. */
export const asId = (name: string): string => name.trim().normalize('NFC');

/** A test for names in which `*` stands for any text. */
function matcher(pattern: string): (name: string) => boolean {
  const parts = asId(pattern).split('*');
  const expression = new RegExp(`^${parts.map((part) => part.replace(/[^\w\s\P{ASCII}]/gu, '\\$&')).join('.*')}$`, 's');
  return (name) => expression.test(asId(name));
}

function guess(all: readonly Candidate[], level: Level, options: ImportOptions, types: ReadonlySet<string>) {
  const terrain = [options.walls ?? [], options.gaps ?? []].flat().map(({ layer }) => layer);
  const isHostile = ({ names }: Layer): boolean =>
    names.some((name) => HOSTILE.test(name)) && !names.some((name) => terrain.includes(name));
  const layers = new Set(level.layers.filter(isHostile));
  const hostile = ({ object, layer }: Candidate): boolean => layers.has(layer) || HOSTILE.test(object.class);
  const byClass = ({ object, layer }: Candidate): string => object.class || layer.names[0];
  /** Each rule gives the word by which it took an object, or nothing. */
  const rules: Record<string, (candidate: Candidate) => string | false | undefined> = {
    ...(all.some(hostile)
      ? { 'class or layer contains enem, mob or monster': (each) => hostile(each) && byClass(each) }
      : { 'class contains spawn': ({ object }) => /spawn/i.test(object.class) && object.class }),
    'name or class is a type of the pack': ({ object }) =>
      [object.name, object.class].find((id) => types.has(asId(id))),
    'name contains enem, mob or monster': ({ object }) => HOSTILE_NAME.test(object.name) && object.name,
  };
  const chosen = new Set<Candidate>();
  const reasons = Object.entries(rules).flatMap(([rule, wordFor]) => {
    const words = all.flatMap((candidate) => {
      const word = !chosen.has(candidate) && wordFor(candidate);
      if (typeof word !== 'string') return [];
      chosen.add(candidate);
      return word;
    });
    return words.length > 0 ? `whose ${rule}: ${listWithCounts(words)}` : [];
  });
  const outcome =
    chosen.size > 0
      ? `guessed that the spawns are the objects ${reasons.join('; and those ')}`
      : 'no object looks like a spawn';
  return { chosen: all.filter((candidate) => chosen.has(candidate)), notes: [`${outcome}; ${HOW}`] };
}

function select(file: string, all: readonly Candidate[], level: Level, options: ImportOptions) {
  const { layer: layerNames = [], class: classes = [], name: patterns = [] } = options;
  const known = level.layers.flatMap((layer) => (layer.objects ? layer.names : []));
  const unknownNames = layerNames.filter((name) => !known.includes(name));
  if (unknownNames.length > 0) {
    throw new PackError(
      unknownNames.map((name) => ({ path: '', file, message: unknown('object layer', name, known) })),
    );
  }
  const layers = new Set(level.layers.filter((layer) => layerNames.some((name) => layer.names.includes(name))));
  const matchers = patterns.map(matcher);
  // A class or name with no objects is no error: a level may simply have none of them yet.
  const notes = [
    ...classes.flatMap((name) =>
      all.some(({ object }) => object.class === name) ? [] : `no object has the class ${show(name)}`,
    ),
    ...patterns.flatMap((name, at) =>
      all.some(({ object }) => matchers[at](object.name))
        ? []
        : `no object${marksPlayer(name) ? " but the player's start" : ''} has the name ${show(name)}`,
    ),
  ];
  const chosen = all.filter(
    ({ object, layer }) =>
      (layerNames.length === 0 || layers.has(layer)) &&
      (classes.length === 0 || classes.includes(object.class)) &&
      (patterns.length === 0 || matchers.some((matches) => matches(object.name))),
  );
  return { chosen, notes };
}

/**
 * A slip of the mouse leaves an object with no name or class among those that have them. It would take its layer's name
 * for its type, so it is told from a spawn by the pack's having no such type.
 */
function straysIn(chosen: readonly Candidate[], { typeProperty = '' }: ImportOptions, types: ReadonlySet<string>) {
  if (types.size === 0) return new Set<Candidate>();
  const isBare = ({ object }: Candidate): boolean => !object.name && !object.class && !object.property(typeProperty);
  const labelled = new Set(chosen.filter((candidate) => !isBare(candidate)).map(({ layer }) => layer));
  const isTypeless = ({ layer }: Candidate): boolean => labelled.has(layer) && !types.has(asId(layer.names[0]));
  return new Set(chosen.filter((candidate) => isBare(candidate) && isTypeless(candidate)));
}

/** Says what the objects that were left out are called, so that the user can choose among them. */
function leftOutNote(others: readonly Candidate[]): string {
  const classes = listWithCounts(others.map(({ object }) => object.class));
  const names = others.flatMap(({ object }) => (object.name === object.class ? [] : object.name || []));
  const named = names.length > 0 ? `; their names: ${listWithCounts(names)}` : '';
  const layers = listWithCounts(others.map(({ layer }) => layer.names[0] || 'unnamed'));
  return `left out ${counted(others.length, 'other object')}: ${classes}${named}; their layers: ${layers}`;
}

/** The objects that are spawns, with notes on the choice and on the rest. `types` are those that the pack defines. */
export function chooseSpawns(file: string, level: Level, options: ImportOptions, types: ReadonlySet<string>) {
  const { layer = [], class: classes = [], name: names = [] } = options;
  // A game may have enemies of the class `hero`, so asking for that very class says that it marks no start.
  const players = new Set(
    playerObjects(level).filter((object) => !(marksPlayer(object.class) && classes.includes(object.class))),
  );
  const all = level.layers.flatMap((layer) => (layer.objects ?? []).map((object) => ({ object, layer })));
  const possible = all.filter(({ object }) => !players.has(object));
  const { chosen: matching, notes } =
    layer.length + classes.length + names.length > 0
      ? select(file, possible, level, options)
      : guess(possible, level, options, types);
  const strays = straysIn(matching, options, types);
  const chosen = matching.filter((candidate) => !strays.has(candidate));
  if (strays.size > 0) {
    const lines = [...strays].map(({ object }) => `${object.entry.place().line}`);
    notes.push(`left out ${counted(strays.size, 'stray object')} with no name or class, on line ${listed(lines)}`);
  }
  const taken = new Set(matching);
  const others = all.filter((candidate) => !taken.has(candidate));
  return { chosen, notes, leftOut: others.length > 0 ? [leftOutNote(others)] : [] };
}
