import { dropRates } from '../study/drops.js';
import { MEASURES, summarise } from '../study/measures.js';
import { amount, counted, percent, someOf } from '../wording.js';
import { type Evidence, grandTotal, highest, totalOf, typical } from './evidence.js';

const MOST_NAMED = 3;

function killTimes({ pack, runs, duration }: Evidence): string[] {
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

function spared(evidence: Evidence): string[] {
  const names = evidence.pack.types
    .filter((type) => totalOf(evidence, type, 'spawned') > 0 && totalOf(evidence, type, 'killed') === 0)
    .map(({ name }) => name);
  return names.length > 0 ? [`The bot never kills ${someOf(names, 'or')}.`] : [];
}

function drops({ pack, runs }: Evidence): string[] {
  const rates = dropRates(pack, runs);
  if (rates.length === 0) return [];
  const findings = rates
    .filter(({ astray }) => astray)
    .slice(0, MOST_NAMED)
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

export function residentFindings(evidence: Evidence): string[] {
  if (grandTotal(evidence, 'killed') === 0) return ['The bot kills nothing, and so earns nothing.'];
  return [
    `The bot earns ${typical(evidence, 'xpPerHour')} XP and ${typical(evidence, 'itemsPerHour')} items an hour.`,
    ...killTimes(evidence),
    ...spared(evidence),
    ...drops(evidence),
  ];
}
