import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../index.js';
import {
  type CharacterChange,
  type CharacterState,
  type CheckedTransaction,
  type Inventory,
  plainItem,
  RejectedWriteError,
  type TransactionOutcome,
  type TransactionResult,
} from './ledger.js';
import type { Database } from './schema.js';
import {
  addXp,
  checkTotal,
  type HistoryRow,
  type NewStack,
  readInventories,
  storeHistory,
  storeStacks,
} from './sql-holdings.js';

/** The most bytes of JSON in a character's state. It is read with every change to the character's inventory. */
const MAX_STATE_BYTES = 16 * 1024;

/** One character's holdings, while a batch of transactions changes them in memory. */
class Account {
  readonly #before: Inventory;
  readonly #stacks: Map<string, NewStack>;
  readonly #changed = new Set<NewStack>();
  #xp: number;
  #state: CharacterState;

  constructor(inventory: Inventory) {
    const { characterId, stacks } = inventory;
    this.#before = inventory;
    this.#stacks = new Map(stacks.map((stack) => [stack.item.id, { ...stack, characterId }]));
    this.#xp = inventory.xp;
    this.#state = inventory.state;
  }

  get changedStacks(): NewStack[] {
    return [...this.#changed];
  }

  refusal({ take, xp, ifState }: CharacterChange): TransactionResult['reason'] {
    const stored = (field: string): unknown => (Object.hasOwn(this.#state, field) ? this.#state[field] : null);
    if (ifState.some(([field, value]) => !isDeepStrictEqual(stored(field), value))) return 'conflict';
    const lacks = [...take].some(([id, quantity]) => (this.#stacks.get(id)?.quantity ?? 0) < quantity);
    return lacks || this.#xp + xp < 0 ? 'insufficient' : undefined;
  }

  apply({ characterId, take, give, xp, state }: CharacterChange, items: ReadonlyMap<string, Item>): void {
    for (const [id, quantity] of take) this.#add(id, -quantity);
    for (const [id, quantity] of give) this.#add(id, quantity, items.get(id));
    this.#xp += xp;
    if (!Number.isFinite(this.#xp)) throw new RejectedWriteError(`character ${characterId} would have infinite XP`);
    if (Object.keys(state).length === 0) return;
    this.#state = Object.fromEntries(Object.entries({ ...this.#state, ...state }).filter(([, set]) => set !== null));
    if (Buffer.byteLength(JSON.stringify(this.#state)) > MAX_STATE_BYTES) {
      throw new RejectedWriteError(`the state of character ${characterId} would be over ${MAX_STATE_BYTES} bytes`);
    }
  }

  /** Stores the XP and the state, if either has changed. */
  async storeCharacter(db: Database): Promise<void> {
    const { characterId, xp, state } = this.#before;
    if (this.#xp === xp && this.#state === state) return;
    await db
      .updateTable('mobwright_characters')
      .set({ xp: this.#xp, state: this.#state === state ? undefined : JSON.stringify(this.#state) })
      .where('character_id', '=', characterId)
      .execute();
  }

  /** An item that no pack describes keeps its stored description. */
  #add(id: string, quantity: number, described?: Item): void {
    const { characterId } = this.#before;
    const stack = this.#stacks.get(id) ?? { id: undefined, characterId, item: plainItem(id), quantity: 0 };
    stack.item = described ?? stack.item;
    stack.quantity = checkTotal(characterId, stack.item, stack.quantity + quantity);
    this.#stacks.set(id, stack);
    this.#changed.add(stack);
  }
}

/**
 * Stores the transactions' keys. Returns those that were stored already, each with the attempt that stored it. If
 * another process is committing one, this waits for the outcome. They go in order, so that two cannot deadlock.
 */
async function claimKeys(
  db: Database,
  transactions: readonly CheckedTransaction[],
  at: number,
): Promise<Map<string, string>> {
  const rows = transactions.map(({ key, attempt, changes }) => {
    const described = changes.map(({ characterId, take, give, xp, state }) => {
      return { characterId, take: Object.fromEntries(take), give: Object.fromEntries(give), xp, state };
    });
    return { key, attempt, committed_at: at, changes: JSON.stringify(described) };
  });
  const inserted = await db
    .insertInto('mobwright_transactions')
    .values(rows.sort((a, b) => (a.key < b.key ? -1 : 1)))
    .onConflict((row) => row.column('key').doNothing())
    .returning('key')
    .execute();
  const used = rows.map(({ key }) => key).filter((key) => !inserted.some((row) => row.key === key));
  if (used.length === 0) return new Map();
  const stored = db.selectFrom('mobwright_transactions').select(['key', 'attempt']).where('key', 'in', used);
  return new Map((await stored.execute()).map(({ key, attempt }) => [key, attempt]));
}

function historyOf({ key, changes }: CheckedTransaction, at: number): HistoryRow[] {
  return changes.flatMap(({ characterId, take, give }) => {
    const row = (item_id: string, quantity: number): HistoryRow => {
      return { character_id: characterId, item_id, changed_at: at, quantity, transaction_key: key };
    };
    return [...[...take].map(([id, count]) => row(id, -count)), ...[...give].map(([id, count]) => row(id, count))];
  });
}

/** Decides each transaction in turn, and stores those that succeed. No two may have the same key. */
export async function storeTransactions(
  db: Database,
  transactions: readonly CheckedTransaction[],
): Promise<TransactionOutcome> {
  const at = Date.now();
  const usedBy = await claimKeys(db, transactions, at);
  const ownersOf = (some: readonly CheckedTransaction[]): number[] =>
    some.flatMap(({ changes }) => changes.map(({ characterId }) => characterId));
  const owners = ownersOf(transactions.filter(({ key }) => !usedBy.has(key)));
  // Adding no XP takes each character's lock, so that nothing else can spend what is read next.
  await addXp(
    db,
    owners.map((characterId) => ({ characterId, xp: 0 })),
  );
  const accounts = new Map([...(await readInventories(db, owners))].map(([id, held]) => [id, new Account(held)]));
  const accountOf = ({ characterId }: CharacterChange): Account => accounts.get(characterId) as Account;

  const history: HistoryRow[] = [];
  const results = transactions.map((transaction): TransactionResult => {
    const { key, attempt, changes, items } = transaction;
    if (usedBy.has(key)) return usedBy.get(key) === attempt ? { ok: true } : { ok: true, repeated: true };
    const reason = changes.map((change) => accountOf(change).refusal(change)).find(Boolean);
    if (reason) return { ok: false, reason };
    for (const change of changes) accountOf(change).apply(change, items);
    for (const row of historyOf(transaction, at)) history.push(row);
    return { ok: true };
  });

  const refused = transactions.filter((_, index) => !results[index].ok).map(({ key }) => key);
  if (refused.length > 0) await db.deleteFrom('mobwright_transactions').where('key', 'in', refused).execute();
  for (const account of accounts.values()) await account.storeCharacter(db);
  await storeStacks(
    db,
    [...accounts.values()].flatMap((account) => account.changedStacks),
  );
  await storeHistory(db, history);
  const changed = transactions.filter((_, index) => results[index].ok && !results[index].repeated);
  return { results, inventories: [...(await readInventories(db, ownersOf(changed))).values()] };
}
