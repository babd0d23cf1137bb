/**
 * Checks a value against its declaration, and converts its units. It gives a result even when parts are bad, with
 * `null` in place of each bad part, so that references can be checked in the same run and the user hears of everything
 * at once.
 */
import type { BlockField, Field, NumberField, SimpleField, TableField } from '../sim/pack/field.js';
import type { Written } from '../sim/pack/field-types.js';
import { LIMITS } from '../sim/pack/limits.js';
import { isMapping, type Mapping } from './mapping.js';
import { diagnose, diagnoser } from './nearest-name.js';
import { expected, type Path, type Report, show } from './problems.js';
import { CYCLIC, readText, SIMPLE_READERS, TOO_DEEP } from './simple-values.js';
import { readNumber, UNITS } from './units.js';
import { formOf } from './walk.js';

/** A value that was read with problems: any part may be `null`. */
export type Damaged<Value> = null | (Value extends object ? { [Key in keyof Value]: Damaged<Value[Key]> } : Value);

/** A field's value once it has been read: ids are text, and durations and shares are numbers. */
export type Parsed<Declared> = Written<Declared, string, never>;

export const isNumeric = (field: Field): field is NumberField => field.type in UNITS;

class Reader {
  /** The way to the value that is being read. */
  private readonly path: (string | number)[];
  /** The values along that way. One that comes twice is a cycle. */
  private readonly holders: unknown[] = [];
  private readonly report: Report;

  constructor(report: Report, at: Path) {
    this.path = [...at];
    this.report = (message, path = [], onKey) => {
      report(message, [...this.path, ...path], onKey);
      return null;
    };
  }

  read(declared: Field, value: unknown): unknown {
    const { report } = this;
    const field = formOf(declared, value);
    // Only a declaration that contains itself could follow a cycle for ever.
    if (declared.type === 'recursive' && this.holders.includes(value)) return report(CYCLIC);
    if (this.path.length > LIMITS.nesting) return report(TOO_DEEP);
    if (isNumeric(field)) return field.range ? this.range(field, value) : readNumber(field, value, report);
    switch (field.type) {
      case 'block':
        return this.block(field, value);
      case 'table':
        return this.table(field, value);
      case 'list':
        // YAML reads a list whose entries are all commented out as `null`.
        if (value === null) return [];
        if (!Array.isArray(value)) return report(expected('a list', value));
        if (value.length > (field.max ?? Infinity)) return this.tooMany(value.length, field.max);
        return Array.from(value, (entry, index) => this.part(value, index, field.of, entry ?? null));
      case 'pair':
        return this.pair(field.of, field.shape, value, field.third);
      case 'choice':
        if (typeof value !== 'string') return report(expected(`one of ${field.of.map(show).join(', ')}`, value));
        return field.of.includes(value) ? value : report(diagnose('value', value, field.of).message);
      case 'name':
        return readText(value, report);
      case 'custom':
        return field.read(value, report);
      default:
        return SIMPLE_READERS[(field as SimpleField).type](value, report);
    }
  }

  private part(holder: unknown, key: string | number, field: Field, value: unknown): unknown {
    this.path.push(key);
    this.holders.push(holder);
    const part = this.read(field, value);
    this.holders.pop();
    this.path.pop();
    return part;
  }

  private tooMany(count: number, limit?: number): null {
    return this.report(`has ${count} entries; the limit is ${limit}`);
  }

  private pair(end: NumberField, shape: string, value: unknown, third = false): number[] | null {
    if (!Array.isArray(value) || !(value.length === 2 || (third && value.length === 3)))
      return this.report(expected(shape, value));
    const ends = Array.from(value, (part, index) => readNumber(end, part, (message) => this.report(message, [index])));
    return ends.includes(null) ? null : (ends as number[]);
  }

  private range(field: NumberField, value: unknown): unknown {
    if (!Array.isArray(value)) return readNumber(field, value, this.report);
    const ends = this.pair(field, 'one value or [lowest, highest]', value);
    return ends && ends[0] > ends[1] ? this.report(`the lowest comes first: write [${value[1]}, ${value[0]}]`) : ends;
  }

  private table({ of, max = Infinity }: TableField, value: unknown): unknown {
    if (!isMapping(value)) return this.report(expected('a mapping from ids', value));
    const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
    if (entries.length > max) return this.tooMany(entries.length, max);
    return Object.fromEntries(
      entries.map(([id, entry]) => {
        readText(id, (message) => this.report(message, [id]));
        return [id, this.part(value, id, of, entry ?? {})];
      }),
    );
  }

  /** A key whose value is `undefined` counts as absent. */
  private block({ fields, partial }: BlockField, value: unknown): unknown {
    if (!isMapping(value)) return this.report(expected('a mapping of fields', value));
    const given = Object.keys(value).filter((key) => value[key] !== undefined);
    const block: Mapping = {};
    for (const key in fields) {
      const field = fields[key];
      if (given.includes(key)) block[key] = this.part(value, key, field, value[key]);
      else if (!partial && (field.required || 'default' in field)) {
        block[key] = this.part(value, key, field, field.default);
      }
    }
    let diagnoseKey: ReturnType<typeof diagnoser> | undefined;
    for (const key of given) {
      if (Object.hasOwn(fields, key)) continue;
      diagnoseKey ??= diagnoser('key', Object.keys(fields));
      const { message, meant } = diagnoseKey(key);
      this.report(message, [key], true);
      // A misspelt field counts as given, so that it is not reported as missing by every type that inherits it.
      if (meant) block[meant] ??= null;
    }
    return block;
  }
}

/** Reads a value, and reports each of its problems under the path `at`. */
export function readValue(field: Field, value: unknown, report: Report, at: Path = []): unknown {
  return new Reader(report, at).read(field, value);
}
