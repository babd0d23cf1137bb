/** The finished pack, however its tables were made. Nothing here imports the compiler. */
import type { EnemyType } from '../sim/pack/enemy-type.js';
import type { PackTables } from '../sim/pack/tables.js';
import type { Data } from '../sim/pack/values.js';
import { readEffects, readSpawn } from './read-later.js';
import type { FilledSource } from './source.js';

/** A compiled enemy type, whose `data` keeps the fields that its source gave it. */
export interface PackType<TypeId extends string = string, TypeData extends Data = Data> extends EnemyType<TypeId> {
  readonly data: TypeData;
}

/** A game's enemy content, validated and frozen. */
export interface Pack<TypeId extends string = string, TypeData extends Data = Data> extends PackTables<TypeId> {
  readonly types: readonly PackType<TypeId, TypeData>[];
  /** The pack as plain data, with units converted and constant defaults filled in. It is valid input again. */
  readonly source: FilledSource<TypeId, TypeData>;
}

/** What the compiler makes. It is plain data, apart from the functions of custom behaviours. */
export type Tables = Omit<PackTables, 'readSpawn' | 'readEffects' | 'stated' | 'terrain'>;

function freezeDeeply<Value>(value: Value, spared?: ReadonlySet<unknown>): Value {
  if (typeof value === 'object' && value !== null && !spared?.has(value) && !Object.isFrozen(value)) {
    for (const part of Object.values(Object.freeze(value))) freezeDeeply(part, spared);
  }
  return value;
}

/** Adds a pack's methods, and freezes all of it but each `data`, which belongs to the game. */
export function assemblePack(tables: Tables, source: FilledSource, stated: () => unknown, terrain: unknown): Pack {
  const { types, skills, statuses, affixes, factions, effects } = tables;
  const idsOf = (list: readonly { id: string }[]): Set<string> => new Set(list.map(({ id }) => id));
  const names = {
    'enemy type': idsOf(types),
    skill: idsOf(skills.filter(({ on }) => on === 'ready')),
    status: new Set(Object.keys(statuses)),
    affix: idsOf(affixes),
    faction: idsOf(factions),
    effect: effects.map(({ name }) => name),
  };
  const pack: Pack = {
    ...tables,
    source,
    stated,
    terrain,
    readSpawn: (given) => freezeDeeply(readSpawn(given, names)),
    readEffects: (given) => readEffects(given, names),
  };
  const owners = [...Object.values(source.enemies), ...skills, ...affixes, ...Object.values(statuses)];
  return freezeDeeply(pack, new Set(owners.map(({ data }) => data)));
}
