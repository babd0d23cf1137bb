import { UNSCALED } from '../pack/scaling.js';
import { DEFAULT_RING } from '../pack/settings.js';
import type { PackTables, SpawnPoint } from '../pack/tables.js';
import type { PlayerId } from '../pack/values.js';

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
    /** A mover checks its way in the steps when its slot plus the tick has none of these bits. */
    wayMask: 0,

    addedSpawns: [] as SpawnPoint[],
    /** Players who have left, or null once there have been too many to list. */
    departed: [] as PlayerId[] | null,
  };
}

export type Values = ReturnType<typeof initialValues>;
