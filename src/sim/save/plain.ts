import { ArgumentError } from '../commands/checks.js';
import { LIMITS } from '../pack/limits.js';

/**
 * Plain data laid flat. Numbers stay binary, which is exact and several times quicker than printing and parsing them.
 * Each value is one token: a marker below, or an index into `words`.
 */
export interface FlatData {
  tokens: ArrayLike<number>;
  numbers: ArrayLike<number>;
  /** The distinct strings, booleans and nulls. */
  words: unknown[];
}

// Snapshots store these numbers: add to them, never renumber.
const UNDEFINED = -1;
/** The next of `numbers`. */
const NUMBER = -2;
/** Then its length, and each item. */
const ARRAY = -3;
/** Then how many fields it has, and each one's name and value. */
const OBJECT = -4;

export function flatten(data: unknown): FlatData {
  const tokens: number[] = [];
  const numbers: number[] = [];
  const words = new Map<unknown, number>();
  const addWord = (word: unknown): void => {
    const known = words.get(word);
    tokens.push(known ?? words.size);
    if (known === undefined) words.set(word, words.size);
  };
  const add = (value: unknown): void => {
    if (typeof value === 'number') {
      tokens.push(NUMBER);
      numbers.push(value);
    } else if (Array.isArray(value)) {
      tokens.push(ARRAY, value.length);
      for (let at = 0; at < value.length; at++) add(value[at]);
    } else if (typeof value === 'object' && value !== null) {
      const countAt = tokens.push(OBJECT, 0) - 1;
      for (const name in value) {
        tokens[countAt]++;
        addWord(name);
        add(value[name as keyof object]);
      }
    } else if (value === undefined) tokens.push(UNDEFINED);
    else addWord(value);
  };
  add(data);
  return { tokens, numbers, words: [...words.keys()] };
}

export function unflatten({ tokens, numbers, words }: FlatData): unknown {
  let nextToken = 0;
  let nextNumber = 0;
  const read = (): unknown => {
    const token = tokens[nextToken++];
    if (token === NUMBER) return numbers[nextNumber++];
    if (token === UNDEFINED) return undefined;
    if (token >= 0) return words[token];
    let left = tokens[nextToken++];
    if (!(left <= tokens.length - nextToken)) throw new RangeError('the data ends early');
    if (token === ARRAY) {
      const items: unknown[] = [];
      while (left-- > 0) items.push(read());
      return items;
    }
    let fields: Record<string, unknown> = {};
    while (left-- > 0) {
      const name = words[tokens[nextToken++]] as string;
      // Assigning to this name would set the prototype.
      if (name === '__proto__') fields = { ...fields, [name]: read() };
      else fields[name] = read();
    }
    return fields;
  };
  return read();
}

/** True for an array, or an object that is of no class. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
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
