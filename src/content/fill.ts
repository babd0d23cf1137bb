/**
 * Makes `pack.source`. Only constant defaults are filled in: those that depend on other fields are left to the
 * compiler, so that they follow when someone spreads a source and edits it.
 */
import type { Abilities, AbilityName } from '../sim/pack/abilities.js';
import { intervalOfAspd } from '../sim/pack/aspd.js';
import { inherit, overlay } from './inheritance.js';
import { ABILITY_DEFAULTS, ABILITY_NAMES, abilities } from './schema/abilities.js';
import { enemy, type ParsedEnemy } from './schema/enemy.js';
import type { ParsedPack } from './schema/pack.js';
import type { FilledEnemy, FilledSource } from './source.js';

export const ENEMY_DEFAULTS = {
  level: 1,
  behavior: 'chase',
  speed: 0,
  radius: 1,
  damage: 0,
  defense: 0,
  xp: 0,
  knockbackResist: 0,
  statusImmune: false,
  weight: 0,
  assistRange: 0,
  attackRange: 80,
  attackInterval: 1,
  windup: 0,
  leashGrace: 0,
  heals: true,
  respawn: 10,
} satisfies ParsedEnemy;

/** A type in a source that has been filled in. */
export type CompleteEnemy = FilledEnemy & Required<Pick<FilledEnemy, keyof typeof ENEMY_DEFAULTS>>;

export function fillAbilities<Carrier extends { readonly [Name in keyof Abilities]?: object }>(carrier: Carrier) {
  const filled: { [Name in AbilityName]?: object } = { ...carrier };
  for (const name of ABILITY_NAMES) {
    const ability = carrier[name];
    if (ability) filled[name] = overlay(abilities[name], ABILITY_DEFAULTS[name], ability);
  }
  return filled as Carrier;
}

function withoutAspd<Fields extends Pick<ParsedEnemy, 'aspd' | 'attackInterval'>>({ aspd, ...fields }: Fields) {
  return aspd === undefined ? fields : { ...fields, attackInterval: intervalOfAspd(aspd) };
}

type DropRow = NonNullable<ParsedEnemy['drops']>[number];

function fillDrop(row: DropRow): DropRow {
  return row.oneOf ? { oneOf: row.oneOf.map(fillDrop) } : { ...row, quantity: row.quantity ?? 1 };
}

function fillEnemy(id: string, own: ParsedEnemy, defaults: ParsedEnemy): ParsedEnemy {
  const type = fillAbilities(inherit<ParsedEnemy>(withoutAspd(defaults), withoutAspd(own)));
  const { onDeath, drops = [] } = type;
  // A splitter's parts pay, unlike the adds that a living summoner can call without end.
  const parts = onDeath?.summon && { summon: { rewards: true, ...onDeath.summon } };
  return overlay(
    enemy,
    { name: id, ...ENEMY_DEFAULTS },
    { ...type, onDeath: onDeath && fillAbilities({ ...onDeath, ...parts }), drops: drops.map(fillDrop) },
  );
}

export function mapTable<From, To>(table: Readonly<Record<string, From>>, convert: (entry: From, id: string) => To) {
  return Object.fromEntries(Object.entries(table).map(([id, entry]) => [id, convert(entry, id)]));
}

export function fillSource({ $schema: _, enemyDefaults = {}, ...pack }: ParsedPack): FilledSource {
  const player = withoutAspd(pack.player);
  return {
    ...pack,
    player: { ...player, attackInterval: player.attackInterval ?? 1 },
    ...(pack.items && { items: mapTable(pack.items, (item, id) => ({ name: id, ...item })) }),
    enemies: mapTable(pack.enemies, (own, id) => fillEnemy(id, own, enemyDefaults)),
  } as unknown as FilledSource;
}
