import type { Item } from '../../index.js';

/** The database that keeps nothing, and that no other process can share. */
export const IN_MEMORY = ':memory:';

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

/** A character's state when it was last in a zone. */
export interface Visit {
  x: number;
  y: number;
  z: number;
  /** `undefined` if it had full HP, so that it returns with full HP even if its maximum has changed. */
  hp: number | undefined;
  /** Seconds from `seenAt` until it could swing again. */
  cooldown: number;
  /** The zone's epoch at the time. */
  epoch: number;
  /** Epoch milliseconds. */
  seenAt: number;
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
  inventory(characterId: number): Promise<Inventory>;
  visit(zone: string, characterId: number): Promise<Visit | undefined>;
  close(): Promise<void>;
}
