/** Reads a number in its unit: checks its limits, and converts text such as `500ms` or `70%`. */
import type { NumberField, Unit } from '../sim/pack/field.js';
import { LIMITS } from '../sim/pack/limits.js';
import { expected, type Report } from './problems.js';

/** For each suffix, a power of ten and then a factor. Shifting the decimal point as text keeps `0.7%` exactly 0.007. */
type Suffixes = Readonly<Record<string, readonly [exponent: number, factor: number]>>;

interface UnitRule {
  readonly min?: number;
  readonly max?: number;
  readonly whole?: true;
  /** If the unit may be written as text: what messages call it, and the suffixes that it takes. */
  readonly text?: { readonly what: string; readonly suffixes: Suffixes };
}

const PERCENT: Suffixes = { '%': [-2, 1] };
const SECONDS: Suffixes = { ms: [-3, 1], s: [0, 1], sec: [0, 1], m: [0, 60], min: [0, 60], h: [0, 3600] };
const SHARE = 'a share from 0 to 1, or from 0% to 100%';

export const UNITS: Readonly<Record<Unit, UnitRule>> = {
  number: {},
  angle: {},
  amount: { min: 0 },
  coordinate: { min: -LIMITS.coordinate, max: LIMITS.coordinate },
  length: { min: 0, max: LIMITS.coordinate },
  speed: { min: 0, max: LIMITS.coordinate },
  count: { min: 0, max: LIMITS.enemies, whole: true },
  whole: { min: 0, max: Number.MAX_SAFE_INTEGER, whole: true },
  duration: { min: 0, text: { what: 'a duration such as 1.5 (seconds), 500ms, 10s, 2m or 1h', suffixes: SECONDS } },
  factor: { min: 0, text: { what: 'a number such as 1.5 or 150%', suffixes: PERCENT } },
  share: { min: 0, max: 1, text: { what: SHARE, suffixes: PERCENT } },
};

/** The pattern of a number that is followed by a suffix. */
export const suffixed = (suffix: string): string => `^\\s*([-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+))\\s*(${suffix})\\s*$`;

const ANY_SUFFIX = /* @__PURE__ */ new RegExp(/* @__PURE__ */ suffixed('[a-z%]+'), 'i');

function parseSuffixed(written: unknown, suffixes: Suffixes): number | undefined {
  const match = typeof written === 'string' && ANY_SUFFIX.exec(written);
  if (!match || !Object.hasOwn(suffixes, match[2].toLowerCase())) return undefined;
  const [exponent, factor] = suffixes[match[2].toLowerCase()];
  return Number(`${match[1]}e${exponent}`) * factor;
}

/** Reads one number, which may be one end of a range. */
export function readNumber(field: NumberField, written: unknown, report: Report): number | null {
  const unit = UNITS[field.type];
  const { min = unit.min ?? -Infinity, max = unit.max ?? Infinity } = field;
  let value = written;
  if (unit.text && typeof written !== 'number') {
    value = parseSuffixed(written, unit.text.suffixes);
    if (value === undefined) return report(expected(unit.text.what, written));
  }
  if (typeof value !== 'number' || !Number.isFinite(value) || (unit.whole && !Number.isInteger(value))) {
    const quoted = typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value);
    return report(expected(unit.whole ? 'a whole number' : 'a number', value) + (quoted ? '; remove the quotes' : ''));
  }
  if (field.type === 'share' && (value < 0 || value > 1)) {
    const percent = value === written && value > 1 && value <= 100;
    return report(expected(SHARE, written) + (percent ? `; did you mean ${value}%?` : ''));
  }
  if (field.positive && value <= 0) return report(`must be more than 0, got ${value}`);
  if (value < min) return report(`must be at least ${min}, got ${value}`);
  if (value > max) return report(`must be at most ${max}, got ${value}`);
  // Adding 0 turns a negative zero, which JSON cannot hold, into 0.
  return value + 0;
}
