/** Turns a cell into the value of a field. */
import { expected, PackError, type Report, show } from '../../content/problems.js';
import { isNumeric, readValue } from '../../content/read.js';
import type { Field } from '../../sim/pack/field.js';
import { readYaml } from '../yaml-document.js';
import { type Column, normalizeName } from './columns.js';
import { type Notation, readNumeral } from './numerals.js';
import { type Cell, MAX_CELL_LENGTH } from './sheet.js';

/** Stands for a formula whose result the workbook does not hold. */
export const UNCALCULATED = '#UNCALCULATED!';

const FORMULA_ERROR = /^(#(N\/A|NV|[A-Z/0]+[!?])|Err:\d{3})$/;
/** Spreadsheet programs write TRUE and FALSE in their user's language. */
const YES = new Set('true yes y 1 wahr vrai verdadero verdadeiro vero waar истина'.split(' '));
const NO = new Set('false no n 0 falsch faux falso onwaar ложь'.split(' '));
/** No number or range is this long, so longer text is not matched against the regular expressions. */
const MAX_NUMBER_LENGTH = 100;

type Filled = Exclude<Cell, Date | null>;
type Convert = (cell: Filled, report: Report, notation: Notation) => unknown;

/** Removes floating-point error: a formula's 0.1 + 0.2 is shown as 0.3, and that is what the designer means. */
function withoutRoundingError(value: number): number {
  const shown = Number(value.toPrecision(10));
  return Math.abs(shown - value) <= Math.abs(value) * 5e-16 && !Number.isInteger(value) ? shown : value;
}

/** A number, or one with a unit as a pack writes it. Other text is passed on, for the schema to refuse. */
const quantity: Convert = (cell, report, notation) => {
  if (typeof cell !== 'string' || cell.length > MAX_NUMBER_LENGTH) return cell;
  const normalized = cell.normalize('NFKC').trim();
  const [, sign, digits, unit] = /^([-+−]?)([\d.,][\d.,'’ ]*?(?:e[-+]?\d+)?) *([a-z%]*)$/i.exec(normalized) ?? [];
  const numeral = digits && readNumeral(digits, notation);
  if (!numeral) return cell;
  if (typeof numeral === 'object') return report(`${show(cell)} is ambiguous; ${numeral.advice}`);
  const signed = (sign === '' || sign === '+' ? '' : '-') + numeral;
  return unit ? signed + unit : Number(signed);
};

const isStructure = (cell: Filled): cell is string => typeof cell === 'string' && /^[[{]/.test(cell);

/** A list or mapping, written as in a pack. */
const structure: Convert = (cell, report) => {
  if (!isStructure(cell)) return cell;
  // Aliases are refused, since the limit on their expansion is per document and would apply to each cell anew.
  if (/[[{,:]\s*\*\w/.test(cell)) return report('holds a YAML alias; write its value out');
  try {
    const { value, problems } = readYaml(cell);
    return problems.length > 0 ? report(problems[0].message) : value;
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    return report(`is not YAML: ${error.problems[0].message}`);
  }
};

function twoValues(between: RegExp): Convert {
  return (cell, report, notation) => {
    if (typeof cell !== 'string' || cell.length > MAX_NUMBER_LENGTH) return cell;
    if (cell.startsWith('[')) return structure(cell, report, notation);
    if (/^[\d.,]+[a-z]* ?[-–] ?\d/i.test(cell) && !/\de-/i.test(cell)) {
      return report(`${show(cell)} is no range; write it with two dots, as in 1..3`);
    }
    const parts = cell.split(between);
    if (parts.length !== 2) return quantity(cell, report, notation);
    const ends = parts.map((part) => quantity(part.trim(), report, notation));
    if (ends.includes(null)) return null;
    const bare = ends.some((end) => typeof end === 'number' && end !== 0);
    const unsure = bare && ends.some((end) => /\d(ms|m|min|h)$/i.test(`${end}`));
    return unsure ? report(`${show(cell)} is ambiguous; give both ends a unit, as in 1m..3m`) : ends;
  };
}

/** A spreadsheet program may autocorrect the dots of `1..3` to an ellipsis. */
const range = twoValues(/\.\.|…/);
const pair = twoValues(/\.\.|…|[x×]/i);

const boolean: Convert = (cell) => {
  const word = `${cell}`.toLowerCase();
  return YES.has(word) ? true : NO.has(word) ? false : cell;
};

/** A cell of `data`: a number or a truth value where it plainly is one. `007` and `10s` stay text. */
const dataValue: Convert = (cell, report, notation) => {
  if (typeof cell !== 'string') return cell;
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  // A spreadsheet gives an exponent its sign, so `1e5000` can stay a colour. It parts thousands with spaces that do
  // not break, where a person would part two numbers with a plain one.
  const ungrouped = cell.replace(/[\u00A0\u202F]/g, '').normalize('NFKC');
  if (!/^[-+−]?(?!0\d)\d[\d.,]*(e[-+]\d+)?$/i.test(ungrouped)) return cell;
  const value = quantity(cell, report, notation);
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? cell : value;
};

const text: Convert = (cell) => `${cell}`.normalize('NFC').replaceAll('\u00A0', ' ');

/** A list of names, such as skills, needs no brackets: `spiral, bog` or `spiral|bog`. */
function namesOf(item: Field): Convert {
  const convert = converterFor(item);
  return (cell, ...rest) => {
    if (isStructure(cell)) return structure(cell, ...rest);
    return `${cell}`.split(/[,;|\n]/).flatMap((name) => (name.trim() === '' ? [] : convert(name.trim(), ...rest)));
  };
}

/** Reads a cell as the first of several forms that it looks like. */
function oneOf(forms: readonly Field[]): Convert {
  const fits = (form: Field, cell: Filled): boolean => {
    if (isNumeric(form)) return /^[-+−.\d]/.test(`${cell}`);
    if (form.type === 'flag') return YES.has(`${cell}`.toLowerCase()) || NO.has(`${cell}`.toLowerCase());
    return form.type !== 'choice' || /^\p{L}/u.test(`${cell}`);
  };
  return (cell, ...rest) =>
    (isStructure(cell) ? structure : converterFor(forms.find((form) => fits(form, cell)) ?? forms[0]))(cell, ...rest);
}

function converterFor(field: Field | undefined): Convert {
  if (!field) return dataValue;
  if (isNumeric(field)) return field.range ? range : quantity;
  switch (field.type) {
    case 'text':
    case 'id':
    case 'name':
      return text;
    case 'flag':
      return boolean;
    case 'choice':
      return (cell) => field.of.find((name) => normalizeName(name) === normalizeName(`${cell}`)) ?? cell;
    case 'pair':
      return pair;
    case 'either':
      return oneOf(field.of);
    case 'list':
      return ['name', 'choice', 'either'].includes(field.of.type) ? namesOf(field.of) : structure;
    default:
      return structure;
  }
}

/** True if a column's cells say something about the sheet's decimal mark. */
export function holdsNumbers({ schema }: Column): boolean {
  return [quantity, range, pair].includes(converterFor(schema));
}

/** Makes the reader of a column's cells. It gives `null` for a cell that it has reported. */
export function cellReader({ schema }: Column, notation: Notation): (cell: Filled | Date, report: Report) => unknown {
  const convert = converterFor(schema);
  return (cell, report) => {
    if (cell instanceof Date) return report('holds a date or a time; format the cell as text and type it again');
    if (`${cell}`.length > MAX_CELL_LENGTH) return report(`is too long; the limit is ${MAX_CELL_LENGTH} characters`);
    if (cell === UNCALCULATED) return report('holds a formula with no result; open the workbook and save it again');
    if (typeof cell === 'string' && FORMULA_ERROR.test(cell)) return report(`holds ${cell}; mend its formula`);
    if (typeof cell === 'number' && !Number.isFinite(cell)) return report(expected('a number', cell));
    const value = convert(typeof cell === 'number' ? withoutRoundingError(cell) : cell, report, notation);
    return value === null || !schema ? value : readValue(schema, value, report);
  };
}
