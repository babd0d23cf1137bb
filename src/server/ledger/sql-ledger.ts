import type {
  Arrival,
  CheckedTransaction,
  Checkpoint,
  Grant,
  Inventory,
  ItemHistory,
  Kill,
  Ledger,
  TransactionOutcome,
  Visit,
  ZoneRecord,
} from './ledger.js';
import { ANYWHERE } from './ledger.js';
import type { Database } from './schema.js';
import {
  addXp,
  checkTotal,
  type HistoryRow,
  type NewStack,
  readHistory,
  readInventories,
  storeHistory,
  storeStacks,
} from './sql-holdings.js';
import type { SqlLeases } from './sql-leases.js';
import { storeTransactions } from './sql-transactions.js';
import { readArrival, readVisit, readZone, storeArrival, storeCheckpoints, storeDeaths } from './sql-zone-state.js';
import { batchesOf, sanitizeText } from './statements.js';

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

async function payLoot(db: Database, kills: readonly Kill[]): Promise<void> {
  const looters = kills.flatMap(({ grants }) => grants.filter(({ loot }) => loot.length > 0));
  const held = new Map<string, Inventory['stacks'][number]>();
  const inventories = await readInventories(
    db,
    looters.map(({ characterId }) => characterId),
  );
  for (const { characterId, stacks } of inventories.values()) {
    for (const stack of stacks) held.set(`${characterId} ${stack.item.id}`, stack);
  }
  const totals = new Map<string, NewStack>();
  const history: HistoryRow[] = [];
  for (const { zone, enemyType, at, grants } of kills) {
    const cause = { changed_at: at, zone: sanitizeText(zone), enemy_type: sanitizeText(enemyType) };
    for (const { characterId, loot } of grants) {
      for (const { item, quantity } of loot) {
        const itemId = sanitizeText(item.id);
        const key = `${characterId} ${itemId}`;
        const total = checkTotal(characterId, item, ((totals.get(key) ?? held.get(key))?.quantity ?? 0) + quantity);
        totals.set(key, { id: held.get(key)?.id, characterId, item, quantity: total });
        history.push({ character_id: characterId, item_id: itemId, quantity, ...cause });
      }
    }
  }
  await storeStacks(db, [...totals.values()]);
  await storeHistory(db, history);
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
    inventories.set(characterId, { ...after, xp: after.xp - xp, stacks });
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
      const leased = offered.filter(({ instance }) => !instance);
      const owned = leased.length > 0 ? await this.leases.fence(db, leased) : [];
      const kills = offered.filter((kill) => kill.instance || owned.includes(kill));
      const fresh = await storeKills(db, kills);
      await addXp(
        db,
        fresh.flatMap((kill) => kill.grants),
      );
      await payLoot(db, fresh);
      await storeDeaths(db, fresh);
      const gainers = kills.flatMap((kill) => kill.grants.map((grant) => grant.characterId));
      const inventories = afterEach(kills, await readInventories(db, gainers));
      return offered.map((kill) => inventories[kills.indexOf(kill)]);
    });
  }

  save(checkpoints: readonly Checkpoint[]): Promise<void> {
    return this.#database.transaction().execute(async (db) => {
      const owned = new Set(await this.leases.fence(db, checkpoints));
      const allowed = checkpoints.filter((checkpoint) => owned.has(checkpoint) || checkpoint.epoch === ANYWHERE.epoch);
      await storeCheckpoints(db, allowed);
    });
  }

  transact(transactions: readonly CheckedTransaction[]): Promise<TransactionOutcome> {
    return this.#database.transaction().execute((db) => storeTransactions(db, transactions));
  }

  history(characterId: number, itemId: string): Promise<ItemHistory> {
    return readHistory(this.#database, characterId, itemId);
  }

  announce(zone: string, characterId: number, arrival: Arrival): Promise<void> {
    return this.#database.transaction().execute((db) => storeArrival(db, zone, characterId, arrival));
  }

  arrival(zone: string, characterId: number): Promise<Arrival | undefined> {
    return readArrival(this.#database, zone, characterId);
  }

  async inventory(characterId: number): Promise<Inventory> {
    return (await readInventories(this.#database, [characterId])).get(characterId) as Inventory;
  }

  visit(zone: string, characterId: number): Promise<Visit | undefined> {
    return readVisit(this.#database, zone, characterId);
  }
}
