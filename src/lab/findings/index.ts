import { hasHorde, hasResidents } from '../study/measures.js';
import type { Spread } from '../study/statistics.js';
import { clockTime, percent, someOf } from '../wording.js';
import { type Evidence, grandTotal, highest, totalOf, typical } from './evidence.js';
import { hordeFindings } from './horde.js';
import { residentFindings } from './residents.js';

function survival(evidence: Evidence): string {
  const { runs, censored, lowerBounds, min } = evidence.summary.survival as Spread;
  const whole = clockTime(evidence.duration);
  if (censored === runs) return `The bot survives the whole ${whole}${runs > 1 ? ` in all ${runs} runs` : ''}.`;
  if (lowerBounds.includes('median')) {
    const share = `The bot survives the whole ${whole} in ${censored} of ${runs} runs`;
    return `${share}, so its median survival is longer than these runs can tell. Its earliest death is at ${clockTime(min)}.`;
  }
  const outlived = censored > 0 ? ` It survives the whole ${whole} in ${censored} of ${runs} runs.` : '';
  return `The bot first dies at ${typical(evidence, 'survival')}.${outlived}`;
}

function danger(evidence: Evidence): string {
  const all = grandTotal(evidence, 'damageTaken');
  const worst = highest(evidence.pack.types, (type) => totalOf(evidence, type, 'damageTaken'));
  if (all === 0 || !worst) return 'No enemy ever hurts the bot.';
  const share = percent(totalOf(evidence, worst, 'damageTaken') / all);
  const numbers = percent(totalOf(evidence, worst, 'spawned') / grandTotal(evidence, 'spawned'));
  return `${worst.name} does the most harm: ${share} of the damage taken, from ${numbers} of the spawns.`;
}

function absentees(evidence: Evidence): string[] {
  const names = evidence.pack.types.filter((type) => totalOf(evidence, type, 'spawned') === 0).map(({ name }) => name);
  if (names.length === 0) return [];
  return [`${someOf(names)} never ${names.length > 1 ? 'appear' : 'appears'} in ${clockTime(evidence.duration)}.`];
}

/** What the runs of one pack show, in plain words. A figure is a median, with the 10th to 90th percentile after it. */
export function findingsOf(evidence: Evidence): string[] {
  return [
    survival(evidence),
    ...(hasHorde(evidence.pack) ? hordeFindings(evidence) : []),
    ...(hasResidents(evidence.pack) ? residentFindings(evidence) : []),
    danger(evidence),
    ...absentees(evidence),
  ];
}
