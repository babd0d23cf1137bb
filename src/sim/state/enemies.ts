import type { AttackName } from '../api/events.js';
import type { Memory } from '../pack/behavior.js';
import type { LeashPolicy } from '../pack/enemy-type.js';
import type { PlayerId } from '../pack/values.js';
import { NEVER } from './clock.js';
import type { ColumnList, NumberColumn, RecordColumn } from './columns.js';
import type { Table } from './table.js';

// Records are saved and hashed as written, so each always has all its fields, in one order, with null for "none".

/** One player's claim on an enemy's loot. An enemy's claims are in the order of first hits. */
export interface Claim {
  player: PlayerId;
  /** Overkill aside. */
  damage: number;
  /** Highest for whoever hurt it last. */
  recency: number;
}

export interface Threat {
  player: PlayerId;
  threat: number;
}

export interface Fight {
  threats: Threat[];
  startedAt: number;
  /** What it is tied to: its home or, for a patroller, where the fight began. */
  anchorX: number;
  anchorY: number;
  /** When damage last passed either way. */
  lastBlowAt: number;
  /** When it could last reach somebody. */
  reachedAt: number;
  /** When it took the first hit that it has not been able to answer, and the HP that this left it. 0 HP if none. */
  unansweredAt: number;
  unansweredHp: number;
  taunter: PlayerId | null;
  tauntUntil: number;
  /** 0 unless it is fleeing. */
  fleeUntil: number;
  /** For each of its type's reactions, when it may next be rolled. */
  reactAt: number[];
}

/** A wind-up or a dash. An enemy has one at a time. */
export interface Action {
  attack: AttackName;
  startedAt: number;
  endsAt: number;
  /** The aim point, or the end of the dash. */
  x: number;
  y: number;
  victim: PlayerId | null;
  /** Units a second; 0 in a wind-up. */
  dashSpeed: number;
}

export interface Status {
  kind: 'slow' | 'stun' | 'burn';
  /** Higher is stronger: minus the speed factor of a slow, the damage a second of a burn. */
  strength: number;
  until: number;
  by: PlayerId | null;
}

export interface TagCooldown {
  tag: string;
  until: number;
}

function record<Value>(group?: string): RecordColumn<Value> {
  return { kind: 'record', group };
}

/**
 * The cold state of every enemy, a row each, in id order. A new life clears all but the lasting columns.
 * A record reads as empty until its group has memory.
 * Names ending in `At` or `Until` are deadlines on the world's clock.
 */
export const ENEMY_COLUMNS = {
  id: { kind: 'f64', lasting: true },
  /** Index into `pack.types`. */
  type: { kind: 'u16', lasting: true },
  /** Its place in the crowd's hot columns; -1 unless it lives. */
  slot: { kind: 'i32', initial: -1 },
  /** Bits of `Trait`. */
  traits: { kind: 'u16' },
  /** Index into `LEASH_POLICIES`. */
  leash: { kind: 'u8' },
  phase: { kind: 'u8' },
  /** The row is passed over by every phase until then. Too early is harmless. */
  wakeAt: { kind: 'f64', initial: NEVER },
  hp: { kind: 'f64' },
  maxHp: { kind: 'f64' },
  speed: { kind: 'f64' },
  damage: { kind: 'f64' },
  /** Read it with `heightOf`. */
  z: { kind: 'f64', lasting: true, group: 'raised' },
  homeX: { kind: 'f64', lasting: true },
  homeY: { kind: 'f64', lasting: true },
  /** A unit vector: a sweeper's course, and for the others where they last faced. */
  headingX: { kind: 'f64', initial: 1 },
  headingY: { kind: 'f64' },
  flashUntil: { kind: 'f64' },
  statuses: record<Status[]>('afflicted'),
  action: record<Action>('acting'),

  claims: record<Claim[]>('claimed'),
  /** While one player alone has hurt it, these stand in for `claims`. */
  soleClaimant: record<PlayerId>('soleClaim'),
  soleDamage: { kind: 'f64', group: 'soleClaim' },

  hpScale: { kind: 'f64', initial: 1, group: 'scaled' },
  damageScale: { kind: 'f64', initial: 1, group: 'scaled' },
  speedScale: { kind: 'f64', initial: 1, group: 'scaled' },
  xpScale: { kind: 'f64', initial: 1, group: 'scaled' },

  tagCooldowns: record<TagCooldown[]>('tagged'),
  expiresAt: { kind: 'f64', initial: NEVER, group: 'expiring' },
  /** Ids of the enemies that it summoned, in this life or an earlier one. Some may have died. */
  adds: { ...record<number[]>('summon'), lasting: true },
  memory: record<Memory>('custom'),

  /** An `Activity`. */
  activity: { kind: 'u8', group: 'minded' },
  /** When the pause, the walk or the run home ends; for a dead resident, its respawn. */
  activityUntil: { kind: 'f64', group: 'minded' },
  goalX: { kind: 'f64', group: 'minded' },
  goalY: { kind: 'f64', group: 'minded' },
  /** While a wall hides its goal, the last two numbers are the x and y of the next corner. */
  route: record<number[]>('routed'),
  wanderRadius: { kind: 'f64', lasting: true, group: 'minded' },
  /** When it next looks for players; while it is deaf, when that ends. */
  noticeAt: { kind: 'f64', group: 'minded' },
  /** When it last had a target, an attacker or a hit. */
  disturbedAt: { kind: 'f64', group: 'minded' },
  /** How many players have engaged it. */
  attackers: { kind: 'u16', group: 'minded' },
  fight: record<Fight>('minded'),

  /** Factors, while it is enraged. */
  rageSpeed: { kind: 'f64', initial: 1, group: 'enraged' },
  rageDamage: { kind: 'f64', initial: 1, group: 'enraged' },

  /** Index into the pack's spawns, and after those into the ones added since. */
  spawnPoint: { kind: 'i32', lasting: true, group: 'resident' },
  /** Its number among the residents whose keys begin alike. */
  keyNumber: { kind: 'i32', lasting: true, group: 'resident' },
  nextPatrolPoint: { kind: 'i32', group: 'resident' },
} as const satisfies ColumnList;

/** Each attack has a column, in a group of its own name, for when it is next ready. */
export type CooldownName = `${AttackName}At`;
export type CooldownColumns = Record<CooldownName, NumberColumn<'f64'>>;
export type Enemies = Table<typeof ENEMY_COLUMNS & CooldownColumns>;

// Snapshots store the numbers below: add to them, never renumber.

/** Those that share a name with a group of columns say that the row may read that group. */
export const Trait = {
  resident: 1,
  protected: 2,
  rewards: 4,
  immune: 8,
  /** It has left for good; the row goes at the next compaction. */
  gone: 16,
  scaled: 32,
  expiring: 64,
  /** It keeps track of fights and of what it is doing, which a plain hunter has no need to. */
  minded: 128,
  /** It wanders or patrols when it has no target. */
  roams: 256,
  deaf: 512,
  enraged: 1024,
  /** It was put on a summoner's list of `adds`. */
  add: 2048,
  /** It came on that list from an add that died, and takes none of the summoner's `max`. */
  inherited: 4096,
  soleClaim: 8192,
  /** An add from its summoner's earlier life: it counts toward `max`, but does not leave at a reset. */
  leftOver: 16384,
} as const;

export const Activity = { idle: 0, wandering: 1, fighting: 2, returning: 3 } as const;

export const LEASH_POLICIES: readonly LeashPolicy[] = ['none', 'teleport', 'despawn', 'return', 'give-up'];
