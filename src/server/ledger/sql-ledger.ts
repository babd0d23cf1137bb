import type { Insertable } from 'kysely';
import type { Grant, Inventory, Kill, Ledger, ZoneRecord } from './ledger.js';
import type { Database, Tables } from './schema.js';

/** Keeps a statement well under either database's limit on parameters. */
const ROWS_A_STATEMENT = 1000;

function* statementsOf<Row>(rows: Iterable<Row>): Generator<Row[]> {
  const all = [...rows];
  for (let start = 0; start < all.length; start += ROWS_A_STATEMENT) yield all.slice(start, start + ROWS_A_STATEMENT);
}

/** PostgreSQL refuses a NUL in text, and one kill that can never be stored would hold up all that follow it. */
export function storable(text: string): string {
  return text.replaceAll('\0', '\ufffd');
}

async function readInventories(db: Database, characterIds: number[]): Promise<Map<number, Inventory>> {
  const found = new Map<number, Inventory>(characterIds.map((id) => [id, { characterId: id, xp: 0, stacks: [] }]));
  for (const ids of statementsOf(found.keys())) {
    const rows = await db
      .selectFrom('mobwright_characters as owner')
      .leftJoin('mobwright_inventory as stack', 'stack.character_id', 'owner.character_id')
      .select(['owner.character_id', 'xp', 'inventory_id', 'item_id', 'name', 'item_type', 'icon', 'quantity'])
      .where('owner.character_id', 'in', ids)
      .orderBy('inventory_id')
      .$narrowType<{ item_id: string; name: string; item_type: string; icon: string; quantity: number }>()
      .execute();
    for (const { character_id, xp, inventory_id: id, item_id, name, item_type, icon, quantity } of rows) {
      const inventory = found.get(character_id) as Inventory;
      inventory.xp = xp;
      if (id !== null) inventory.stacks.push({ id, item: { id: item_id, name, type: item_type, icon }, quantity });
    }
  }
  return found;
}

/** Returns those that were not stored already. If an earlier attempt is still committing, this waits for its outcome. */
async function storeKills(db: Database, kills: readonly Kill[]): Promise<Kill[]> {
  const rows = kills.map(({ zone, epoch, sequence, enemyType, at, grants }) => {
    const paid = grants.map((grant) => ({
      ...grant,
      loot: grant.loot.map(({ item, quantity }) => ({ item: item.id, quantity })),
    }));
    const key = { zone: storable(zone), epoch, sequence };
    return { ...key, enemy_type: storable(enemyType), killed_at: at, grants: JSON.stringify(paid) };
  });
  const keyOf = ({ zone, epoch, sequence }: Pick<Kill, 'zone' | 'epoch' | 'sequence'>) =>
    `${epoch} ${sequence} ${zone}`;
  const stored = new Set<string>();
  for (const some of statementsOf(rows)) {
    const inserted = await db
      .insertInto('mobwright_kills')
      .values(some)
      .onConflict((row) => row.columns(['zone', 'epoch', 'sequence']).doNothing())
      .returning(['zone', 'epoch', 'sequence'])
      .execute();
    for (const row of inserted) stored.add(keyOf(row));
  }
  return kills.filter((_, index) => stored.delete(keyOf(rows[index])));
}

/** This also locks each gainer's row, in order of id, so that servers which share a database cannot deadlock. */
async function payXp(db: Database, grants: Grant[]): Promise<void> {
  const sums = new Map<number, number>();
  for (const { characterId, xp } of grants) sums.set(characterId, (sums.get(characterId) ?? 0) + xp);
  for (const some of statementsOf([...sums].sort(([a], [b]) => a - b))) {
    await db
      .insertInto('mobwright_characters')
      .values(some.map(([character_id, xp]) => ({ character_id, xp })))
      .onConflict((row) =>
        row
          .column('character_id')
          .doUpdateSet((sum) => ({ xp: sum('mobwright_characters.xp', '+', sum.ref('excluded.xp')) })),
      )
      .execute();
  }
}

async function payLoot(db: Database, grants: Grant[]): Promise<void> {
  const looters = grants.filter(({ loot }) => loot.length > 0).map(({ characterId }) => characterId);
  const held = await readInventories(db, looters);
  const gains = new Map<string, Insertable<Tables['mobwright_inventory']>>();
  for (const { characterId, loot } of grants) {
    for (const { item, quantity } of loot) {
      const itemId = storable(item.id);
      const key = `${characterId} ${itemId}`;
      gains.set(key, {
        // Without its id, each addition to a stack would use up a new one, and some clients hold ids in 32 bits.
        inventory_id: held.get(characterId)?.stacks.find((stack) => stack.item.id === itemId)?.id,
        character_id: characterId,
        item_id: itemId,
        name: storable(item.name),
        item_type: storable(item.type),
        icon: storable(item.icon),
        quantity: (gains.get(key)?.quantity ?? 0) + quantity,
      });
    }
  }
  for (const some of statementsOf(gains.values())) {
    await db
      .insertInto('mobwright_inventory')
      .values(some)
      .onConflict((row) =>
        row.columns(['character_id', 'item_id']).doUpdateSet((sum) => ({
          quantity: sum('mobwright_inventory.quantity', '+', sum.ref('excluded.quantity')),
          name: sum.ref('excluded.name'),
          item_type: sum.ref('excluded.item_type'),
          icon: sum.ref('excluded.icon'),
        })),
      )
      .execute();
  }
}

async function storeRespawns(db: Database, kills: Kill[]): Promise<void> {
  const latest = new Map<string, Tables['mobwright_respawns']>();
  for (const { zone, respawn } of kills) {
    if (!respawn) continue;
    const key = { zone: storable(zone), resident: storable(respawn.key) };
    latest.set(JSON.stringify(key), { ...key, respawn_at: Math.min(respawn.at, Number.MAX_SAFE_INTEGER) });
  }
  for (const some of statementsOf(latest.values())) {
    await db
      .insertInto('mobwright_respawns')
      .values(some)
      .onConflict((row) =>
        row.columns(['zone', 'resident']).doUpdateSet(({ ref }) => ({ respawn_at: ref('excluded.respawn_at') })),
      )
      .execute();
  }
}

/** Works back from the inventories after all the kills to those after each, so that no player hears of loot early. */
function afterEach(kills: readonly Kill[], inventories: Map<number, Inventory>): Inventory[][] {
  function takeBack({ characterId, xp, loot }: Grant): Inventory {
    const after = inventories.get(characterId) as Inventory;
    const stacks = after.stacks.flatMap((stack) => {
      const gained = loot.filter(({ item }) => storable(item.id) === stack.item.id);
      const quantity = gained.reduce((left, drop) => left - drop.quantity, stack.quantity);
      return gained.length === 0 ? stack : quantity > 0 ? { ...stack, quantity } : [];
    });
    inventories.set(characterId, { characterId, xp: after.xp - xp, stacks });
    return after;
  }
  return kills
    .toReversed()
    .map(({ grants }) => grants.map(takeBack))
    .reverse();
}

/** The ledger over a migrated database. A commit takes the same few statements however many kills it holds. */
export class SqlLedger implements Ledger {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  openZone(name: string): Promise<ZoneRecord | undefined> {
    const zone = storable(name);
    return this.#database.transaction().execute(async (db) => {
      const epoch = await this.beginEpoch(db, zone);
      if (epoch === undefined) return undefined;
      await db
        .deleteFrom('mobwright_respawns')
        .where('zone', '=', zone)
        .where('respawn_at', '<=', Date.now())
        .execute();
      const waiting = await db.selectFrom('mobwright_respawns').selectAll().where('zone', '=', zone).execute();
      return { epoch, respawns: new Map(waiting.map((row) => [row.resident, row.respawn_at])) };
    });
  }

  record(offered: readonly Kill[]): Promise<(Inventory[] | undefined)[]> {
    return this.#database.transaction().execute(async (db) => {
      const kills = await this.fence(db, offered);
      const fresh = await storeKills(db, kills);
      const grants = fresh.flatMap((kill) => kill.grants);
      await payXp(db, grants);
      await payLoot(db, grants);
      await storeRespawns(db, fresh);
      const gainers = kills.flatMap((kill) => kill.grants.map((grant) => grant.characterId));
      const inventories = afterEach(kills, await readInventories(db, gainers));
      return offered.map((kill) => inventories[kills.indexOf(kill)]);
    });
  }

  async inventory(characterId: number): Promise<Inventory> {
    return (await readInventories(this.#database, [characterId])).get(characterId) as Inventory;
  }

  close(): Promise<void> {
    return this.#database.destroy();
  }

  protected async beginEpoch(db: Database, zone: string): Promise<number | undefined> {
    const { epoch } = await db
      .insertInto('mobwright_zones')
      .values({ zone, epoch: 1 })
      .onConflict((row) => row.column('zone').doUpdateSet((sum) => ({ epoch: sum('mobwright_zones.epoch', '+', 1) })))
      .returning('epoch')
      .executeTakeFirstOrThrow();
    return epoch;
  }

  /** The kills that this process may write, until the transaction ends. With one process, that is all of them. */
  protected async fence(_db: Database, kills: readonly Kill[]): Promise<readonly Kill[]> {
    return kills;
  }
}
