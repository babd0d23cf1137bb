import { type Insertable, sql } from 'kysely';
import type { Item } from '../../index.js';
import { type Inventory, type ItemHistory, RejectedWriteError } from './ledger.js';
import type { Database, Tables } from './schema.js';
import { batchesOf, sanitizeText } from './statements.js';

/** How many of an item's latest gains and losses a look-up shows. */
const HISTORY_ENTRIES = 200;

const STATE_ONCE = sql<string | null>`case when state is null then null
  when row_number() over (partition by owner.character_id) = 1 then state end`;

type Stack = Inventory['stacks'][number];

/** A stack's new total. It has an `id` if the character holds the item already. */
export interface NewStack extends Omit<Stack, 'id'> {
  characterId: number;
  id: number | undefined;
}

export type HistoryRow = Insertable<Tables['mobwright_item_history']>;

export async function readInventories(db: Database, characterIds: number[]): Promise<Map<number, Inventory>> {
  const found = new Map<number, Inventory>(
    characterIds.map((id) => [id, { characterId: id, xp: 0, stacks: [], state: {} }]),
  );
  for (const ids of batchesOf(found.keys())) {
    // One statement reads both tables, so that it never sees half of another process's commit. The state comes only
    // with a character's first stack, or it would be sent once for each.
    const rows = await db
      .selectFrom('mobwright_characters as owner')
      .leftJoin('mobwright_inventory as stack', 'stack.character_id', 'owner.character_id')
      .select(['owner.character_id', 'xp', 'inventory_id', 'item_id', 'name', 'item_type', 'icon', 'quantity'])
      .select(STATE_ONCE.as('state'))
      .where('owner.character_id', 'in', ids)
      .orderBy('inventory_id')
      .$narrowType<{ item_id: string; name: string; item_type: string; icon: string; quantity: number }>()
      .execute();
    for (const { character_id, xp, state, inventory_id: id, item_id, name, item_type, icon, quantity } of rows) {
      const inventory = found.get(character_id) as Inventory;
      inventory.xp = xp;
      if (state !== null) inventory.state = JSON.parse(state);
      if (id !== null) inventory.stacks.push({ id, item: { id: item_id, name, type: item_type, icon }, quantity });
    }
  }
  return found;
}

/**
 * Adds XP. This also creates and locks each character's row, in order of id, so that servers which share a database
 * cannot deadlock. Whatever changes a character's stacks must hold that lock.
 */
export async function addXp(db: Database, gains: readonly { characterId: number; xp: number }[]): Promise<void> {
  const sums = new Map<number, number>();
  for (const { characterId, xp } of gains) sums.set(characterId, (sums.get(characterId) ?? 0) + xp);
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

/** Beyond 2^53 - 1 a count is no longer exact in JavaScript, or in a client that reads JSON. */
export function checkTotal(characterId: number, item: Item, quantity: number): number {
  if (quantity <= Number.MAX_SAFE_INTEGER) return quantity;
  throw new RejectedWriteError(`character ${characterId} would hold more than 2^53 - 1 of "${sanitizeText(item.id)}"`);
}

/** Stores each total, and deletes the stacks that are now empty. No two may be for the same character and item. */
export async function storeStacks(db: Database, stacks: readonly NewStack[]): Promise<void> {
  for (const ids of batchesOf(stacks.flatMap(({ id, quantity }) => (quantity === 0 ? (id ?? []) : [])))) {
    await db.deleteFrom('mobwright_inventory').where('inventory_id', 'in', ids).execute();
  }
  for (const some of batchesOf(stacks.filter(({ quantity }) => quantity > 0))) {
    const rows = some.map(({ id, characterId, item, quantity }) => ({
      // Pass the existing id, or the upsert would use up a new one each time. Some clients hold ids in 32 bits.
      inventory_id: id,
      character_id: characterId,
      item_id: sanitizeText(item.id),
      name: sanitizeText(item.name),
      item_type: sanitizeText(item.type),
      icon: sanitizeText(item.icon),
      quantity,
    }));
    await db
      .insertInto('mobwright_inventory')
      .values(rows)
      .onConflict((row) =>
        row.columns(['character_id', 'item_id']).doUpdateSet(({ ref }) => ({
          quantity: ref('excluded.quantity'),
          name: ref('excluded.name'),
          item_type: ref('excluded.item_type'),
          icon: ref('excluded.icon'),
        })),
      )
      .execute();
  }
}

export async function storeHistory(db: Database, rows: readonly HistoryRow[]): Promise<void> {
  for (const some of batchesOf(rows)) await db.insertInto('mobwright_item_history').values(some).execute();
}

export async function readHistory(db: Database, characterId: number, itemId: string): Promise<ItemHistory> {
  const ofStack = sql<boolean>`character_id = ${characterId} and item_id = ${sanitizeText(itemId)}`;
  const stack = await db.selectFrom('mobwright_inventory').select('quantity').where(ofStack).executeTakeFirst();
  const rows = await db
    .selectFrom('mobwright_item_history')
    .selectAll()
    .where(ofStack)
    .orderBy('changed_at', 'desc')
    .limit(HISTORY_ENTRIES)
    .execute();
  const entries = rows.reverse().map((row) => ({
    at: row.changed_at,
    quantity: row.quantity,
    zone: row.zone ?? undefined,
    enemyType: row.enemy_type ?? undefined,
    key: row.transaction_key ?? undefined,
  }));
  const held = stack?.quantity ?? 0;
  return { held, earlier: entries.reduce((left, { quantity }) => left - quantity, held), entries };
}
