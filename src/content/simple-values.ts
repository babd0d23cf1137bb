/** Reads the values that are neither numbers nor made of other fields. */
import type { SimpleField } from '../sim/pack/field.js';
import { LIMITS } from '../sim/pack/limits.js';
import { isPlain } from '../sim/pack/plain-data.js';
import { isMapping } from './mapping.js';
import { expected, type Report, show } from './problems.js';
import { readNumber } from './units.js';

/** `2001` and `"2001"` are the same. */
export function readText(value: unknown, report: Report): string | null {
  const valid = (typeof value === 'string' && value !== '') || Number.isFinite(value);
  return valid ? `${value}` : report(expected('a name', value));
}

/** The levels that hold a type's `data`: the pack, `enemies` and the type. */
const LEVELS_ABOVE_DATA = 3;

export const CYCLIC = 'is cyclic: it contains itself';
export const TOO_DEEP = `is nested too deeply; the limit is ${LIMITS.nesting}`;

/** Refuses cycles and deep nesting. Instances of classes, such as meshes, are not looked into. */
function checkNesting(root: object, report: Report): void {
  const OPEN = -1;
  const heights = new Map<unknown, number>();
  let fault: string | undefined;
  const heightOf = (value: unknown, above: number): number => {
    if (fault || !isPlain(value)) return 0;
    let height = heights.get(value);
    if (height === OPEN) fault = CYCLIC;
    else if (above + (height ?? 1) > LIMITS.nesting) fault = TOO_DEEP;
    else if (height === undefined) {
      heights.set(value, OPEN);
      height = 1;
      for (const part of Object.values(value)) height = Math.max(height, 1 + heightOf(part, above + 1));
      heights.set(value, height);
    }
    return height ?? 0;
  };
  heightOf(root, LEVELS_ABOVE_DATA);
  if (fault) report(fault);
}

export const SIMPLE_READERS: Readonly<Record<SimpleField['type'], (value: unknown, report: Report) => unknown>> = {
  text: readText,
  id: readText,
  flag: (value, report) => (typeof value === 'boolean' ? value : report(expected('true or false', value))),

  data(value, report) {
    if (value === null) return {};
    if (!isMapping(value)) return report(expected('a mapping of your own fields', value));
    checkNesting(value, report);
    return value;
  },

  plain(value, report) {
    let faulty = false;
    checkNesting(value as object, (message) => {
      faulty = true;
      return report(message);
    });
    return faulty ? null : JSON.parse(JSON.stringify(value) ?? 'null');
  },
  format(value, report) {
    const newer = typeof value === 'number' && value > 1;
    return value === 1 ? 1 : report(expected('format 1', value) + (newer ? '; a newer Mobwright may read it' : ''));
  },

  // `loadPack` takes the list out before the rest is read, so a caller that gets here has no way to read files.
  include: (_, report) =>
    report(
      "needs files: load this pack with loadPack from 'mobwright/node', or define the output of mobwright check --json",
    ),

  // A game that keeps health itself gives `Infinity`, which is kept as text since JSON has no such number.
  playerHp: (value, report) =>
    value === Infinity || value === 'Infinity'
      ? 'Infinity'
      : readNumber({ type: 'amount', positive: true }, value, report),

  gridRow(value, report) {
    // Without quotes, a row that starts with a wall is a YAML comment.
    if (typeof value !== 'string' || value === '') return report(expected('a row of # and . in quotes', value));
    if (value.length > LIMITS.gridSide) return report(`has ${value.length} cells; the limit is ${LIMITS.gridSide}`);
    const stray = value.search(/[^#.~]/);
    if (stray < 0) return value;
    return report(`cell ${stray + 1} is ${show(value[stray])}; use # for a wall, ~ for a gap and . for ground`);
  },
};
