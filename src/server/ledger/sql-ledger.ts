import type { Insertable } from 'kysely';
import {
  type Checkpoint,
  type Grant,
  type Inventory,
  type Kill,
  type Ledger,
  RejectedWriteError,
  type Visit,
  type ZoneRecord,
} from './ledger.js';
import type { Database, Tables } from './schema.js';
import type { SqlLeases } from './sql-leases.js';
import { readVisit, readZone, storeCheckpoints, storeDeaths } from './sql-zone-state.js';
import { batchesOf, sanitizeText } from './statements.js';

async function readInventories(db: Database, characterIds: number[]): Promise<Map<number, Inventory>> {
  const found = new Map<number, Inventory>(characterIds.map((id) => [id, { characterId: id, xp: 0, stacks: [] }]));
  for (const ids of batchesOf(found.keys())) {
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

/**
 * Inserts the kills, and returns those that were not stored already. If an earlier attempt is still committing, this
 * waits for its outcome.
 */
async function storeKills(db: Database, kills: readonly Kill[]): Promise<Kill[]> {
  const rows = kills.map(({ zone, epoch, sequence, enemyType, at, grants }) => {
    const paid = grants.map((grant) => ({
      ...grant,
      loot: grant.loot.map(({ item, quantity }) => ({ item: item.id, quantity })),
    }));
    const key = { zone: sanitizeText(zone), epoch, sequence };
    return { ...key, enemy_type: sanitizeText(enemyType), killed_at: at, grants: JSON.stringify(paid) };
  });
  const keyOf = ({ zone, epoch, sequence }: Pick<Kill, 'zone' | 'epoch' | 'sequence'>) =>
    `${epoch} ${sequence} ${zone}`;
  const stored = new Set<string>();
  for (const some of batchesOf(rows)) {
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

/**
 * Adds XP. This also locks each character's row, in order of id, so that servers which share a database cannot
 * deadlock.
 */
async function payXp(db: Database, grants: Grant[]): Promise<void> {
  const sums = new Map<number, number>();
  for (const { characterId, xp } of grants) sums.set(characterId, (sums.get(characterId) ?? 0) + xp);
  for (const some of batchesOf([...sums].sort(([a], [b]) => a - b))) {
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
  const held = new Map<string, Inventory['stacks'][number]>();
  for (const { characterId, stacks } of (await readInventories(db, looters)).values()) {
    for (const stack of stacks) held.set(`${characterId} ${stack.item.id}`, stack);
  }
  const gains = new Map<string, Insertable<Tables['mobwright_inventory']>>();
  for (const { characterId, loot } of grants) {
    for (const { item, quantity } of loot) {
      const itemId = sanitizeText(item.id);
      const key = `${characterId} ${itemId}`;
      const gained = (gains.get(key)?.quantity ?? 0) + quantity;
      // Beyond this a count is no longer exact in JavaScript, or in a client that reads JSON.
      if ((held.get(key)?.quantity ?? 0) + gained > Number.MAX_SAFE_INTEGER) {
        throw new RejectedWriteError(`character ${characterId} would hold more than 2^53 - 1 of "${itemId}"`);
      }
      gains.set(key, {
        // Pass the existing id, or the upsert would use up a new one each time. Some clients hold ids in 32 bits.
        inventory_id: held.get(key)?.id,
        character_id: characterId,
        item_id: itemId,
        name: sanitizeText(item.name),
        item_type: sanitizeText(item.type),
        icon: sanitizeText(item.icon),
        quantity: gained,
      });
    }
  }
  for (const some of batchesOf(gains.values())) {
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

/**
 * Given the inventories after a whole batch, computes those after each kill, so that no inventory shows loot before its
 * `loot:drop`.
 */
function afterEach(kills: readonly Kill[], inventories: Map<number, Inventory>): Inventory[][] {
  function takeBack({ characterId, xp, loot }: Grant): Inventory {
    const after = inventories.get(characterId) as Inventory;
    const gains = new Map<string, number>();
    for (const { item, quantity } of loot)
      gains.set(sanitizeText(item.id), (gains.get(sanitizeText(item.id)) ?? 0) + quantity);
    const stacks = after.stacks.flatMap((stack) => {
      const gained = gains.get(stack.item.id);
      if (gained === undefined) return stack;
      return stack.quantity > gained ? { ...stack, quantity: stack.quantity - gained } : [];
    });
    inventories.set(characterId, { characterId, xp: after.xp - xp, stacks });
    return after;
  }
  return kills
    .toReversed()
    .map(({ grants }) => grants.map(takeBack))
    .reverse();
}

/**
 * Implements the ledger in SQL, on a migrated database. A commit runs the same few statements however many kills it
 * holds.
 */
export class SqlLedger implements Ledger {
  readonly #database: Database;

  constructor(
    database: Database,
    readonly leases: SqlLeases,
    readonly close: () => Promise<void>,
  ) {
    this.#database = database;
  }

  openZone(name: string): Promise<ZoneRecord | undefined> {
    return this.#database.transaction().execute(async (db) => {
      const epoch = await this.leases.take(db, name);
      return epoch === undefined ? undefined : { epoch, ...(await readZone(db, name)) };
    });
  }

  record(offered: readonly Kill[]): Promise<(Inventory[] | undefined)[]> {
    return this.#database.transaction().execute(async (db) => {
      const kills = await this.leases.fence(db, offered);
      const fresh = await storeKills(db, kills);
      const grants = fresh.flatMap((kill) => kill.grants);
      await payXp(db, grants);
      await payLoot(db, grants);
      await storeDeaths(db, fresh);
      const gainers = kills.flatMap((kill) => kill.grants.map((grant) => grant.characterId));
      const inventories = afterEach(kills, await readInventories(db, gainers));
      return offered.map((kill) => inventories[kills.indexOf(kill)]);
    });
  }

  save(checkpoints: readonly Checkpoint[]): Promise<void> {
    return this.#database
      .transaction()
      .execute(async (db) => storeCheckpoints(db, await this.leases.fence(db, checkpoints)));
  }

  async inventory(characterId: number): Promise<Inventory> {
    return (await readInventories(this.#database, [characterId])).get(characterId) as Inventory;
  }

  visit(zone: string, characterId: number): Promise<Visit | undefined> {
    return readVisit(this.#database, zone, characterId);
  }
}
