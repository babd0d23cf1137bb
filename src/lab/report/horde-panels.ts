import { type Series, totalOf } from '../findings/variant-results.js';
import { amount, percent } from '../wording.js';
import { type ChartSource, timeChart } from './charts.js';
import type { Panel } from './page.js';

const RATES: [Series, title: string, note: string][] = [
  ['evicted', 'Evictions', 'Enemies removed to make room, a minute.'],
  ['leashed', 'Leash jumps', 'Stragglers brought back or removed, a minute.'],
  ['refused', 'Refused spawns', 'Spawns that found no room, a minute.'],
];

function directorCharts(sources: readonly ChartSource[]): Panel[] {
  const directed = sources.filter(({ pack }) => pack.waves?.director);
  if (directed.length === 0) return [];
  const note = 'How hard the bot has lately been hurt. At 1, the director eases off.';
  return [
    { title: "The director's spending", note: 'Credits a minute.', ...timeChart(directed, 'spent') },
    { title: "The director's intensity", note, ...timeChart(directed, 'intensity'), level: 1 },
  ];
}

export function hordeCharts(sources: readonly ChartSource[]): Panel[] {
  const capacities = new Set(sources.map(({ pack }) => pack.pool.capacity));
  const [capacity] = capacities;
  const near = `Within ${amount(sources[0].near)} of the bot.`;
  const pool = timeChart(sources, 'pool');
  // Draw the capacity only if the pool gets near it. A line far above the data would flatten the chart.
  const isClose = capacities.size === 1 && pool.lines.some(({ values }) => 4 * Math.max(...values) >= capacity);
  return [
    { title: 'Enemies near the player', note: near, wide: true, ...timeChart(sources, 'near') },
    {
      title: 'Pool use',
      note: `The most places in use at once, of ${[...capacities].map(amount).join(' or ')}.`,
      ...pool,
      level: isClose ? capacity : undefined,
    },
    ...RATES.map(([series, title, note]): Panel => ({ title, note, ...timeChart(sources, series) })),
    ...directorCharts(sources),
  ];
}

export function outcomeTable(source: ChartSource): Panel {
  const rows = source.pack.types.flatMap((type) => {
    const spawned = totalOf(source, type, 'spawned');
    const counts = (['killed', 'evicted', 'evictedUnmet', 'evictedNear'] as const).map((count) =>
      totalOf(source, type, count),
    );
    return spawned > 0
      ? [[type.name, amount(spawned / source.runs.length), ...counts.map((count) => percent(count / spawned))]]
      : [];
  });
  return {
    kind: 'table',
    title: 'What becomes of each type',
    note: `Shares of its spawns, over all runs; the rest expire or live on. Near is within ${amount(source.near)}.`,
    wide: true,
    head: ['Type', 'Spawns a run', 'Killed', 'Evicted', 'Evicted, never near', 'Evicted while near'],
    rows,
  };
}
