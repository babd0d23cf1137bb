import type { Grant, Inventory, Kill, Ledger, ZoneRecord } from './ledger.js';
import type { Database } from './schema.js';

async function readInventory(db: Database, characterId: number): Promise<Inventory> {
  const character = await db
    .selectFrom('mobwright_characters')
    .select('xp')
    .where('character_id', '=', characterId)
    .executeTakeFirst();
  const rows = await db
    .selectFrom('mobwright_inventory')
    .selectAll()
    .where('character_id', '=', characterId)
    .orderBy('inventory_id')
    .execute();
  const stacks = rows.map(({ inventory_id, item_id, name, item_type, icon, quantity }) => ({
    id: inventory_id,
    item: { id: item_id, name, type: item_type, icon },
    quantity,
  }));
  return { characterId, xp: character?.xp ?? 0, stacks };
}

async function pay(db: Database, { characterId, xp, loot }: Grant): Promise<void> {
  await db
    .insertInto('mobwright_characters')
    .values({ character_id: characterId, xp })
    .onConflict((row) =>
      row.column('character_id').doUpdateSet((sum) => ({ xp: sum('mobwright_characters.xp', '+', xp) })),
    )
    .execute();
  for (const { item, quantity } of loot) {
    const looks = { name: item.name, item_type: item.type, icon: item.icon };
    await db
      .insertInto('mobwright_inventory')
      .values({ character_id: characterId, item_id: item.id, quantity, ...looks })
      .onConflict((row) =>
        row
          .columns(['character_id', 'item_id'])
          .doUpdateSet((sum) => ({ quantity: sum('mobwright_inventory.quantity', '+', quantity), ...looks })),
      )
      .execute();
  }
}

async function storeKill(db: Database, { zone, epoch, sequence, enemyType, at, grants, respawn }: Kill): Promise<void> {
  const paid = grants.map((grant) => ({
    ...grant,
    loot: grant.loot.map(({ item, quantity }) => ({ item: item.id, quantity })),
  }));
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('mobwright_kills')
    .values({ zone, epoch, sequence, enemy_type: enemyType, killed_at: at, grants: JSON.stringify(paid) })
    .onConflict((row) => row.columns(['zone', 'epoch', 'sequence']).doNothing())
    .executeTakeFirstOrThrow();
  if (!numInsertedOrUpdatedRows) return;

  for (const grant of grants) await pay(db, grant);
  if (!respawn) return;
  await db
    .insertInto('mobwright_respawns')
    .values({ zone, resident: respawn.key, respawn_at: respawn.at })
    .onConflict((row) => row.columns(['zone', 'resident']).doUpdateSet({ respawn_at: respawn.at }))
    .execute();
}

/** The ledger over a migrated database. */
export class SqlLedger implements Ledger {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  openZone(zone: string): Promise<ZoneRecord> {
    return this.#database.transaction().execute(async (db) => {
      const { epoch } = await db
        .insertInto('mobwright_zones')
        .values({ zone, epoch: 1 })
        .onConflict((row) => row.column('zone').doUpdateSet((sum) => ({ epoch: sum('mobwright_zones.epoch', '+', 1) })))
        .returning('epoch')
        .executeTakeFirstOrThrow();
      await db
        .deleteFrom('mobwright_respawns')
        .where('zone', '=', zone)
        .where('respawn_at', '<=', Date.now())
        .execute();
      const waiting = await db.selectFrom('mobwright_respawns').selectAll().where('zone', '=', zone).execute();
      return { epoch, respawns: new Map(waiting.map((row) => [row.resident, row.respawn_at])) };
    });
  }

  record(kills: readonly Kill[]): Promise<Inventory[][]> {
    return this.#database.transaction().execute(async (db) => {
      const inventories: Inventory[][] = [];
      for (const kill of kills) {
        await storeKill(db, kill);
        inventories.push(await Promise.all(kill.grants.map((grant) => readInventory(db, grant.characterId))));
      }
      return inventories;
    });
  }

  inventory(characterId: number): Promise<Inventory> {
    return readInventory(this.#database, characterId);
  }

  close(): Promise<void> {
    return this.#database.destroy();
  }
}
