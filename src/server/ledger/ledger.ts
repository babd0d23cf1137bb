import type { Item, StatusEffect } from '../../index.js';

/** The database that keeps nothing, and that no other process can share. */
export const IN_MEMORY = ':memory:';

/**
 * Stands for the zone in the visit that holds a transferred character's latest condition, wherever it is. No process
 * owns it, so it needs no lease.
 */
export const ANYWHERE = { zone: '', epoch: 0 } as const;

/** Describes an item that no pack has, as a pack would if it gave the item no fields. */
export function plainItem(id: string): Item {
  return { id, name: id, type: 'etc', icon: 'default_item' };
}

/** What one character gains from a kill. */
export interface Grant {
  characterId: number;
  xp: number;
  loot: { item: Item; quantity: number }[];
}

/** Enemy ids and ticks repeat after a restart, so a kill is identified by its zone, epoch and sequence number. */
export interface Kill {
  zone: string;
  epoch: number;
  sequence: number;
  /** True for a kill in an instance. No other process can run one, so it needs no lease. */
  instance?: boolean;
  enemyType: string;
  /** Epoch milliseconds, as is `respawn.at`. */
  at: number;
  grants: Grant[];
  /** Residents only. */
  respawn?: { key: string; at: number };
}

export interface Inventory {
  characterId: number;
  xp: number;
  /** In the order first gained. `item` is as the pack described it when it last dropped. */
  stacks: { id: number; item: Item; quantity: number }[];
  state: CharacterState;
}

/** The game's own JSON data about a character. */
export type CharacterState = Record<string, unknown>;

/** All that one transaction does to one character. */
export interface CharacterChange {
  characterId: number;
  /** Quantities, by item id. */
  take: Map<string, number>;
  give: Map<string, number>;
  xp: number;
  /** The fields to set. `null` removes one. */
  state: CharacterState;
  /** The values that those fields must have beforehand. */
  ifState: [field: string, value: unknown][];
}

export interface CheckedTransaction {
  key: string;
  /** Names one call of `transact`, which can then recognise its own commit if the database's answer was lost. */
  attempt: string;
  /** One for each character. */
  changes: CharacterChange[];
  /** How the packs describe the items that it gives, by id. One that no pack has is left out. */
  items: Map<string, Item>;
}

/** What `transact` answers. A refusal has changed nothing, and its key may be used again. */
export type TransactionResult =
  | { ok: true; repeated?: true; reason?: undefined }
  | { ok: false; repeated?: undefined; reason: 'insufficient' | 'conflict' };

/** What a batch of transactions came to. */
export interface TransactionOutcome {
  /** One for each transaction. */
  results: TransactionResult[];
  /** The inventories that the batch changed. */
  inventories: Inventory[];
}

/** Why a character holds an item. */
export interface ItemHistory {
  held: number;
  /** The part of `held` that `entries` do not account for: it is older than they are. */
  earlier: number;
  /** The latest gains and losses, oldest first. Each has a kill's `zone` and `enemyType`, or a transaction's `key`. */
  entries: { at: number; quantity: number; zone?: string; enemyType?: string; key?: string }[];
}

/** A resident that is dead or wounded. An empty record says that it is neither. Times are epoch milliseconds. */
export interface ResidentRecord {
  /** Missing from records that were written before version 3 of the schema. */
  diedAt?: number;
  respawnAt?: number;
  /** The share of its HP that it has left. */
  health?: number;
}

/** A spawn point. Each of its residents has the spawn point's key, which may be followed by `#` and an index. */
export interface StoredSpawn {
  key: string;
  type: string;
  x: number;
  y: number;
}

export interface ZoneRecord {
  /** Higher than in any earlier run of the zone. */
  epoch: number;
  /** By key. */
  residents: Map<string, ResidentRecord>;
  /** The zone's spawn points when it last ran. They are used to recognise a spawn point that has moved since. */
  roster: StoredSpawn[] | undefined;
}

/** What is under way on a character, with the seconds that each has left. */
export interface Timers {
  statuses: StatusEffect[];
  /** By skill, for those that are not ready. */
  cooldowns: Record<string, number>;
}

/** A character's state when it was last in a zone. */
export interface Visit {
  x: number;
  y: number;
  z: number;
  /** `undefined` if it had full HP, so that it returns with full HP even if its maximum has changed. */
  hp: number | undefined;
  /** Seconds from `seenAt` until it could swing again. */
  cooldown: number;
  /** Missing if it had neither a status nor a skill that was not ready. */
  timers?: Timers;
  /** The zone's epoch at the time. */
  epoch: number;
  /** Epoch milliseconds. */
  seenAt: number;
}

/** A character that another process has sent to a zone. */
export interface Arrival {
  /** Epoch milliseconds. */
  sentAt: number;
  /** Without it, the character arrives where it last was in that zone. */
  place?: { x: number; y: number; z?: number };
  hp: number | undefined;
  cooldown: number;
  timers?: Timers;
}

/** One process's term as the owner of a zone. The epoch rises by one at each start or takeover. */
export interface Term {
  zone: string;
  epoch: number;
}

/**
 * The latest state of a character, a resident or a roster. It replaces any earlier checkpoint with the same kind and
 * key.
 */
export type Checkpoint = Term &
  (
    | { kind: 'visit'; key: number; visit: Visit }
    | { kind: 'resident'; key: string; record: ResidentRecord }
    | { kind: 'roster'; key?: undefined; roster: StoredSpawn[] }
  );

/**
 * The database works, but rejects the content of a write, such as a number out of range or a row that breaks a
 * constraint.
 */
export class RejectedWriteError extends Error {}

/** Records which process owns each zone. Leases expire by the database's clock. */
export interface Leases {
  /** Returns the zones that no other process holds. */
  vacant(zones: readonly string[]): Promise<string[]>;
  /** Resolves to the terms that were renewed. An expired lease is renewed too, unless another process has taken it. */
  renew(terms: readonly Term[]): Promise<Term[]>;
  release(terms: readonly Term[]): Promise<void>;
  /** Stores the address at which clients reach this process, with each lease that it holds or takes from now on. */
  advertise(url: string): Promise<void>;
  /** Resolves to `undefined` unless another process holds the zone. It has a `url` if that one has advertised it. */
  locate(zone: string): Promise<{ url: string | undefined } | undefined>;
}

/** The server's persistent storage. A write that fails because of its content rejects with a `RejectedWriteError`. */
export interface Ledger {
  readonly leases: Leases;
  /** Begins a new epoch, and takes the lease. Undefined if another process holds it. */
  openZone(name: string): Promise<ZoneRecord | undefined>;
  /**
   * Stores all the kills durably, or none. A kill that is already stored grants nothing more, so a call whose outcome
   * is unknown can be repeated.
   * Resolves to one entry for each kill: the inventories just after it, one for each grant. The entry is `undefined`,
   * and the kill is not written, if its zone has been taken over.
   */
  record(kills: readonly Kill[]): Promise<(Inventory[] | undefined)[]>;
  /** Stores all the checkpoints, or none. Those of a zone that has been taken over are skipped. */
  save(checkpoints: readonly Checkpoint[]): Promise<void>;
  /**
   * Decides each transaction in turn, and stores those that succeed: all of them, or none. No two may have the same
   * key. A call whose outcome is unknown can be repeated.
   */
  transact(transactions: readonly CheckedTransaction[]): Promise<TransactionOutcome>;
  inventory(characterId: number): Promise<Inventory>;
  history(characterId: number, itemId: string): Promise<ItemHistory>;
  visit(zone: string, characterId: number): Promise<Visit | undefined>;
  /** Replaces the character's earlier arrival, to whichever zone that was. */
  announce(zone: string, characterId: number, arrival: Arrival): Promise<void>;
  arrival(zone: string, characterId: number): Promise<Arrival | undefined>;
  close(): Promise<void>;
}
