import type { Run } from '../lab/index.js';

const COUNTS = ['spawned', 'killed', 'evicted', 'leashed', 'refused', 'peakAlive', 'deaths', 'xp'] as const;
const HEADINGS = ['seed', ...COUNTS.map((name) => (name === 'peakAlive' ? 'peak' : name)), 'first death', 'hash'];

/** Minutes and seconds, as 9:05. */
function clockTime(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

function table(rows: string[][]): string[] {
  const widths = HEADINGS.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows.map((row) => row.map((cell, column) => cell.padStart(widths[column])).join('  '));
}

/** Runs as a table for people: a row each, and their mean. */
export function summarise({
  pack,
  bot,
  duration,
  runs,
}: {
  pack: string;
  bot: string;
  duration: number;
  runs: Run[];
}): string {
  const rows = runs.map((run) => [
    String(run.seed),
    ...COUNTS.map((name) => String(Math.round(run[name]))),
    run.survival === null ? 'never' : clockTime(run.survival),
    run.hash,
  ]);
  if (runs.length > 1) {
    const means = COUNTS.map((name) => runs.reduce((sum, run) => sum + run[name], 0) / runs.length);
    rows.push(['mean', ...means.map((mean) => mean.toFixed(1))]);
  }
  return [`${pack}: ${clockTime(duration)} played by the ${bot} bot`, '', ...table([HEADINGS, ...rows])].join('\n');
}
