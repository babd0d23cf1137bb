import type { WorldEvent } from '../api/events.js';
import type { Effect } from '../pack/effects.js';
import { UNSCALED } from '../pack/scaling.js';
import { DEFAULT_RING } from '../pack/settings.js';
import type { PackTables, SpawnPoint } from '../pack/tables.js';
import type { PlayerId, Point, Scaling } from '../pack/values.js';
import type { Sequence } from './rows.js';

/** One batch that has been announced. It goes by names, so that it outlasts a change of pack. */
export interface Arrivals {
  readonly at: number;
  /** The scheduled entry that it is of, which goes on waiting for whoever finds no room. Otherwise -1. */
  readonly entry: number;
  readonly births: readonly (Point & {
    type: string;
    z: number;
    scaling: Scaling;
    heading?: Point;
    affixes?: readonly string[];
    faction?: string;
    lane?: string;
  })[];
}

/** The state that a world has one of, as it starts and as a snapshot that lacks a name restores it. */
export function initialValues(pack: PackTables) {
  return {
    tick: 0,
    /** Seconds. Within a step, the time at its end. */
    time: 0,
    nextId: pack.firstId,
    nextMissileId: 0,
    /** How many rows at the front of the table are kept for players. */
    playerRows: 0,
    /** Counts the hits on enemies that several players have claims on, to tell who hit last. */
    claimsMade: 0,
    /** The tick in which missiles last ended early to make room. */
    culledAt: -1,
    evicted: 0,
    refused: 0,

    overflow: pack.pool.overflow,
    leashEnabled: true,
    leashDistance: pack.leash?.distance ?? Number.POSITIVE_INFINITY,
    leashRing: pack.leash?.ring ?? DEFAULT_RING,

    wavesEnabled: true,
    waveTime: 0,
    waveRate: 1,
    waveScaling: UNSCALED,
    waveRing: pack.waves?.ring ?? DEFAULT_RING,
    /** The phase and lap last announced. */
    wavePhase: -1,
    waveLap: 0,
    /** Seconds since the last picks, times the rate. */
    sincePicks: 0,
    /** For each scheduled entry: the wave time when it is next due, and how many of it wait for room. */
    schedule: (pack.waves?.scheduled ?? []).map((entry) => ({ at: entry.at, waiting: 0 })),

    /** Whether each cell that differs from the pack's grid is blocked, by `row × LIMITS.gridSide + column`. */
    doors: {} as Record<number, boolean>,
    /** The regions of the mesh that are not as the pack has them, and whether each is blocked. */
    regions: [] as [name: string, blocked: boolean][],
    /** A mover checks its way in the steps when its slot plus the tick has none of these bits. */
    wayMask: 0,

    addedSpawns: [] as SpawnPoint[],
    /** Above 0 while anybody is off its usual side, and for long enough after that to clear away what is left of it. */
    armies: 0,
    /** The effects that missiles and sequences refer to, kept by value so that they outlast a change of pack. */
    scripts: [] as (Effect | readonly Effect[])[],
    /** How many of those were in use when the rest were last cleared away. */
    scriptsKept: 0,
    /** The sequences that go on without a caster. */
    sequences: [] as Sequence[],
    /** The tick in which a chain of effects was last cut. */
    cutAt: -1,
    /** Enemies of the waves that have been announced, in the order in which they are due. */
    arrivals: [] as Arrivals[],
    director: { credits: 0, spent: 0, hurt: 0, easeUntil: 0, wish: null as { type: string; affixes: string[] } | null },
    /** By name. */
    systems: [] as { name: string; version: number; state: unknown }[],
    /** The events since the systems last ran. It stays empty in a world with none. */
    recentEvents: [] as WorldEvent[],
    /** Players who have left, or null once there have been too many to list. */
    departed: [] as PlayerId[] | null,
  };
}

export type Values = ReturnType<typeof initialValues>;
