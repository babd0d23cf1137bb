/** The shapes that the benchmark's scenes, engines and reports share. Times are in milliseconds unless named. */

export interface Point {
  x: number;
  y: number;
}

/** Chasers as plain numbers, from which any engine can start. `speed` is in units a second. */
export interface Crowd {
  x: Float64Array;
  y: Float64Array;
  radius: Float64Array;
  speed: number;
  tickRate: number;
}

export interface Places {
  count: number;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  radius: ArrayLike<number>;
}

/** What a game asks of its enemies in each frame, besides the step. */
export interface FrameCalls {
  inCircle(x: number, y: number, radius: number): ArrayLike<number>;
  /** Writes x, y and radius for each body, at `alpha` (0 to 1) of the way from the previous step to the latest. */
  draw(out: Float32Array, alpha: number): void;
}

/** An engine that is playing a crowd. Only one with `frame` plays the frame scenes. */
export interface Simulation {
  step(playerX: number, playerY: number): void;
  places(): Places;
  frame?: FrameCalls;
}

export interface EngineModule {
  start(crowd: Crowd): Simulation;
  /** For an engine that reserves memory ahead: how much of it is not in use. */
  unusedBytes?(): number;
}

export interface Engine {
  title: string;
  /** True for a third party's crowd library. */
  library?: boolean;
  /** Whether it plays the scenes that time a step, a whole frame, or both. */
  plays: readonly SceneKind[];
  /** With a larger crowd, it would take too long. */
  largest: number;
  largestIn?: Record<string, number>;
  load(): Promise<EngineModule>;
}

/** A scene in play. `step` is the work that is timed, and `before` runs untimed ahead of each call. */
export interface Runner {
  step(): void;
  before?(): void;
  places(): Places;
}

export type SceneKind = 'step' | 'frame';

/** It has either a `crowd`, which any engine can play, or a `world`, which only Mobwright can. */
export type Scene = {
  title: string;
  kind: SceneKind;
  /** At the headline size, this entry takes turns with the scene, for the ratio that its target is about. */
  reference?: Pick<Entry, 'engine' | 'scene'> & { count?: number };
  /** Stands in for the headline size in this scene. */
  size?: number;
  /** True if it runs only in Mobwright, and only at the headline size. */
  special?: boolean;
} & ({ crowd(count: number): Crowd; world?: undefined } | { world(count: number): Runner; crowd?: undefined });

export interface Entry {
  engine: string;
  scene: string;
  count: number;
}

/** The entries that take turns in one process or page. */
export interface Heat {
  scene: string;
  entries: Entry[];
}

export interface Pace {
  turns: number;
  /** How long each engine plays a spare scene first, so that its code is compiled. */
  rehearsal: number;
}

/** A figure that was not measured is NaN. */
export interface Measured extends Entry {
  /** The mean time of a call in each turn. */
  turns: number[];
  /** For each enemy, in the median turn. */
  nanoseconds: number;
  medianStep: number;
  slowStep: number;
  bytes: number;
  overlap: number;
  worstOverlap: number;
}

export interface HeatResults {
  heats: Record<string, Measured[]>;
}

/** The results of the probes in `measurements.js`. */
export interface ProbeResults {
  fullPool?: number;
  bursts?: Record<string, number>;
  garbage?: Record<string, number>;
  smallWorlds?: { worlds: number; megabytes: number };
}

export interface Results extends HeatResults, ProbeResults {
  chromium?: HeatResults & { version: string };
}

export interface Check {
  measure: string;
  target: string;
  result: string;
  verdict: 'met' | 'missed' | 'not run';
}

export interface Target {
  /** What must run for its checks. With `chromium`, the scenes run there and not in Node. */
  needs: { scenes?: string[]; sizes?: number[]; engines?: string[]; probe?: keyof ProbeResults; chromium?: boolean };
  checks(results: Results): Check[];
}
