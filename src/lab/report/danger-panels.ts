import type { HitCause } from '../../index.js';
import { killerName } from '../findings/danger.js';
import { type Count, totalOf } from '../findings/variant-results.js';
import type { DetailedRun } from '../run/results.js';
import { getOwn } from '../study/measures.js';
import { spreadOf } from '../study/statistics.js';
import { amount, clockTime, percent } from '../wording.js';
import { type Bar, barChart, type ChartSource, survivalChart, timeChart } from './charts.js';
import type { GaugesPanel, Panel } from './page.js';
import { longestFirst } from './resident-panels.js';

const CAUSES: Record<HitCause, string> = {
  contact: 'Contact',
  melee: 'Swings',
  shot: 'Shots',
  shockwave: 'Shockwaves',
  skill: 'Direct hits',
  area: 'Areas',
  status: 'Statuses',
  reflect: 'Reflected',
};
const MAX_LISTED = 200;

const anyDeath = ({ runs }: ChartSource): boolean => runs.some(({ deaths }) => deaths > 0);

export function dangerCharts(sources: readonly ChartSource[]): Panel[] {
  const chart = survivalChart(sources);
  const band = chart.lines[0].band ? ', with its 95% interval' : '';
  const note = 'Taken a minute. A dead bot is revived on the spot.';
  const panels: Panel[] = [
    { title: 'Survival', note: `The share of runs with no death yet${band}.`, ...chart },
    { title: 'Damage over time', note, ...timeChart(sources, 'damageTaken') },
  ];
  if (!sources.some(anyDeath)) return panels;
  return [...panels, { title: 'Deaths over time', note: "The bot's, so far.", ...timeChart(sources, 'deaths') }];
}

const barsOf = (bars: Bar[]): GaugesPanel => barChart(longestFirst(bars.filter(({ spread }) => spread?.max)));

function byType({ pack, runs }: ChartSource, count: Count): GaugesPanel {
  const spreadFor = (id: string): Bar['spread'] => spreadOf(runs.map(({ types }) => getOwn(types, id)?.[count] ?? 0));
  return barsOf(pack.types.map(({ id, name }) => ({ label: name, spread: spreadFor(id) })));
}

/** A bar for each key that any run has in one of its tables. */
function byKey(
  { runs }: ChartSource,
  tableOf: (run: DetailedRun) => Partial<Record<string, number>>,
  labels: Record<string, string> = {},
): GaugesPanel {
  const tables = runs.map(tableOf);
  const spreadFor = (key: string): Bar['spread'] => spreadOf(tables.map((table) => getOwn(table, key) ?? 0));
  const keys = [...new Set(tables.flatMap(Object.keys))];
  return barsOf(keys.map((key) => ({ label: getOwn(labels, key) ?? key, spread: spreadFor(key) })));
}

/** Deaths are too few for medians, so these are totals. */
function deathsByType(source: ChartSource): Panel {
  const { pack, runs } = source;
  const all = runs.reduce((total, { deaths }) => total + deaths, 0);
  const gauges = pack.types
    .map((type) => ({ type, deaths: totalOf(source, type, 'deaths') }))
    .filter(({ deaths }) => deaths > 0)
    .sort((a, b) => b.deaths - a.deaths)
    .map(({ type, deaths }) => {
      const firsts = runs.filter(({ deathLog }) => deathLog[0]?.killer === type.id).length;
      const detail = `first in ${firsts} of ${runs.length}`;
      return { label: type.name, detail, text: amount(deaths), subtext: percent(deaths / all), value: deaths / all };
    });
  return { kind: 'gauges', title: 'Deaths by type', note: 'Who dealt the last blow, in all runs together.', gauges };
}

function deathTable({ pack, runs }: ChartSource): Panel {
  const all = runs.flatMap(({ seed, deathLog }) => deathLog.map((death, at) => ({ seed, death, number: at + 1 })));
  // If they cannot all be listed, every run's first death comes before any run's second.
  const listed = new Set(all.toSorted((a, b) => a.number - b.number).slice(0, MAX_LISTED));
  const rows = all
    .filter((entry) => listed.has(entry))
    .map(({ seed, number, death }) => [
      `${seed}`,
      `${number}`,
      clockTime(death.time),
      killerName(pack, death),
      death.skill ?? '',
    ]);
  const note = all.length > MAX_LISTED ? `The earliest of each run, ${MAX_LISTED} in all.` : '';
  return {
    kind: 'table',
    title: 'Each death',
    note,
    wide: true,
    head: ['Seed', 'Death', 'Time', 'Killer', 'Skill'],
    rows,
  };
}

export function dangerPanels(source: ChartSource): Panel[] {
  const shown = (wanted: boolean, ...panels: Panel[]): Panel[] => (wanted ? panels : []);
  return [
    ...shown(anyDeath(source), deathsByType(source), {
      title: 'Damage up to the first death',
      note: 'Taken in the one life that a player would have.',
      ...byType(source, 'firstLifeDamage'),
    }),
    { title: 'Damage by type', note: 'Taken in a whole run.', ...byType(source, 'damageTaken') },
    { title: 'Damage by cause', note: 'Taken in a run.', ...byKey(source, (run) => run.damageByCause, CAUSES) },
    { title: 'Damage by skill', note: 'Taken in a run.', ...byKey(source, (run) => run.damageBySkill) },
    { title: "The bot's damage by skill", note: 'Dealt in a run.', ...byKey(source, (run) => run.dealtBySkill) },
    ...shown(
      source.runs.some((run) => run.misses > 0),
      {
        title: 'Misses by type',
        note: 'Swings in a run that missed the bot, or that it dodged.',
        ...byType(source, 'misses'),
      },
    ),
    ...shown(anyDeath(source), deathTable(source)),
  ];
}
