import { isMapping } from '../content/mapping.js';
import { expected, type PackError, type Path, show } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { errorAt, type Place } from './errors.js';

/** A name is copied to each object that inherits it, so a long one could turn a small file into a huge pack. */
const MAX_NAME_LENGTH = 1000;
const NUMERAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

/** XML holds every number as text. Anything that is not a number gives `NaN`. */
export function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && NUMERAL.test(value) ? Number(value) : Number.NaN;
}

/**
 * An object in a Tiled, LDtk or rAthena file. Each getter checks its value, and throws an error with the line and
 * column if it is wrong.
 */
export class Entry {
  constructor(
    private readonly fields: Readonly<Record<string, unknown>>,
    private readonly placeOf: (path: Path) => Place,
    private readonly path: Path = [],
  ) {}

  get keys(): string[] {
    return Object.keys(this.fields);
  }

  place(...keys: Path): Place {
    return this.placeOf([...this.path, ...keys]);
  }

  /** An error about the entry, or about one of its fields. */
  error(message: string, ...keys: Path): PackError {
    return errorAt(this.place(...keys), message, `${keys[0] ?? ''}`);
  }

  /** Returns the value unchecked. `null` counts as absent. */
  raw(key: string): unknown {
    return Object.hasOwn(this.fields, key) ? (this.fields[key] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  /** Without a fallback, the field is required. */
  number(key: string, fallback?: number): number {
    const value = this.raw(key) ?? fallback;
    const number = numberOf(value);
    if (Number.isNaN(number)) throw this.error(expected('a number such as 12.5', value), key);
    if (Math.abs(number) > LIMITS.coordinate) throw this.error(`is too large; the limit is ${LIMITS.coordinate}`, key);
    return number;
  }

  whole(key: string, least: number, fallback?: number): number {
    const value = this.raw(key) ?? fallback;
    const number = numberOf(value);
    if (Number.isInteger(number) && number >= least) return this.number(key, fallback);
    throw this.error(expected(least > -Infinity ? `a whole number from ${least} up` : 'a whole number', value), key);
  }

  name(key: string, fallback?: string): string {
    const value = this.raw(key) ?? fallback;
    if (typeof value !== 'string' && typeof value !== 'number') throw this.error(expected('a name', value), key);
    if (`${value}`.length > MAX_NAME_LENGTH)
      throw this.error(`is too long; the limit is ${MAX_NAME_LENGTH} characters`, key);
    return `${value}`;
  }

  choice<const Name extends string>(key: string, names: readonly Name[]): Name {
    const value = this.raw(key);
    if (names.includes(value as Name)) return value as Name;
    throw this.error(expected(`one of ${names.join(', ')}`, value), key);
  }

  pair(key: string): [number, number] {
    const value = this.raw(key);
    const usable = (part: unknown): boolean => typeof part === 'number' && Math.abs(part) <= LIMITS.coordinate;
    if (!Array.isArray(value) || value.length !== 2) throw this.error(expected('two numbers', value), key);
    const invalidAt = value.findIndex((part) => !usable(part));
    if (invalidAt >= 0) throw this.error(`expected a coordinate, got ${show(value[invalidAt])}`, key, invalidAt);
    return [value[0], value[1]];
  }

  child(key: string): Entry | undefined {
    return this.has(key) ? this.inner(this.raw(key), key) : undefined;
  }

  /** Returns the objects in a list. A missing list counts as empty, and `null` items are skipped. */
  list(key: string): Entry[] {
    const items = this.raw(key) ?? [];
    if (!Array.isArray(items)) throw this.error(expected('a list', items), key);
    return items.flatMap((item, index) => (item === null ? [] : this.inner(item, key, index)));
  }

  private inner(value: unknown, ...keys: Path): Entry {
    if (!isMapping(value)) throw this.error(expected('a mapping', value), ...keys);
    return new Entry(value, this.placeOf, [...this.path, ...keys]);
  }
}
