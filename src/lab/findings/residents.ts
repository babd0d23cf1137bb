import { dropRates } from '../study/drops.js';
import { MEASURES, summarise } from '../study/measures.js';
import { amount, counted, percent, someOf } from '../wording.js';
import { grandTotal, highest, showMedian, totalOf, type VariantResults } from './variant-results.js';

const MAX_NAMED = 3;

function killTimes({ pack, runs, duration }: VariantResults): string[] {
  const times = pack.types.flatMap(({ id, name }) => {
    const spread = summarise(MEASURES.timeToKill, runs, duration, id);
    return spread ? [{ name, seconds: spread.median }] : [];
  });
  const [quickest, slowest] = [-1, 1].map((sign) => highest(times, ({ seconds }) => sign * seconds));
  if (!quickest || !slowest) return [];
  const took = (seconds: number): string => (seconds === 0 ? 'one hit' : `${amount(seconds)} s`);
  if (quickest.seconds === slowest.seconds) return [`A kill takes ${took(slowest.seconds)}.`];
  return [
    `A kill takes from ${took(quickest.seconds)} (${quickest.name}) to ${took(slowest.seconds)} (${slowest.name}).`,
  ];
}

function neverKilled(results: VariantResults): string[] {
  const names = results.pack.types
    .filter((type) => totalOf(results, type, 'spawned') > 0 && totalOf(results, type, 'killed') === 0)
    .map(({ name }) => name);
  return names.length > 0 ? [`The bot never kills ${someOf(names, 'or')}.`] : [];
}

function drops({ pack, runs }: VariantResults): string[] {
  const rates = dropRates(pack, runs);
  if (rates.length === 0) return [];
  const findings = rates
    .filter(({ significant }) => significant)
    .slice(0, MAX_NAMED)
    .map(({ type, item, drops, kills, stated }) => {
      const seen = `${percent(drops / kills)} of ${counted(kills, 'kill')}`;
      return `${type.name} drops ${pack.items[item].name} in ${seen}, against a stated ${percent(stated)}: more of a gap than chance explains.`;
    });
  if (findings.length === 0) {
    findings.push(`No drop rate, of ${rates.length} tried, is further from the stated one than chance explains.`);
  }
  const dropped = new Set(rates.filter((rate) => rate.drops > 0).map(({ item }) => item));
  const unseen = [...new Set(rates.map(({ item }) => item))].filter((item) => !dropped.has(item));
  if (unseen.length > 0) {
    findings.push(
      `${someOf(unseen.map((item) => pack.items[item].name))} never dropped in ${counted(runs.length, 'run')}.`,
    );
  }
  return findings;
}

export function residentFindings(results: VariantResults): string[] {
  if (grandTotal(results, 'killed') === 0) return ['The bot kills nothing, and so earns nothing.'];
  return [
    `The bot earns ${showMedian(results, 'xpPerHour')} XP and ${showMedian(results, 'itemsPerHour')} items an hour.`,
    ...killTimes(results),
    ...neverKilled(results),
    ...drops(results),
  ];
}
