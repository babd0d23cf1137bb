import type { HitCause } from '../../index.js';

/** One death of the bot. */
export interface Death {
  /** Seconds into the run. */
  time: number;
  /** The id of the type that dealt most of the last blow; null if no enemy did. */
  killer: string | null;
  /** The skill's id, or else the status or the cause, such as `contact`; null if the game itself killed the bot. */
  skill: string | null;
}

/** What happened in one run. Counts of enemies include each life of a resident. */
export interface Run {
  seed: number;
  /** The world's hash at the end. */
  hash: string;
  spawned: number;
  killed: number;
  evicted: number;
  /** Jumps and despawns that the leash caused. */
  leashed: number;
  /** Spawns that found the pool full. */
  refused: number;
  /** Enemies at the end, and the most after any step. */
  alive: number;
  peakAlive: number;
  /** The mean number of enemies near the bot. */
  near: number;
  /** Seconds until the bot's first death; null if it never died. */
  survival: number | null;
  deaths: number;
  /** Each of them, up to the first 1,000. */
  deathLog: Death[];
  damageTaken: number;
  /** Enemies' swings at the bot that missed, or that it dodged. */
  misses: number;
  xp: number;
  /** By item id. */
  loot: Record<string, number>;
}

/** One entry for each `interval` seconds of a run. The last may cover less. */
export interface Timeline {
  interval: number;
  /** The mean number of enemies near the bot. */
  near: number[];
  /** The most places of the pool in use at once. */
  pool: number[];
  evicted: number[];
  leashed: number[];
  refused: number[];
  damageTaken: number[];
  deaths: number[];
  xp: number[];
  /** The credits that the waves' director spent, and its mean `intensity`. All 0 for a pack without one. */
  spent: number[];
  intensity: number[];
}

/** The counts for one enemy type in one run. */
export interface TypeTally {
  /** Those that became this type by a `transform` count too. */
  spawned: number;
  killed: number;
  evicted: number;
  /** How many of the evicted had never come near the bot, and how many were near it when they were evicted. */
  evictedUnmet: number;
  evictedNear: number;
  /** The damage that it did to the bot, and how much of that came before the bot's first death. */
  damageTaken: number;
  firstLifeDamage: number;
  /** How often it killed the bot. */
  deaths: number;
  /** Its swings at the bot that missed, or that the bot dodged. */
  misses: number;
  /** The median of the seconds from the bot's first hit to the kill; null if the bot killed none. */
  timeToKill: number | null;
  /** Kills whose loot was the bot's, and by item id, how many of them dropped it. */
  looted: number;
  drops: Record<string, number>;
}

/** The middle of a square of the ground, and how many died in it. */
export type DeathPlace = [x: number, y: number, count: number];

/** A run with all that a report draws. */
export interface DetailedRun extends Run {
  timeline: Timeline;
  /** By type id. Types that never appeared are left out. */
  types: Record<string, TypeTally>;
  /** Of the causes that only skills and statuses have, those that never hurt the bot are left out. */
  damageByCause: Record<'contact' | 'melee' | 'shot' | 'shockwave', number> & Partial<Record<HitCause, number>>;
  /** The damage that the bot took, and that it dealt: by skill, or else by status, tag or cause. */
  damageBySkill: Record<string, number>;
  dealtBySkill: Record<string, number>;
  /** The median over all types. */
  timeToKill: number | null;
  /** Seconds until the pool was first full; null if it never was. */
  poolFullAt: number | null;
  /** Empty for a pack without residents. */
  deathPlaces: { enemies: DeathPlace[]; bot: DeathPlace[] };
}
