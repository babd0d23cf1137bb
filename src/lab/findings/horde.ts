import { spansOf } from '../run/timeline.js';
import { showStatistic } from '../study/measures.js';
import { censoredSpreadOf } from '../study/statistics.js';
import { amount, clockTime, percent } from '../wording.js';
import { type Evidence, grandTotal, highest, overTime, totalOf, typical } from './evidence.js';

/** A share of fewer enemies than this is not worth a sentence. */
const ENOUGH = 20;
/** Nor is a smaller share than this. */
const NOTABLE = 0.05;

function pressure(evidence: Evidence): string {
  const { runs, duration, near, summary } = evidence;
  if (summary.near?.max === 0) return `No enemy comes within ${amount(near)} of the bot.`;
  const medians = overTime(runs, 'near').map(({ median }) => median);
  const most = Math.max(...medians);
  const [from, to] = spansOf(runs[0].timeline, duration)[medians.indexOf(most)].map(clockTime);
  const peak = most > 0 ? ` The peak is ${amount(most)}, from ${from} to ${to}.` : '';
  return `On average ${typical(evidence, 'near')} enemies are within ${amount(near)} of the bot.${peak}`;
}

function pool({ runs, pack, duration }: Evidence): string {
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

function evictions(evidence: Evidence): string[] {
  const evicted = grandTotal(evidence, 'evicted');
  if (evicted === 0) return [];
  const near = amount(evidence.near);
  const inSight = grandTotal(evidence, 'evictedNear');
  const where = inSight > 0 ? `${percent(inSight / evicted)} of those vanish` : 'none of those vanishes';
  const findings = [
    `${percent(evicted / grandTotal(evidence, 'spawned'))} of all enemies are evicted, and ${where} within ${near} of the bot.`,
  ];
  const wasted = evidence.pack.types
    .filter((type) => totalOf(evidence, type, 'spawned') >= ENOUGH)
    .map((type) => ({ type, share: totalOf(evidence, type, 'evictedUnmet') / totalOf(evidence, type, 'spawned') }));
  const worst = highest(wasted, ({ share }) => share);
  if (worst && worst.share >= NOTABLE) {
    findings.push(`${percent(worst.share)} of ${worst.type.name} spawns are evicted before they come within ${near}.`);
  }
  return findings;
}

function refusals(evidence: Evidence): string[] {
  const { refused, spawned } = evidence.summary;
  if (!refused || !spawned || refused.max === 0) return [];
  const share = percent(refused.mean / (refused.mean + spawned.mean));
  return [`The pool refuses ${typical(evidence, 'refused')} spawns a run: ${share} of all that were asked for.`];
}

function leash(evidence: Evidence): string[] {
  if (!evidence.pack.leash) return [];
  if (evidence.summary.leashed?.max === 0) return ['The leash never acts on this way of playing.'];
  return [`The leash catches ${typical(evidence, 'leashed')} stragglers a run.`];
}

export function hordeFindings(evidence: Evidence): string[] {
  return [pressure(evidence), pool(evidence), ...evictions(evidence), ...refusals(evidence), ...leash(evidence)];
}
