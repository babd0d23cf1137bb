/**
 * Makes `pack.source`. Only constant defaults are filled in. Those that depend on other fields are left to the
 * compiler, so that they follow when someone spreads a source and edits it.
 */

import { intervalOfAspd } from '../sim/pack/aspd.js';
import type { Field } from '../sim/pack/field.js';
import { DROP, ENEMY } from '../sim/pack/fields/enemy.js';
import { type PACK, PLAYER } from '../sim/pack/fields/pack.js';
import { inherit, resolveExtends } from './inheritance.js';
import { mapTable } from './mapping.js';
import type { Parsed } from './read.js';
import type { FilledSource } from './source.js';
import { mapParts } from './walk.js';

type Enemy = Parsed<typeof ENEMY>;
type DropRow = NonNullable<Enemy['drops']>[number];

/** Fills in the defaults of partial blocks, which had to wait until those had inherited. */
function withDefaults(field: Field, value: unknown): unknown {
  return 'overrides' in field ? value : mapParts(field, value ?? field.default, withDefaults);
}

function withoutAspd<Fields extends Pick<Enemy, 'aspd' | 'attackInterval'>>({ aspd, ...fields }: Fields) {
  return aspd === undefined ? fields : { ...fields, attackInterval: intervalOfAspd(aspd) };
}

function fillDrop(row: DropRow): DropRow {
  return row.oneOf ? { oneOf: row.oneOf.map(fillDrop) } : { ...row, quantity: row.quantity ?? DROP.quantity.fallback };
}

function fillEnemy(id: string, own: Enemy, defaults: Enemy): Enemy {
  const { extends: _, ...merged } = inherit<Enemy>(ENEMY, withoutAspd(defaults), own);
  let { onDeath } = merged;
  // The parts of a splitter pay, unlike the adds that a living summoner can call without end.
  if (onDeath?.summon) onDeath = { ...onDeath, summon: { rewards: true, ...onDeath.summon } };
  const type = withDefaults(ENEMY, { name: id, drops: [], ...merged, onDeath }) as Enemy;
  return { ...type, drops: type.drops?.map(fillDrop) };
}

export function fillSource({ $schema: _, enemyDefaults = {}, ...pack }: Parsed<typeof PACK>): FilledSource {
  const extended = resolveExtends<Enemy>(pack.enemies, withoutAspd);
  const player = withoutAspd(pack.player ?? {});
  return {
    ...pack,
    player: { ...player, attackInterval: player.attackInterval ?? PLAYER.fields.attackInterval.fallback },
    ...(pack.items && { items: mapTable(pack.items, (item, id) => ({ name: id, ...item })) }),
    enemies: mapTable(pack.enemies, (_own, id) => fillEnemy(id, extended.get(id) as Enemy, enemyDefaults)),
  } as unknown as FilledSource;
}
