// Results as Markdown, which reads as well in a terminal.
import { ENGINES } from '../peers/index.js';
import { SCENES } from '../scenes/index.js';

export function table(head, rows) {
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export const whole = (value) => (Number.isNaN(value) ? '' : Math.round(value).toLocaleString('en'));
export const rounded = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const heatTable = (entries) =>
  table(
    ['Scene', 'Enemies', 'Engine', 'ns an enemy', 'Median step, ms', '99th, ms', 'Bytes an enemy', 'Overlap', 'Turns'],
    entries.map((entry) => [
      SCENES[entry.scene].title,
      whole(entry.count),
      ENGINES[entry.engine].title,
      rounded(entry.nanoseconds),
      rounded(entry.medianStep),
      rounded(entry.slowStep),
      whole(entry.bytes),
      Number.isNaN(entry.overlap) ? '' : entry.overlap.toFixed(2),
      `${entry.turns.length}`,
    ]),
  );

/** One line for each group of engines that sat out from the same size on, for the same reason. */
export function skipNotes(skipped) {
  const groups = new Map();
  for (const engine of new Set(skipped.map((entry) => entry.engine))) {
    const { count, reason } = skipped.find((entry) => entry.engine === engine);
    const note = `Skipped from ${whole(count)} enemies on, as ${reason}`;
    groups.set(note, [...(groups.get(note) ?? []), ENGINES[engine].title]);
  }
  return [...groups].map(([note, titles]) => `${note}: ${titles.join('; ')}.`);
}

export const targetTable = (checks) =>
  table(
    ['Measure', 'Target', 'Result', 'Verdict'],
    checks.map(({ measure, target, result, verdict }) => [measure, target, result, verdict]),
  );
