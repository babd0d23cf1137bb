import { randomUUID } from 'node:crypto';
import { ArgumentError, type Item } from '../../index.js';
import { checkKeys, checkObject, refuse } from '../../sim/api/checks.js';
import type { CharacterChange, CharacterState, Inventory, Ledger, TransactionResult } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import { sanitizeText } from '../ledger/statements.js';

/** In characters. PostgreSQL cannot index text of more than about 2,700 bytes. */
const MAX_KEY_LENGTH = 500;
const CHANGE_KEYS = ['characterId', 'take', 'give', 'xp', 'state', 'ifState'] satisfies (keyof Change)[];

/** Whole quantities, by item id. */
export type Items = Record<string, number>;

/** What a transaction does to one character. */
export interface Change {
  characterId: number;
  /** It must hold these before the transaction, whatever it is given. */
  take?: Readonly<Items>;
  give?: Readonly<Items>;
  /** XP to add. A negative amount takes XP, which the character must have. */
  xp?: number;
  /** Fields of its state to set, as JSON data. `null` removes one, and the others stay. */
  state?: Readonly<CharacterState>;
  /** Values that fields of its state must have, or the answer is `conflict`. `null` stands for a missing one. */
  ifState?: Readonly<CharacterState>;
}

/** What `transact` takes. */
export interface Transaction {
  /** Names this one event of the game, among all characters and for ever: for example `quest:wolves:7`. */
  key: string;
  changes: readonly Change[];
}

/** What the ledger holds for a character. */
export interface Holdings {
  characterId: number;
  xp: number;
  items: Items;
  state: CharacterState;
}

/** Characters' items, XP and state. They need not be online, or ever have joined. */
export interface GameLedger {
  /**
   * Makes all the changes or none, and once for each key. While the database is away, it waits.
   * @throws ArgumentError for a malformed transaction, and ServerError if it cannot be stored.
   */
  transact(transaction: Transaction): Promise<TransactionResult>;
  /** Reads what has been committed. It rejects while the database is away. */
  inventory(characterId: number): Promise<Holdings>;
}

export function holdingsOf({ characterId, xp, stacks, state }: Inventory): Holdings {
  return { characterId, xp, items: Object.fromEntries(stacks.map(({ item, quantity }) => [item.id, quantity])), state };
}

export function checkCharacterId(id: unknown, name: string): number {
  return Number.isSafeInteger(id) && (id as number) >= 1 ? (id as number) : refuse(name, 'a whole number from 1', id);
}

/** Refuses a list or a `Map`, whose entries would otherwise be read as other items, or as none. */
function entriesOf(value: object | undefined, name: string): [string, unknown][] {
  if (value === undefined) return [];
  if (Symbol.iterator in checkObject(value, name)) refuse(name, 'a plain object', value);
  return Object.entries(value);
}

/** Checks `items`, and adds them to `totals`. */
export function addItems(totals: Map<string, number>, items: Readonly<Items> | undefined, name: string): void {
  for (const [given, quantity] of entriesOf(items, name)) {
    const id = sanitizeText(given);
    const valid = typeof quantity === 'number' && Number.isSafeInteger(quantity) && quantity >= 0;
    if (!valid) refuse(`${name}.${given}`, 'a whole number from 0', quantity);
    if (quantity > 0) totals.set(id, (totals.get(id) ?? 0) + quantity);
  }
}

/** Copies fields as JSON would store them. `undefined` becomes `null`. */
function fieldsOf(state: Readonly<CharacterState> | undefined, name: string): [string, unknown][] {
  function check(field: string, value: unknown): unknown {
    const lost = typeof value === 'number' ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
    return lost || ['bigint', 'function', 'symbol'].includes(typeof value)
      ? refuse(`${name}: ${field}`, 'JSON data', value)
      : value;
  }
  return entriesOf(state, name).map(([field, value]) => {
    return [field, JSON.parse(JSON.stringify(check(field, value ?? null), check))];
  });
}

/** Checks and copies the changes, and merges those of one character. */
function checkChanges(changes: readonly Change[]): CharacterChange[] {
  if (!Array.isArray(changes)) refuse('transact: changes', 'a list', changes);
  const merged = new Map<number, CharacterChange>();
  for (const [index, change] of (changes as readonly Change[]).entries()) {
    const name = `transact: changes[${index}]`;
    const characterId = checkCharacterId(checkKeys(change, CHANGE_KEYS, name).characterId, `${name}.characterId`);
    const sum = merged.get(characterId) ?? {
      characterId,
      take: new Map(),
      give: new Map(),
      xp: 0,
      state: {},
      ifState: [],
    };
    merged.set(characterId, sum);
    addItems(sum.take, change.take, `${name}.take`);
    addItems(sum.give, change.give, `${name}.give`);
    const { xp = 0 } = change;
    sum.xp += Number.isFinite(xp) ? xp : refuse(`${name}.xp`, 'a finite number', xp);
    sum.state = { ...sum.state, ...Object.fromEntries(fieldsOf(change.state, `${name}.state`)) };
    sum.ifState = [...sum.ifState, ...fieldsOf(change.ifState, `${name}.ifState`)];
  }
  return [...merged.values()];
}

function checkKey(key: unknown): string {
  if (typeof key !== 'string' || key === '' || key.length > MAX_KEY_LENGTH) {
    return refuse('transact: key', `text of 1 to ${MAX_KEY_LENGTH} characters`, key);
  }
  // Replacing these, as is done for names, would make different keys equal.
  if (sanitizeText(key) !== key) throw new ArgumentError('transact: key has a NUL or half of a surrogate pair');
  return key;
}

/** `describe` finds an item in the packs that are served. */
export function gameLedger(ledger: Ledger, queue: LedgerQueue, describe: (id: string) => Item | undefined): GameLedger {
  return {
    async transact(transaction) {
      const key = checkKey(checkKeys(transaction, ['key', 'changes'], 'transact: the transaction').key);
      const changes = checkChanges(transaction.changes);
      const given = changes.flatMap(({ give }) => [...give.keys()].flatMap((id) => describe(id) ?? []));
      const items = new Map(given.map((item) => [item.id, item]));
      return queue.transact({ key, attempt: randomUUID(), changes, items });
    },
    async inventory(characterId) {
      return holdingsOf(await ledger.inventory(checkCharacterId(characterId, 'inventory: characterId')));
    },
  };
}
