import type { Memory } from '../pack/behavior.js';
import type { LeashPolicy } from '../pack/enemy-type.js';
import type { Order } from '../pack/enemy-view.js';
import type { Data } from '../pack/values.js';
import { NEVER } from './clock.js';
import { type ColumnList, type ReadonlyColumns, record } from './columns.js';
import type { Table } from './table.js';

/**
 * Every combatant, enemy or player, has a row, and the rules pass that number round as their handle to it. A row number
 * lasts only for one command or step. Anything that is stored names a combatant by its id instead.
 */
export const NOBODY = -1;

// Records are saved and hashed as they are written, so each always has all of its fields, in one order.

/** One player's claim on an enemy's loot. An enemy's claims are in the order of first hits. */
export interface Claim {
  id: number;
  /** Damage dealt, without overkill. */
  damage: number;
  /** Highest for whoever hurt the enemy last. */
  recency: number;
}

export interface Threat {
  id: number;
  threat: number;
}

export interface Fight {
  threats: Threat[];
  startedAt: number;
  /** The point that its chase range is measured from: its home or, for a patroller, where the fight began. */
  anchorX: number;
  anchorY: number;
  /** Only on a navigation mesh, as is each other optional height in this file. */
  anchorZ?: number;
  /** When it last dealt or took damage. */
  lastBlowAt: number;
  /** When it last had a route to somebody. */
  reachedAt: number;
  /** When it took the first hit that it has not been able to answer, and the HP that this left it. 0 HP if none. */
  unansweredAt: number;
  unansweredHp: number;
  /** For each of its `fight` skills, when that may next be rolled. */
  reactAt: number[];
}

/** A wind-up or a dash. A combatant has one at a time. */
export interface Cast {
  readonly skill: string;
  readonly startedAt: number;
  readonly endsAt: number;
  /** The aim point, or the end of the dash. */
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  /** The id of whoever it is aimed at, or `NOBODY`. */
  readonly target: number;
  /** Units a second; 0 in a wind-up. */
  readonly dashSpeed: number;
}

/** Who is behind a hit, a status or a missile. It outlasts them, so it holds ids. */
export interface Blame {
  /** The combatant who did it, or `NOBODY`. */
  readonly source: number;
  /** The player who is credited, or `NOBODY`: the source itself, or a pet's owner. */
  readonly credit: number;
  /** An index into `pack.skills`, or -1. */
  readonly skill: number;
}

export interface Status extends Blame {
  readonly kind: string;
  readonly until: number;
  readonly stacks: number;
  /** These two are for one stack. `speed` is a factor. */
  readonly speed: number;
  readonly perSecond: number;
  /** The damage that it can still soak up. */
  absorb: number;
  /** Its next tick deals `owed`, and what it has run up since `since`. */
  tickAt: number;
  since: number;
  owed: number;
}

/** What effects need to know of their caster, as it was when they started. */
export interface Actor extends Blame {
  /** Its index into `pack.types`, or `NO_TYPE`. */
  readonly type: number;
  readonly faction: number;
  /** The factor on the amounts of its skills, and its own damage. */
  readonly power: number;
  readonly damage: number;
}

/** Who is running effects, on whom and where. The three combatants are rows or, while it is stored, ids. Each may be `NOBODY`. */
export interface EffectContext extends Actor {
  caster: number;
  target: number;
  attacker: number;
  /** Where the effects come from. It follows the caster, unless it is `detached`. */
  fromX: number;
  fromY: number;
  fromZ: number;
  /** True if the effects go on without their caster: after its death, from a missile, or from `perform`. */
  detached: boolean;
  /** The aim point, and the radians that `repeat` has added to the aim. */
  x: number;
  y: number;
  z: number;
  turn: number;
  /** True if the aim point was announced, and so must not follow the target. */
  readonly promised: boolean;
  /** True if a shot has just struck the target. */
  struck: boolean;
  /** What its `damage` effects count as. */
  readonly cause: 'skill' | 'area';
}

/** One list of effects that is being run. While it is stored, `effects` is an index into `values.scripts`. */
export interface Frame<Effects = number> {
  readonly effects: Effects;
  /** The index of the next effect, and how many more times the list runs after this one. */
  next: number;
  left: number;
  readonly every: number;
  readonly rotate: number;
  /** The context's `turn` before this list began. */
  readonly turn: number;
}

/** Effects that are waiting to go on. */
export interface Sequence {
  readonly at: number;
  readonly depth: number;
  /** The innermost last. */
  readonly frames: readonly Frame[];
  readonly context: EffectContext;
  /** True if its target was a foe as it began to wait. */
  readonly hostile: boolean;
}

/** What an enemy has been told to do. An `escort` stays by its summoner or its owner. */
export interface Duty {
  readonly kind: Order['kind'] | 'lane' | 'escort';
  /** Where it walks to. */
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  /** The id of whom it follows or attacks. */
  readonly target: number;
  readonly fights: boolean;
  readonly lane: string;
  /** The index of the lane's point that it walks to. */
  readonly point: number;
  /** Where it stood when it last set off, and when. */
  fromX: number;
  fromY: number;
  setOffAt: number;
}

/** Columns that any rule may write directly. Names that end in `At` or `Until` are times on the world's clock. */
const PLAIN_COLUMNS = {
  /** Ascending. Players have the first rows, and ids below `NOBODY` that only the rules see. */
  id: { kind: 'f64', lasting: true },
  /** An enemy's index into `pack.types`. */
  type: { kind: 'u16', lasting: true },
  /** Where its body is in the crowd's memory; -1 if it has none. */
  slot: { kind: 'i32', initial: -1 },
  /** Until then, the step passes over this row. Too early a time is harmless. */
  wakeAt: { kind: 'f64', initial: NEVER },
  /** The height that the game or the pack gave. For an enemy on a navigation mesh, that of its home. */
  z: { kind: 'f64', lasting: true, group: 'height' },
  homeX: { kind: 'f64', lasting: true },
  homeY: { kind: 'f64', lasting: true },
  wanderRadius: { kind: 'f64', group: 'wanderRadius' },
  claims: record<Claim[]>('claims'),
  /** While only one player has hurt it, these two stand in for `claims`, so that a wounded horde holds no objects. */
  soleClaimant: { kind: 'i32', group: 'soleClaim' },
  soleDamage: { kind: 'f64', group: 'soleClaim' },
  /** Until when it is safe from the hits that heed `immunity`, and from those with each `tag`. */
  immuneUntil: { kind: 'f64', group: 'immunity' },
  tagCooldowns: record<{ tag: string; until: number }[]>('tagCooldowns'),
  /** The ids of the enemies that it summoned, in this life or an earlier one. Some may have died. */
  adds: { ...record<number[]>('summon'), lasting: true },
  summoner: { kind: 'f64', initial: NOBODY, group: 'summon' },
  /** The id of the player whose pet it is. */
  owner: { kind: 'i32', initial: NOBODY, group: 'summon' },
  /** What its spawn request brought. */
  data: record<Data>('data'),
  stance: record<string>('stance'),
  /** For each status with diminishing returns: how many have come in a row, and when that count starts over. */
  diminished: record<readonly { kind: string; count: number; until: number }[]>('diminished'),
  memory: record<Memory>('memory'),
  fight: record<Fight>('threat'),
  /** An index into the pack's spawns or, beyond those, into the ones that the game has added. */
  spawnPoint: { kind: 'i32', lasting: true, group: 'resident' },
  /** Its number among the residents whose keys begin alike. */
  keyNumber: { kind: 'i32', lasting: true, group: 'resident' },
  nextPatrolPoint: { kind: 'i32', group: 'resident' },
} as const satisfies ColumnList;

/** Columns that bear on how a body moves, how it looks or when it wakes. They are written only through `edit`. */
const WATCHED_COLUMNS = {
  /** Bits of `Trait`. */
  traits: { kind: 'i32' },
  /** An index into `LEASH_POLICIES`. */
  leash: { kind: 'u8' },
  phase: { kind: 'u8' },
  /** Its own index into `pack.factions`. A charm shows only in its slot. */
  faction: { kind: 'u8' },
  /** Bit `n` stands for `pack.affixes[n]`. */
  affixes: { kind: 'i32', group: 'affixes' },
  sequences: record<readonly Sequence[]>('sequences'),
  duty: record<Duty>('duty'),
  /** A push that takes time, as a velocity. */
  shove: record<Readonly<{ x: number; y: number; since: number; until: number }>>('shove'),
  hpScale: { kind: 'f64', initial: 1, group: 'scaling' },
  damageScale: { kind: 'f64', initial: 1, group: 'scaling' },
  speedScale: { kind: 'f64', initial: 1, group: 'scaling' },
  xpScale: { kind: 'f64', initial: 1, group: 'scaling' },
  /** What the game has set with `updateEnemy`; -1 to follow the type. */
  speedOverride: { kind: 'f64', initial: -1, group: 'overrides' },
  damageOverride: { kind: 'f64', initial: -1, group: 'overrides' },
  /** Factors. */
  rageSpeed: { kind: 'f64', initial: 1, group: 'rage' },
  rageDamage: { kind: 'f64', initial: 1, group: 'rage' },
  /** A sweeper's course, as a unit vector. */
  courseX: { kind: 'f64', group: 'course' },
  courseY: { kind: 'f64', group: 'course' },
  expiresAt: { kind: 'f64', initial: NEVER, group: 'lifetime' },
  statuses: record<readonly Status[]>('statuses'),
  cast: record<Cast>('cast'),
  /** When each skill is next ready, by its `timer`. One that is not listed is ready. */
  cooldowns: record<Record<string, number>>('cooldowns'),
  /** 0 unless it is fleeing. */
  fleeUntil: { kind: 'f64', group: 'flee' },
  taunt: record<Readonly<{ id: number; until: number }>>('taunt'),
  /** While a wall hides its goal, the x and y of the next corner and, on a navigation mesh, its z. */
  corner: record<readonly number[]>('corner'),
  /** An `Activity`. */
  activity: { kind: 'u8', group: 'threat' },
  /** When the pause, the walk or the run home ends. For a dead resident, when it respawns. */
  activityUntil: { kind: 'f64', group: 'threat' },
  goalX: { kind: 'f64', group: 'threat' },
  goalY: { kind: 'f64', group: 'threat' },
  goalZ: { kind: 'f64', group: 'mesh' },
  /** When it next looks round for foes. */
  noticeAt: { kind: 'f64', group: 'threat' },
  /** When it last had a target, an attacker or a hit. */
  disturbedAt: { kind: 'f64', group: 'threat' },
  /** How many players are attacking it through `startAttack`. */
  attackers: { kind: 'u16', group: 'threat' },
} as const satisfies ColumnList;

/** What the crowd's kernel does not need to know of a combatant. A new life clears all but the lasting columns. */
export const ROW_COLUMNS = { ...PLAIN_COLUMNS, ...WATCHED_COLUMNS };

export type WritableRows = Table<typeof ROW_COLUMNS>;
export type Rows = Table<typeof PLAIN_COLUMNS> & ReadonlyColumns<typeof WATCHED_COLUMNS>;

// Snapshots store the numbers below, so add to them and never renumber.

export const Trait = {
  resident: 1 << 0,
  protected: 1 << 1,
  /** Its death pays XP and loot. */
  rewards: 1 << 2,
  /** The game has made it immune to every hit. For a player this is `invulnerable`. */
  immune: 1 << 3,
  /** It has left for good, and its row goes at the next compaction. */
  gone: 1 << 4,
  /** Its foes ignore it. */
  untargetable: 1 << 5,
  /** It is on the list of rows that were edited since the last sync. */
  edited: 1 << 6,
  /** It has the `threat` group of columns: a threat list, and walks of its own. Plain chasers do without. */
  tracksThreat: 1 << 7,
  /** It wanders or patrols when it has no target. */
  roams: 1 << 8,
  /** It has just given up a fight, and notices nobody until `noticeAt`. */
  ignoresFoes: 1 << 9,
  enraged: 1 << 10,
  /** Its HP has reached 0. */
  dead: 1 << 11,
  /** An add that its summoner did not call while alive: a splitter's part, or one handed on by an add that died. */
  inherited: 1 << 12,
  /** An add from its summoner's earlier life. It counts toward `max`, but does not leave at a reset. */
  leftOver: 1 << 14,
  /** It escorts its summoner or its owner whenever it has no other order. */
  follows: 1 << 15,
  diesWithSummoner: 1 << 16,
  /** Its `aggro` reactions have run for this fight. */
  engaged: 1 << 17,
  /** Its custom behaviour has set this step's velocity, so its `base` rests. */
  overridden: 1 << 18,
  /** It has had no fight since it spawned or reset, so whatever its own skills have done to it stays. */
  fresh: 1 << 19,
} as const;

/** The bits of `traits` from here up hold the `Prevent` bits of its statuses, as they stood at the last sync. */
export const PREVENT_SHIFT = 26;

/** The first two of `pack.factions`. */
export const Side = { enemies: 0, players: 1 } as const;

export const Activity = { idle: 0, wandering: 1, fighting: 2, returning: 3 } as const;

export const LEASH_POLICIES: readonly LeashPolicy[] = ['none', 'teleport', 'despawn', 'return', 'give-up'];
