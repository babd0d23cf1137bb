import { LIMITS } from '../../sim/pack/limits.js';
import { isPlain } from '../../sim/pack/plain-data.js';
import type { Data } from '../../sim/pack/values.js';
import { diagnose } from '../nearest-name.js';
import { expected, show } from '../problems.js';
import { type Field, field, isMapping, type Report, readValue, type Written } from './nodes.js';

type Limits = Pick<Written, 'minimum' | 'maximum'> & { exclusiveMinimum?: 0; type?: 'integer' };

export const writtenAs = (schema: Field<unknown>): Written => schema._zod.toJSONSchema?.() as Written;

/** A finite number within limits. */
export function number(limits: Limits): Field<number> {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, type } = limits;
  const what = type ? 'a whole number' : 'a number';
  return field({ type: 'number', ...limits }, (value, report) => {
    if (typeof value !== 'number' || !Number.isFinite(value) || (type && !Number.isInteger(value))) {
      const quoted = typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value);
      return report(expected(what, value) + (quoted ? '; remove the quotes' : ''));
    }
    if (value <= exclusiveMinimum) return report(`must be more than 0, got ${value}`);
    if (value < minimum) return report(`must be at least ${minimum}, got ${value}`);
    if (value > maximum) return report(`must be at most ${maximum}, got ${value}`);
    // JSON has no negative zero.
    return value + 0;
  });
}

export const whole = (minimum: number, maximum: number): Field<number> => number({ type: 'integer', minimum, maximum });
export const amount = number({ minimum: 0 });
export const positive = number({ exclusiveMinimum: 0 });
export const count = whole(0, LIMITS.enemies);
export const coordinate = number({ minimum: -LIMITS.coordinate, maximum: LIMITS.coordinate });
/** A distance, or a speed in distance a second. */
export const length = number({ minimum: 0, maximum: LIMITS.coordinate });
export const size = number({ exclusiveMinimum: 0, maximum: LIMITS.coordinate });

/** For each suffix, a power of ten and then a factor. Shifting the decimal point as text keeps `0.7%` exactly 0.007. */
type Suffixes = Record<string, readonly [exponent: number, factor: number]>;

/** A number, or text that ends in a unit. */
function measure(what: string, suffixes: Suffixes, plain: Field<number>): Field<number> {
  const pattern = `^\\s*([-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+))\\s*(${Object.keys(suffixes).join('|')})\\s*$`;
  const matcher = new RegExp(pattern, 'i');
  return field({ anyOf: [writtenAs(plain), { type: 'string', pattern }] }, (value, report) => {
    if (typeof value === 'number') return readValue(plain, value, report);
    const match = typeof value === 'string' && matcher.exec(value);
    if (!match) return report(expected(what, value));
    const [exponent, factor] = suffixes[match[2].toLowerCase()];
    return readValue(plain, Number(`${match[1]}e${exponent}`) * factor, report);
  });
}

const TIME = 'a duration such as 1.5 (seconds), 500ms, 10s, 2m or 1h';
const TIME_UNITS: Suffixes = { ms: [-3, 1], s: [0, 1], sec: [0, 1], m: [0, 60], min: [0, 60], h: [0, 3600] };
export const duration = measure(TIME, TIME_UNITS, amount);
/** A duration that cannot be 0. */
export const period = measure(TIME, TIME_UNITS, positive);

/** A weight or multiplier. */
export const factor = measure('a number such as 1.5 or 150%', { '%': [-2, 1] }, amount);

const SHARE = 'a share from 0 to 1, or from 0% to 100%';
const anyShare = measure(SHARE, { '%': [-2, 1] }, number({}));
export const share = field<number>(
  { anyOf: [{ type: 'number', minimum: 0, maximum: 1 }, ...(writtenAs(anyShare).anyOf ?? []).slice(1)] },
  (value, report) => {
    const part = readValue(anyShare, value, report);
    if (part === null || (part >= 0 && part <= 1)) return part;
    const percent = part === value && part > 1 && part <= 100;
    return report(expected(SHARE, value) + (percent ? `; did you mean ${part}%?` : ''));
  },
);

/** An id or a name. `2001` and `"2001"` are the same. */
export const text = field<string>({ type: ['string', 'number'], minLength: 1 } as Written, (value, report) =>
  (typeof value === 'string' && value !== '') || Number.isFinite(value)
    ? `${value}`
    : report(expected('a name', value)),
);

export const flag = field<boolean>({ type: 'boolean' }, (value, report) =>
  typeof value === 'boolean' ? value : report(expected('true or false', value)),
);

export function choice<const Name extends string>(...names: Name[]): Field<Name> {
  return field({ enum: names }, (value, report) => {
    if (typeof value !== 'string') return report(expected(`one of ${names.map(show).join(', ')}`, value));
    return names.includes(value as Name) ? (value as Name) : report(diagnose('value', value, names).message);
  });
}

export function pair(what: string, part: Field<number>): Field<[number, number]> {
  return field({ type: 'array', items: writtenAs(part), minItems: 2, maxItems: 2 }, (value, report) => {
    if (!Array.isArray(value) || value.length !== 2) return report(expected(what, value));
    const [first, second] = [0, 1].map((index) => readValue(part, value[index], report, [index]));
    return first === null || second === null ? null : [first, second];
  });
}

/** `[lowest, highest]`, or one value. */
export function range(end: Field<number>): Field<number | [number, number]> {
  const both = pair('one value or [lowest, highest]', end);
  return field({ anyOf: [writtenAs(end), writtenAs(both)] }, (value, report) => {
    if (!Array.isArray(value)) return readValue(end, value, report);
    const ends = readValue(both, value, report) as [number, number] | null;
    return ends && ends[0] > ends[1] ? report(`the lowest comes first: write [${value[1]}, ${value[0]}]`) : ends;
  });
}

/** The levels that hold a type's `data`: the pack, `enemies` and the type. */
const LEVELS_ABOVE_DATA = 3;

/** Refuses cycles and deep nesting. Instances of classes, such as meshes, are not looked into. */
function checkNesting(root: object, report: Report): void {
  const OPEN = -1;
  const heights = new Map<unknown, number>();
  let fault: string | undefined;
  const heightOf = (value: unknown, above: number): number => {
    if (fault || !isPlain(value)) return 0;
    let height = heights.get(value);
    if (height === OPEN) fault = 'is cyclic: it contains itself';
    else if (above + (height ?? 1) > LIMITS.nesting) fault = `is nested too deeply; the limit is ${LIMITS.nesting}`;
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

/** The user's own mapping, passed on as it is. */
export const data = field<Data>({ type: 'object' }, (value, report) => {
  if (value === null) return {};
  if (!isMapping(value)) return report(expected('a mapping of your own fields', value));
  checkNesting(value, report);
  return value;
});
