import type { HitCause } from '../../index.js';
import {
  hasHorde,
  hasResidents,
  MEASURES,
  type Measure,
  mainMeasures,
  showRange,
  showStatistic,
  summarise,
} from '../study/measures.js';
import type { Variant } from '../study/results.js';
import { spreadOf } from '../study/statistics.js';
import { amount, firstDeath } from '../wording.js';
import { barChart, type ChartSource, survivalChart, timeChart } from './charts.js';
import { hordeCharts, outcomeTable } from './horde-panels.js';
import type { Panel, View } from './page.js';
import { longestFirst, residentPanels } from './resident-panels.js';

const CAUSES: Record<HitCause, string> = {
  contact: 'Contact',
  melee: 'Swings',
  shot: 'Shots',
  shockwave: 'Shockwaves',
};
const MAX_LISTED = 200;

export function dangerCharts(sources: readonly ChartSource[]): Panel[] {
  const chart = survivalChart(sources);
  const band = chart.lines[0].band ? ', with its 95% interval' : '';
  return [
    { title: 'Survival', note: `The share of runs with no death yet${band}.`, ...chart },
    {
      title: 'Damage over time',
      note: 'Taken a minute. A dead bot is revived on the spot.',
      ...timeChart(sources, 'damageTaken'),
    },
  ];
}

function damagePanels({ pack, runs, duration }: ChartSource): Panel[] {
  const byType = (measure: Measure) =>
    pack.types.map(({ id, name }) => ({ label: name, spread: summarise(measure, runs, duration, id) }));
  const byCause = Object.entries(CAUSES).map(([cause, label]) => ({
    label,
    spread: spreadOf(runs.map(({ damageByCause }) => damageByCause[cause as HitCause])),
  }));
  const [types, causes, misses] = [byType(MEASURES.damageTaken), byCause, byType(MEASURES.misses)].map((bars) =>
    barChart(longestFirst(bars.filter(({ spread }) => spread?.max))),
  );
  return [
    { title: 'Damage by type', note: 'Taken in a run. A touch by several at once counts for the oldest.', ...types },
    { title: 'Damage by cause', note: 'Taken in a run.', ...causes },
    ...(runs.some((run) => run.misses > 0)
      ? [{ title: 'Misses by type', note: 'Swings in a run that missed the bot, or that it dodged.', ...misses }]
      : []),
  ];
}

function runTable({ runs }: ChartSource): Panel {
  const rows = runs
    .slice(0, MAX_LISTED)
    .map((run) => [
      String(run.seed),
      firstDeath(run.survival),
      ...[run.deaths, run.damageTaken, run.spawned, run.killed, run.xp].map(amount),
      run.hash,
    ]);
  const head = ['Seed', 'First death', 'Deaths', 'Damage', 'Spawns', 'Kills', 'XP', 'Hash'];
  const note = `${runs.length > MAX_LISTED ? `The first ${MAX_LISTED}. ` : ''}To watch one, record it with --seed N --record FILE.`;
  return { kind: 'table', title: 'Each run', note, wide: true, head, rows };
}

export function variantView({ findings, gates }: Variant, source: ChartSource): View {
  const { label, color, pack, runs, summary } = source;
  const tiles = mainMeasures([pack]).flatMap((name) => {
    const [measure, spread] = [MEASURES[name], summary[name]];
    return spread
      ? [{ label: measure.label, value: showStatistic(measure, spread, 'median'), range: showRange(measure, spread) }]
      : [];
  });
  const key =
    runs.length > 1
      ? `Figures, lines and bars are medians of ${runs.length} runs. Ranges and bands hold the middle 80% of runs. Shares are of all runs together.`
      : 'This is a single run, so it shows no spread. Ask for more with --runs.';
  const sections = [
    ...(hasHorde(pack) ? [{ title: 'The horde', panels: [...hordeCharts([source]), outcomeTable(source)] }] : []),
    ...(hasResidents(pack) ? [{ title: 'The hunt', panels: residentPanels(source) }] : []),
    { title: 'Danger', panels: [...dangerCharts([source]), ...damagePanels(source)] },
    { title: 'Runs', panels: [runTable(source)] },
  ];
  return { label, color, findings, key, gates, tiles, sections };
}
