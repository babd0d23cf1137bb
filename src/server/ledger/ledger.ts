import type { Item } from '../../index.js';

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

export interface ZoneRecord {
  /** Higher than in any earlier run of the zone. */
  epoch: number;
  /** By resident key: the epoch millisecond before which it stays dead. */
  respawns: Map<string, number>;
}

/** One run of a zone, by one process. */
export interface Term {
  zone: string;
  epoch: number;
}

/** Who runs each zone, where processes share a database. Leases run out by the database's clock. */
export interface Leases {
  readonly leaseMs: number;
  /**
   * True until this process knows that it shares the database. So long, nobody waits for its leases: it runs on through
   * an outage, and a successor need not wait for it once its connections are gone.
   */
  readonly lone: boolean;
  /** Those that no other process holds. The holders of the rest learn that they are not alone. */
  vacant(zones: readonly string[]): Promise<string[]>;
  /** Resolves to those that were renewed: all that nobody has taken over, even if they had run out. */
  renew(terms: readonly Term[]): Promise<Term[]>;
  release(terms: readonly Term[]): Promise<void>;
}

/** What outlives the process. */
export interface Ledger {
  readonly leases?: Leases;
  /** Begins a new epoch, and takes the lease. Undefined if another process holds it. */
  openZone(name: string): Promise<ZoneRecord | undefined>;
  /**
   * Stores all the kills durably, or none. One that is already stored grants nothing more, so a call whose outcome is
   * unknown can be repeated. Resolves to, for each kill, the inventories just after it, one for each grant;
   * or to undefined, with nothing written, for one whose zone has since been taken over.
   */
  record(kills: readonly Kill[]): Promise<(Inventory[] | undefined)[]>;
  inventory(characterId: number): Promise<Inventory>;
  close(): Promise<void>;
}
