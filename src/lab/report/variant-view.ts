import { hasHorde, hasResidents, MEASURES, mainMeasures, showRange, showStatistic } from '../study/measures.js';
import type { Variant } from '../study/results.js';
import { amount, firstDeath } from '../wording.js';
import type { ChartSource } from './charts.js';
import { dangerCharts, dangerPanels } from './danger-panels.js';
import { hordeCharts, outcomeTable } from './horde-panels.js';
import type { Panel, View } from './page.js';
import { residentPanels } from './resident-panels.js';

const MAX_LISTED = 200;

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
    { title: 'Danger', panels: [...dangerCharts([source]), ...dangerPanels(source)] },
    { title: 'Runs', panels: [runTable(source)] },
  ];
  return { label, color, findings, key, gates, tiles, sections };
}
