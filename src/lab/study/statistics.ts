import jStat from 'jstat';
import { mean, quantile } from '../averages.js';

/** The chance of a false alarm that intervals and verdicts allow. */
export const ALPHA = 0.05;

/** Over the runs of a study. `p10` and `p90` are percentiles, interpolated between runs. */
export type Statistic = 'median' | 'mean' | 'min' | 'max' | 'p10' | 'p90';
export const STATISTICS: readonly Statistic[] = ['median', 'mean', 'min', 'max', 'p10', 'p90'];

/** One measure across runs. Eight runs in ten lie from `p10` to `p90`. */
export interface Spread extends Record<Statistic, number> {
  /** The runs that have a value. */
  runs: number;
  /** For survival: the runs that ended with the bot alive. Each counts as its duration. */
  censored: number;
  /** The statistics that those runs make mere lower bounds: the truth is greater, by an unknown amount. */
  lowerBounds: Statistic[];
}

function describe(values: number[]): Record<Statistic, number> {
  const [min, p10, median, p90, max] = [0, 0.1, 0.5, 0.9, 1].map((share) => quantile(values, share));
  return { median, mean: mean(values), min, max, p10, p90 };
}

export function spreadOf(values: number[]): Spread {
  return { ...describe(values), runs: values.length, censored: 0, lowerBounds: [] };
}

/**
 * Times to an event, `null` where it had not come by `limit`. All are cut off at the same time, so a quantile is exact
 * (and the Kaplan-Meier one) unless it rests on such a run.
 */
export function censoredSpreadOf(times: (number | null)[], limit: number): Spread {
  const spread = spreadOf(times.map((time) => time ?? limit));
  const ifLater = describe(times.map((time) => time ?? 2 * limit + 1));
  return {
    ...spread,
    censored: times.filter((time) => time === null).length,
    lowerBounds: STATISTICS.filter((name) => ifLater[name] !== spread[name]),
  };
}

/** Differences this close, as a share of their size, differ only by rounding. */
const ROUNDING = 1e-9;

/** What playing the same seeds on two packs says of their difference. */
export interface PairedEstimate {
  /** The mean of the differences. */
  difference: number;
  /** Its 95% confidence interval; null with a single pair. */
  interval: [low: number, high: number] | null;
  /** The chance of a difference as large, were there none in truth. */
  p: number;
}

/** Student's paired t, over the difference that each seed shows. */
export function pairedEstimate(differences: number[]): PairedEstimate {
  const pairs = differences.length;
  const difference = mean(differences);
  if (pairs < 2) return { difference, interval: null, p: 1 };
  if (differences.every((value) => Math.abs(value - difference) <= ROUNDING * Math.abs(difference))) {
    // With no scatter there is no t, and a few whole counts can agree by luck: this is the sign test's answer.
    const p = difference === 0 ? 1 : differences.reduce((chance) => chance / 2, 2);
    return { difference, interval: [difference, difference], p };
  }
  const error = jStat.stdev(differences, true) / Math.sqrt(pairs);
  const margin = error * jStat.studentt.inv(1 - ALPHA / 2, pairs - 1);
  const p = 2 * jStat.studentt.cdf(-Math.abs(difference) / error, pairs - 1);
  return { difference, interval: [difference - margin, difference + margin], p };
}

/** The exact (Clopper-Pearson) interval for a chance, which holds for rare drops too. */
export function chanceInterval(successes: number, trials: number, alpha = ALPHA): [low: number, high: number] {
  const failures = trials - successes;
  return [
    successes === 0 ? 0 : jStat.beta.inv(alpha / 2, successes, failures + 1),
    failures === 0 ? 1 : jStat.beta.inv(1 - alpha / 2, successes + 1, failures),
  ];
}
