// Results as Markdown, which reads as well in a terminal.
import { titleOf } from '../peers/index.js';
import { SCENES } from '../scenes/index.js';

/** @import { Check, Entry, Measured } from '../types.js' */

/**
 * @param {string[]} head
 * @param {string[][]} rows
 */
export function table(head, rows) {
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  /** @param {string[]} cells */
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** @param {number} value */
export const whole = (value) => (Number.isNaN(value) ? '' : Math.round(value).toLocaleString('en'));
/** @param {number} value */
export const rounded = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** @param {Measured[]} entries */
export const heatTable = (entries) =>
  table(
    ['Scene', 'Enemies', 'Engine', 'ns an enemy', 'Median, ms', '99th, ms', 'Bytes an enemy', 'Overlap', 'Turns'],
    entries.map((entry) => [
      SCENES[entry.scene].title,
      whole(entry.count),
      titleOf(entry.engine),
      rounded(entry.nanoseconds),
      rounded(entry.medianStep),
      rounded(entry.slowStep),
      whole(entry.bytes),
      Number.isNaN(entry.overlap) ? '' : entry.overlap.toFixed(2),
      `${entry.turns.length}`,
    ]),
  );

/**
 * One line for each group of engines that sat out from the same size on, for the same reason.
 * @param {(Entry & { reason: string })[]} skipped
 */
export function skipNotes(skipped) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  const firsts = skipped.filter((entry) => entry === skipped.find(({ engine }) => engine === entry.engine));
  for (const { engine, count, reason } of firsts) {
    const note = `Skipped from ${whole(count)} enemies on, as ${reason}`;
    groups.set(note, [...(groups.get(note) ?? []), titleOf(engine)]);
  }
  return [...groups].map(([note, titles]) => `${note}: ${titles.join('; ')}.`);
}

/**
 * The checks that ran.
 * @param {Check[]} checks
 * @param {Check[]} [others] The same checks of another build.
 */
export const targetTable = (checks, others) =>
  table(
    ['Measure', 'Target', 'Result', 'Verdict', ...(others ? ['The other build'] : [])],
    checks.flatMap(({ measure, target, result, verdict }, index) =>
      verdict === 'not run' ? [] : [[measure, target, result, verdict, ...(others ? [others[index].result] : [])]],
    ),
  );
