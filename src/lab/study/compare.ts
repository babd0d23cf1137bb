import { mean } from '../averages.js';
import type { DetailedRun } from '../run/results.js';
import { MEASURES, type MeasureName } from './measures.js';
import type { MeasuredDifference } from './results.js';
import { ALPHA, pairedEstimate } from './statistics.js';

function differenceOf(
  name: MeasureName,
  runs: DetailedRun[],
  baseline: DetailedRun[],
  duration: number,
): MeasuredDifference[] {
  const measure = MEASURES[name];
  // A bot that outlives its run counts as the whole run: the restricted mean survival time.
  const read = (run: DetailedRun): number | null =>
    measure.read(run, duration) ?? (measure.unit === 'clock' ? duration : null);
  const pairs = runs
    .map((run, at) => [read(baseline[at]), read(run)])
    .filter((pair): pair is number[] => !pair.includes(null));
  if (pairs.length === 0) return [];
  const estimate = pairedEstimate(pairs.map(([before, after]) => after - before));
  const { interval } = estimate;
  const same = pairs.every(([before, after]) => before === after);
  return [
    {
      measure: name,
      pairs: pairs.length,
      baseline: mean(pairs.map(([before]) => before)),
      mean: mean(pairs.map(([, after]) => after)),
      ...estimate,
      verdict: same ? 'same' : interval && (interval[0] > 0 || interval[1] < 0) ? 'possible' : 'unclear',
    },
  ];
}

/** The differences of each variant's runs from the first variant's. All played the same seeds, in the same order. */
export function compare(
  [baseline, ...others]: DetailedRun[][],
  names: MeasureName[],
  duration: number,
): MeasuredDifference[][] {
  const differences = others.map((runs) => names.flatMap((name) => differenceOf(name, runs, baseline, duration)));
  // Holm's method: the chance that noise is called clear anywhere in the study stays under ALPHA.
  const tried = differences.flat().filter(({ verdict }) => verdict !== 'same');
  for (const [rank, difference] of tried.sort((a, b) => a.p - b.p).entries()) {
    if (difference.p >= ALPHA / (tried.length - rank)) break;
    difference.verdict = 'clear';
  }
  return [[], ...differences];
}
