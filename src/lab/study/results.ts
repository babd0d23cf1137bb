import type { Pack } from '../../index.js';
import type { DetailedRun } from '../run/results.js';
import type { MeasureName } from './measures.js';
import type { PairedEstimate, Spread } from './statistics.js';

/** How one measure differs from the baseline's, seed by seed. Survival counts up to the end of the run. */
export interface MeasuredDifference extends PairedEstimate {
  measure: MeasureName;
  /** The seeds on which both have a value, and the two means over those. */
  pairs: number;
  baseline: number;
  mean: number;
  /**
   * `clear` stands even after allowing for how many differences the study tries. `possible` has an interval that leaves
   * out 0, as one in twenty does by chance. `unclear` may be noise. `same` is equal on every seed.
   */
  verdict: 'clear' | 'possible' | 'unclear' | 'same';
}

/** The outcome of one expectation. */
export interface Gate {
  expression: string;
  /** `undecided`: the runs were too short to say, or have no such value. Only `passed` passes. */
  outcome: 'passed' | 'failed' | 'undecided';
  /** The statistic, with times in seconds; null if no run has a value. */
  value: number | null;
  /** What was found, in words. */
  message: string;
}

/** One pack, or one setting of a sweep, over all the seeds. */
export interface Variant {
  label: string;
  pack: Pack;
  /** The fields that the sweep changed. */
  set: Record<string, unknown>;
  runs: DetailedRun[];
  /** null where no run has a value. */
  summary: Record<MeasureName, Spread | null>;
  findings: string[];
  /** Against the study's first variant, for which it is empty. */
  differences: MeasuredDifference[];
  gates: Gate[];
}

/** What `study` found. `renderReport` draws it. */
export interface Study {
  /** The name of the bot, or of its file. */
  bot: string;
  /** Seconds of game time in each run. */
  duration: number;
  near: number;
  /** The first is the baseline: `against` if it was given. */
  variants: Variant[];
  /** What sets the variants apart, in plain words. Empty with a single variant. */
  findings: string[];
  /** True if every gate passed. */
  passed: boolean;
  /** With `record`: the first run of the pack. */
  recording?: Uint8Array;
}
