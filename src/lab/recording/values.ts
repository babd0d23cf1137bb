/** Plain data as bytes, exactly: infinities, minus zero and any string come back as they went in. */
import { LIMITS } from '../../index.js';

// Recordings store these numbers: add to them, never renumber.
const Tag = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  /** A whole number from 0 to 2³² − 1, seven bits a byte. */
  count: 4,
  float: 5,
  /** A length and UTF-16 code units, as counts. It takes the next place in the table of strings. */
  string: 6,
  /** A place in that table. */
  knownString: 7,
  array: 8,
  object: 9,
  bytes: 10,
} as const;

/** The deepest nesting that is read. It allows for a game's own data plus the entries that wrap it. */
const MAX_DEPTH = 2 * LIMITS.nesting;

export class ValueWriter {
  length = 0;
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  readonly #strings = new Map<string, number>();

  /** Takes numbers, strings, booleans, null, undefined, `Uint8Array`s, and arrays and objects of those. */
  write(value: unknown): this {
    this.#reserve(16);
    if (typeof value === 'number') this.#number(value);
    else if (typeof value === 'string') this.#string(value);
    else if (typeof value === 'boolean') this.#bytes[this.length++] = value ? Tag.true : Tag.false;
    else if (value == null) this.#bytes[this.length++] = value === null ? Tag.null : Tag.undefined;
    else if (Array.isArray(value)) {
      this.#tagged(Tag.array, value.length);
      for (const item of value) this.write(item);
    } else if (ArrayBuffer.isView(value)) {
      this.#tagged(Tag.bytes, value.byteLength);
      this.#reserve(value.byteLength);
      this.#bytes.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), this.length);
      this.length += value.byteLength;
    } else {
      const names = Object.keys(value);
      this.#tagged(Tag.object, names.length);
      for (const name of names) this.write(name).write(value[name as keyof object]);
    }
    return this;
  }

  /** Returns the bytes written so far and resets the writer. The bytes are valid only until the next `write`. */
  take(): Uint8Array {
    const written = this.#bytes.subarray(0, this.length);
    this.length = 0;
    this.#strings.clear();
    return written;
  }

  #number(value: number): void {
    if (Object.is(value >>> 0, value)) this.#tagged(Tag.count, value);
    else {
      this.#bytes[this.length] = Tag.float;
      this.#view.setFloat64(this.length + 1, value, true);
      this.length += 9;
    }
  }

  #string(value: string): void {
    const known = this.#strings.get(value);
    if (known !== undefined) this.#tagged(Tag.knownString, known);
    else {
      this.#strings.set(value, this.#strings.size);
      this.#tagged(Tag.string, value.length);
      this.#reserve(3 * value.length);
      for (let at = 0; at < value.length; at++) this.#count(value.charCodeAt(at));
    }
  }

  #tagged(tag: number, count: number): void {
    this.#bytes[this.length++] = tag;
    this.#count(count);
  }

  #count(count: number): void {
    let left = count;
    for (; left > 127; left >>>= 7) this.#bytes[this.length++] = (left & 127) | 128;
    this.#bytes[this.length++] = left;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#bytes.length) return;
    const grown = new Uint8Array(Math.max(2 * this.#bytes.length, this.length + more + 256));
    grown.set(this.#bytes);
    this.#bytes = grown;
    this.#view = new DataView(grown.buffer);
  }
}

/** Every value in `bytes`. Throws a `RangeError` if they are not what a `ValueWriter` wrote. */
export function readValues(bytes: Uint8Array): unknown[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const strings: string[] = [];
  let at = 0;

  function count(): number {
    let value = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const byte = view.getUint8(at++);
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
    throw new RangeError('a count is too long');
  }

  function size(): number {
    const value = count();
    if (value > bytes.length - at) throw new RangeError('a length runs past the end');
    return value;
  }

  function read(depth: number): unknown {
    if (depth > MAX_DEPTH) throw new RangeError('the data is nested too deeply');
    switch (view.getUint8(at++)) {
      case Tag.undefined:
        return undefined;
      case Tag.null:
        return null;
      case Tag.false:
        return false;
      case Tag.true:
        return true;
      case Tag.count:
        return count();
      case Tag.float:
        at += 8;
        return view.getFloat64(at - 8, true);
      case Tag.string: {
        let text = '';
        for (let left = size(); left > 0; left--) text += String.fromCharCode(count());
        strings.push(text);
        return text;
      }
      case Tag.knownString:
        return strings[count()];
      case Tag.array: {
        const items: unknown[] = [];
        for (let left = size(); left > 0; left--) items.push(read(depth + 1));
        return items;
      }
      case Tag.object: {
        const fields: [unknown, unknown][] = [];
        for (let left = size(); left > 0; left--) fields.push([read(depth + 1), read(depth + 1)]);
        return Object.fromEntries(fields);
      }
      case Tag.bytes: {
        const length = size();
        at += length;
        return bytes.slice(at - length, at);
      }
      default:
        throw new RangeError('a value is of no known kind');
    }
  }

  const values: unknown[] = [];
  while (at < bytes.length) values.push(read(0));
  return values;
}
