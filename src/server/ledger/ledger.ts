import type { Item } from '../../index.js';

/** The database that keeps nothing, and that no other process can share. */
export const IN_MEMORY = ':memory:';

/** What one character gains from a kill. */
export interface Grant {
  characterId: number;
  xp: number;
  loot: { item: Item; quantity: number }[];
}

/** Enemy ids and ticks repeat after a restart, so a kill goes by zone, epoch and sequence. */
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
  /** Missing from a deadline that was stored before the schema's version 3. */
  diedAt?: number;
  respawnAt?: number;
  /** The share of its HP that it has left. */
  health?: number;
}

/** A spawn point. Its residents' keys are its own, with or without a `#` and a number. */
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
  /** The zone's spawn points when it last ran, by which one that has moved since can be told. */
  roster: StoredSpawn[] | undefined;
}

/** How a character was when it was last in a zone. */
export interface Visit {
  x: number;
  y: number;
  z: number;
  /** Undefined if it was unhurt, whatever its maximum. */
  hp: number | undefined;
  /** Seconds from `seenAt` until it could swing again. */
  cooldown: number;
  /** The run of the zone that it was in. */
  epoch: number;
  /** Epoch milliseconds. */
  seenAt: number;
}

/** One run of a zone, by one process. */
export interface Term {
  zone: string;
  epoch: number;
}

/** The latest state of one thing in a zone. Unlike a kill, it replaces any earlier one of the same kind and key. */
export type Checkpoint = Term &
  (
    | { kind: 'visit'; key: number; visit: Visit }
    | { kind: 'resident'; key: string; record: ResidentRecord }
    | { kind: 'roster'; key?: undefined; roster: StoredSpawn[] }
  );

/** The database is well, but refuses what a write holds: a number out of range, or a row that breaks a constraint. */
export class RejectedWriteError extends Error {}

/** Who runs each zone. Leases run out by the database's clock. */
export interface Leases {
  /** Those that no other process holds. */
  vacant(zones: readonly string[]): Promise<string[]>;
  /** Resolves to those that were renewed: all that nobody has taken over, even if they had run out. */
  renew(terms: readonly Term[]): Promise<Term[]>;
  release(terms: readonly Term[]): Promise<void>;
}

/** What outlives the process. A write that fails for its own content rejects with an `UnstorableError`. */
export interface Ledger {
  readonly leases: Leases;
  /** Begins a new epoch, and takes the lease. Undefined if another process holds it. */
  openZone(name: string): Promise<ZoneRecord | undefined>;
  /**
   * Stores all the kills durably, or none. One that is already stored grants nothing more, so a call whose outcome is
   * unknown can be repeated. Resolves to, for each kill, the inventories just after it, one for each grant;
   * or to undefined, with nothing written, for one whose zone has since been taken over.
   */
  record(kills: readonly Kill[]): Promise<(Inventory[] | undefined)[]>;
  /** Stores them all, or none. Those whose zone has since been taken over are passed over. */
  save(checkpoints: readonly Checkpoint[]): Promise<void>;
  inventory(characterId: number): Promise<Inventory>;
  visit(zone: string, characterId: number): Promise<Visit | undefined>;
  close(): Promise<void>;
}
