import { DeathMap, squareSizeOf } from '../run/death-map.js';
import { dropRates } from '../study/drops.js';
import { MEASURES, summarise } from '../study/measures.js';
import { amount, counted, percent } from '../wording.js';
import { type Bar, barChart, type ChartSource, timeChart } from './charts.js';
import type { Gauge, MapPanel, Panel } from './page.js';

/** The most spawn points that are drawn. More would hide the map. */
const MAX_HOMES = 2000;

export const longestFirst = (bars: Bar[]): Bar[] =>
  bars.sort(
    (a, b) => (b.spread?.median ?? 0) - (a.spread?.median ?? 0) || (b.spread?.mean ?? 0) - (a.spread?.mean ?? 0),
  );

export function xpChart(sources: readonly ChartSource[]): Panel {
  return { title: 'XP over time', note: 'Earned so far.', ...timeChart(sources, 'xp') };
}

function dropGauges({ pack, runs }: ChartSource): Gauge[] {
  return dropRates(pack, runs).map(({ type, item, kills, drops, stated, interval, significant }) => {
    const scale = Math.min(1, Math.max(2 * stated, interval[1]));
    return {
      label: pack.items[item].name,
      detail: `${type.name}, ${counted(kills, 'kill')}`,
      text: percent(drops / kills),
      subtext: `stated ${percent(stated)}`,
      value: drops / kills / scale,
      range: [interval[0] / scale, interval[1] / scale],
      mark: stated / scale,
      tone: significant ? 'strong' : undefined,
    };
  });
}

function deathMap({ pack, runs }: ChartSource): MapPanel {
  const [enemies, bot] = (['enemies', 'bot'] as const).map((whose) => {
    const map = new DeathMap(pack);
    for (const run of runs) for (const [x, y, count] of run.deathPlaces[whose]) map.add({ x, y }, count);
    return map.places;
  });
  const names = new Map(pack.types.map(({ id, name }) => [id, name]));
  const homes = pack.spawns.slice(0, MAX_HOMES).map(({ x, y, enemy }) => ({ x, y, label: names.get(enemy) ?? enemy }));
  return { kind: 'map', grid: pack.grid, square: squareSizeOf(pack), homes, enemies, bot };
}

export function residentPanels(source: ChartSource): Panel[] {
  const { pack, runs, duration } = source;
  const killTimes = pack.types.map(({ id, name }) => ({
    label: name,
    spread: summarise(MEASURES.timeToKill, runs, duration, id),
  }));
  const items = Object.values(pack.items).flatMap(({ id, name }): Bar[] => {
    const spread = summarise(MEASURES.itemsPerHour, runs, duration, id);
    // The median of a rare drop is 0, which says nothing of its rate.
    return spread?.max ? [{ label: name, detail: `mean ${amount(spread.mean)}`, spread }] : [];
  });
  return [
    {
      title: 'Time to kill',
      note: "From the bot's first hit to the kill: each run's median.",
      ...barChart(longestFirst(killTimes), MEASURES.timeToKill),
    },
    xpChart([source]),
    { title: 'Items an hour', note: 'Items that never dropped are left out.', ...barChart(longestFirst(items)) },
    { title: 'Map of deaths', note: 'All runs together. The y axis points down.', ...deathMap(source) },
    {
      kind: 'gauges',
      title: 'Drop rates, observed against stated',
      note: 'The share of kills that dropped it, over all runs, with its 95% interval. The tick is the stated chance: one interval in twenty misses it by luck.',
      wide: true,
      gauges: dropGauges(source),
    },
  ];
}
