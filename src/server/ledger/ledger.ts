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

/** What outlives the process. */
export interface Ledger {
  openZone(name: string): Promise<ZoneRecord>;
  /**
   * Stores all the kills durably, or none. One that is already stored grants nothing more, so a call whose outcome is
   * unknown can be repeated. Resolves to, for each kill, its gainers' inventories just after it.
   */
  record(kills: readonly Kill[]): Promise<Inventory[][]>;
  inventory(characterId: number): Promise<Inventory>;
  close(): Promise<void>;
}
