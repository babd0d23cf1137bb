import { ArgumentError } from '../api/errors.js';
import { LIMITS } from '../pack/limits.js';
import { isPlain } from '../pack/plain-data.js';

/**
 * Plain data laid flat. Numbers stay binary, which is exact and several times quicker than printing and parsing them.
 * Each value is one token: a marker below, or an index into `words`.
 */
export interface FlatData {
  tokens: Int32Array;
  numbers: Float64Array;
  /** Strings, booleans and null, and for each shape of object the names of its fields, whose values follow its token. */
  words: unknown[];
}

// Snapshots store these numbers: add to them, never renumber.
const UNDEFINED = -1;
/** The next of `numbers`. */
const NUMBER = -2;
/** Less its length, and followed by its items. */
const ARRAY = -3;

/** Kept between calls, so that a snapshot each frame grows no arrays. A value takes one token, and one number at most. */
let tokens = new Int32Array(0);
let numbers = new Float64Array(0);

/** The result is valid until the next call. */
export function flatten(data: unknown): FlatData {
  const words: unknown[] = [];
  const indexOfWord = new Map<unknown, number>();
  /** By the name of its first field, the shape last seen: records come in long runs of a few shapes. */
  const indexOfShape = new Map<string, number>();
  let tokenCount = 0;
  let numberCount = 0;

  const tokenOfShape = (names: string[]): number => {
    const index = indexOfShape.get(names[0]) ?? words.length;
    const known = words[index] as string[] | undefined;
    if (known?.length === names.length && known.every((name, at) => name === names[at])) return index;
    indexOfShape.set(names[0], words.length);
    return words.push(names) - 1;
  };
  const add = (value: unknown): void => {
    if (tokenCount === tokens.length) grow();
    if (typeof value === 'number') {
      tokens[tokenCount++] = NUMBER;
      numbers[numberCount++] = value;
    } else if (Array.isArray(value)) {
      tokens[tokenCount++] = ARRAY - value.length;
      for (let at = 0; at < value.length; at++) add(value[at]);
    } else if (typeof value === 'object' && value !== null) {
      tokens[tokenCount++] = tokenOfShape(Object.keys(value));
      for (const name in value) add(value[name as keyof object]);
    } else if (value === undefined) tokens[tokenCount++] = UNDEFINED;
    else {
      if (!indexOfWord.has(value)) indexOfWord.set(value, words.push(value) - 1);
      tokens[tokenCount++] = indexOfWord.get(value) as number;
    }
  };
  add(data);
  return { tokens: tokens.subarray(0, tokenCount), numbers: numbers.subarray(0, numberCount), words };
}

function grow(): void {
  const [oldTokens, oldNumbers] = [tokens, numbers];
  tokens = new Int32Array(2 * tokens.length + 256);
  numbers = new Float64Array(tokens.length);
  tokens.set(oldTokens);
  numbers.set(oldNumbers);
}

export function unflatten({ tokens, numbers, words }: FlatData): unknown {
  // Copying a blank is quicker than adding fields one by one, and keeps a field named `__proto__` a field.
  const blanks = words.map((word) => Array.isArray(word) && Object.fromEntries(word.map((name) => [name, null])));
  let nextToken = 0;
  let nextNumber = 0;
  const read = (): unknown => {
    if (nextToken === tokens.length) throw new RangeError('the data ends early');
    const token = tokens[nextToken++];
    if (token === NUMBER) return numbers[nextNumber++];
    if (token === UNDEFINED) return undefined;
    if (token <= ARRAY) {
      const items = new Array<unknown>(ARRAY - token);
      for (let at = 0; at < items.length; at++) items[at] = read();
      return items;
    }
    if (!blanks[token]) return words[token];
    const fields = { ...blanks[token] };
    for (const name in fields) fields[name] = read();
    return fields;
  };
  return read();
}

/** Refuses what would come back from a snapshot as something else. */
export function checkPlain(value: unknown, path: string, within: readonly unknown[] = []): void {
  let fault: string | undefined;
  if (within.includes(value)) fault = 'contains itself';
  else if (within.length > LIMITS.nesting) fault = `is nested over ${LIMITS.nesting} deep`;
  else if (isPlain(value)) for (const name in value) checkPlain(value[name], `${path}.${name}`, [...within, value]);
  else if (value != null && !['number', 'string', 'boolean'].includes(typeof value)) {
    fault = `is of the class ${value.constructor?.name}`;
  }
  if (fault) {
    throw new ArgumentError(
      `${path} ${fault}; only numbers, strings, booleans, null, arrays and plain objects can be saved`,
    );
  }
}

/** A deep copy of plain data. It refuses anything that could not be saved. */
export function copyPlain<Value>(value: Value, name: string): Value {
  checkPlain(value, name);
  return unflatten(flatten(value)) as Value;
}
