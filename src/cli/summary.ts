import { labelOf, showChange, showInterval, showMeans } from '../lab/findings/comparison.js';
import type { Gate, Run, Study, Variant } from '../lab/index.js';
import { withoutDetail } from '../lab/simulate.js';
import { MEASURES, mainMeasures, showStatistic } from '../lab/study/measures.js';
import { clockTime, counted, firstDeath } from '../lab/wording.js';
import { printable } from './diagnostics.js';

const COUNTS = ['spawned', 'killed', 'evicted', 'leashed', 'refused', 'peakAlive', 'deaths', 'xp'] as const;
const HEADINGS = ['seed', ...COUNTS.map((name) => (name === 'peakAlive' ? 'peak' : name)), 'first death', 'hash'];

/** Formats a table with right-aligned columns. With `names`, the first column is aligned to the left. */
function table(rows: string[][], names = false): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    names && column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  '));
}

function runTable(runs: Run[]): string[] {
  const rows = runs.map((run) => [
    String(run.seed),
    ...COUNTS.map((name) => String(Math.round(run[name]))),
    firstDeath(run.survival),
    run.hash,
  ]);
  if (runs.length > 1) {
    const means = COUNTS.map((name) => runs.reduce((sum, run) => sum + run[name], 0) / runs.length);
    rows.push(['mean', ...means.map((mean) => mean.toFixed(1))]);
  }
  return table([HEADINGS, ...rows]);
}

function medianTable(variants: Variant[]): string[] {
  const names = mainMeasures(variants.map(({ pack }) => pack));
  const rows = variants.map(({ label, summary }) => [
    label,
    ...names.map((name) => (summary[name] ? showStatistic(MEASURES[name], summary[name], 'median') : 'none')),
  ]);
  return table([['medians', ...names], ...rows], true);
}

function differenceTable(baseline: Variant, variant: Variant, duration: number): string[] {
  const rows = variant.differences.map((difference) => [
    labelOf(difference, [baseline, variant], duration),
    showMeans(difference),
    showChange(difference, difference.difference),
    showInterval(difference),
    difference.verdict,
  ]);
  const head = ['', 'means', 'difference', '95% interval', 'verdict'];
  return [`${variant.label}, against ${baseline.label}:`, ...table([head, ...rows], true)];
}

function gateLines({ variants }: Study, wanted: (gate: Gate) => boolean): string[] {
  return variants.flatMap(({ label, gates }) =>
    gates.filter(wanted).map(({ outcome, expression, message }) => {
      return printable(`${outcome}: ${expression}${variants.length > 1 ? ` for ${label}` : ''}: ${message}`);
    }),
  );
}

export const failedGates = (study: Study): string[] => gateLines(study, ({ outcome }) => outcome !== 'passed');

/** Formats a study as text: its tables, its findings, and the gates that passed. */
export function summarise(study: Study): string {
  const { variants, bot, duration } = study;
  const [first, ...others] = variants;
  const { name } = (variants.at(-1) as Variant).pack;
  const played = `${clockTime(duration)} played by the ${bot} bot`;
  const bullets = (findings: string[]): string[] => findings.map((finding) => `- ${finding}`);
  const blocks =
    others.length === 0
      ? [
          [`${name}${first.label === name ? '' : ` with ${first.label}`}: ${played}`],
          runTable(first.runs),
          bullets(first.findings),
        ]
      : [
          [`${name}: ${played}, ${counted(first.runs.length, 'run')} each`],
          medianTable(variants),
          ...others.map((variant) => differenceTable(first, variant, duration)),
          bullets(study.findings),
        ];
  return [...blocks, gateLines(study, ({ outcome }) => outcome === 'passed')]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

/**
 * Formats a study for JSON output. The top level describes the named pack (or a sweep's first setting), and
 * `comparison` has every variant.
 */
export function asDocument({ variants, bot, duration, near, findings, passed }: Study, against: boolean): object {
  const entries = variants.map(({ pack, runs, ...rest }) => ({
    pack: pack.name,
    ...rest,
    runs: runs.map(withoutDetail),
  }));
  const { pack, runs, summary, findings: own, gates } = entries[against ? 1 : 0];
  const comparison = variants.length > 1 ? { findings, variants: entries } : undefined;
  return { pack, bot, duration, near, runs, summary, findings: own, gates, passed, comparison };
}
