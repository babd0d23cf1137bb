import { spansOf } from '../run/timeline.js';
import { showStatistic } from '../study/measures.js';
import { censoredSpreadOf } from '../study/statistics.js';
import { amount, clockTime, percent } from '../wording.js';
import { grandTotal, highest, overTime, showMedian, totalOf, type VariantResults } from './variant-results.js';

/** A percentage is reported only for a type that spawned at least this many enemies. */
const MIN_SPAWNS = 20;
/** A share smaller than this is not reported. */
const MIN_SHARE = 0.05;

function pressure(results: VariantResults): string {
  const { runs, duration, near, summary } = results;
  if (summary.near?.max === 0) return `No enemy comes within ${amount(near)} of the bot.`;
  const medians = overTime(runs, 'near').map(({ median }) => median);
  const most = Math.max(...medians);
  const [from, to] = spansOf(runs[0].timeline, duration)[medians.indexOf(most)].map(clockTime);
  const peak = most > 0 ? ` The peak is ${amount(most)}, from ${from} to ${to}.` : '';
  return `On average ${showMedian(results, 'near')} enemies are within ${amount(near)} of the bot.${peak}`;
}

function pool({ runs, pack, duration }: VariantResults): string {
  const { capacity } = pack.pool;
  const name = `The pool of ${amount(capacity)}`;
  const times = runs.map(({ poolFullAt }) => poolFullAt);
  const filled = censoredSpreadOf(times, duration);
  const use = overTime(runs, 'pool');
  if (filled.censored === runs.length) {
    return `${name} never fills: at most ${amount(Math.max(...use.map(({ max }) => max)))} places are in use.`;
  }
  if (filled.lowerBounds.includes('median')) {
    return `${name} fills in ${runs.length - filled.censored} of ${runs.length} runs, at ${clockTime(filled.min)} at the earliest.`;
  }
  const first = showStatistic({ unit: 'clock' }, filled, 'median');
  const fullFrom = use.findLastIndex(({ median }) => median < capacity) + 1;
  if (fullFrom === use.length) return `${name} first fills at ${first}, but has room again by the end.`;
  const { interval } = runs[0].timeline;
  if (fullFrom * interval <= filled.median + interval) return `${name} is full from ${first} on.`;
  return `${name} first fills at ${first}, and is full from ${clockTime(fullFrom * interval)} on.`;
}

function evictions(results: VariantResults): string[] {
  const evicted = grandTotal(results, 'evicted');
  if (evicted === 0) return [];
  const near = amount(results.near);
  const inSight = grandTotal(results, 'evictedNear');
  const where = inSight > 0 ? `${percent(inSight / evicted)} of those vanish` : 'none of those vanishes';
  const findings = [
    `${percent(evicted / grandTotal(results, 'spawned'))} of all enemies are evicted, and ${where} within ${near} of the bot.`,
  ];
  const wasted = results.pack.types
    .filter((type) => totalOf(results, type, 'spawned') >= MIN_SPAWNS)
    .map((type) => ({ type, share: totalOf(results, type, 'evictedUnmet') / totalOf(results, type, 'spawned') }));
  const worst = highest(wasted, ({ share }) => share);
  if (worst && worst.share >= MIN_SHARE) {
    findings.push(`${percent(worst.share)} of ${worst.type.name} spawns are evicted before they come within ${near}.`);
  }
  return findings;
}

function refusals(results: VariantResults): string[] {
  const { refused, spawned } = results.summary;
  if (!refused || !spawned || refused.max === 0) return [];
  const share = percent(refused.mean / (refused.mean + spawned.mean));
  return [`The pool refuses ${showMedian(results, 'refused')} spawns a run: ${share} of all that were asked for.`];
}

function leash(results: VariantResults): string[] {
  if (!results.pack.leash) return [];
  if (results.summary.leashed?.max === 0) return ['The leash never acts on this way of playing.'];
  return [`The leash catches ${showMedian(results, 'leashed')} stragglers a run.`];
}

export function hordeFindings(results: VariantResults): string[] {
  return [pressure(results), pool(results), ...evictions(results), ...refusals(results), ...leash(results)];
}
