import { hasHorde, hasResidents } from '../study/measures.js';
import type { Spread } from '../study/statistics.js';
import { clockTime, someOf } from '../wording.js';
import { harmFinding, killerFindings } from './danger.js';
import { hordeFindings } from './horde.js';
import { residentFindings } from './residents.js';
import { showMedian, totalOf, type VariantResults } from './variant-results.js';

function survival(results: VariantResults): string {
  const { runs, censored, lowerBounds, min } = results.summary.survival as Spread;
  const whole = clockTime(results.duration);
  if (censored === runs) return `The bot survives the whole ${whole}${runs > 1 ? ` in all ${runs} runs` : ''}.`;
  if (lowerBounds.includes('median')) {
    const share = `The bot survives the whole ${whole} in ${censored} of ${runs} runs`;
    return `${share}, so its median survival is longer than these runs can tell. Its earliest death is at ${clockTime(min)}.`;
  }
  const outlived = censored > 0 ? ` It survives the whole ${whole} in ${censored} of ${runs} runs.` : '';
  return `The bot first dies at ${showMedian(results, 'survival')}.${outlived}`;
}

function neverSpawned(results: VariantResults): string[] {
  const names = results.pack.types.filter((type) => totalOf(results, type, 'spawned') === 0).map(({ name }) => name);
  if (names.length === 0) return [];
  return [`${someOf(names)} never ${names.length > 1 ? 'appear' : 'appears'} in ${clockTime(results.duration)}.`];
}

/** What the runs of one pack show, in plain words. A figure is a median, with the 10th to 90th percentile after it. */
export function findingsOf(results: VariantResults): string[] {
  return [
    survival(results),
    ...killerFindings(results),
    ...(hasHorde(results.pack) ? hordeFindings(results) : []),
    ...(hasResidents(results.pack) ? residentFindings(results) : []),
    harmFinding(results),
    ...neverSpawned(results),
  ];
}
