/** Bytes that are not a frame of the compact stream, or do not follow from the frames before them. */
export class FrameError extends Error {
  override readonly name = 'FrameError';
}

/** Eight bytes of seven bits hold every safe integer. */
const MAX_UINT_BYTES = 8;
/**
 * A `value` starts with a `uint`, which is even for a whole number, this constant for a float, and any other odd number
 * for text.
 */
const FLOAT_HEAD = 1;
const FIRST_TEXT_HEAD = 3;
const MAX_WHOLE_VALUE = 2 ** 51;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const float = new DataView(new ArrayBuffer(8));
const floatBytes = new Uint8Array(float.buffer);

/** A growable output buffer. Numbers can exceed 32 bits, so they are encoded with arithmetic rather than bit shifts. */
export class ByteWriter {
  bytes = new Uint8Array(256);
  length = 0;

  reset(): this {
    this.length = 0;
    return this;
  }

  /** Makes room for `count` more bytes. It may replace `bytes`. */
  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }

  byte(value: number): this {
    this.reserve(1);
    this.bytes[this.length++] = value;
    return this;
  }

  uint(value: number): this {
    this.reserve(MAX_UINT_BYTES);
    let rest = value;
    while (rest >= 128) {
      const high = Math.floor(rest / 128);
      this.bytes[this.length++] = 128 + (rest - high * 128);
      rest = high;
    }
    this.bytes[this.length++] = rest;
    return this;
  }

  int(value: number): this {
    return this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** Writes text, or any number without loss. */
  value(value: number | string): this {
    if (typeof value === 'string') return this.#text(value);
    if (Number.isInteger(value) && value >= 0 && value <= MAX_WHOLE_VALUE) return this.uint(2 * value);
    float.setFloat64(0, value, true);
    return this.uint(FLOAT_HEAD).copy(floatBytes, 0, 8);
  }

  /**
   * Appends a range of bytes. Most ranges are a few bytes long, and for those a loop is faster than `subarray` and
   * `set`.
   */
  copy(from: Uint8Array, start: number, end: number): this {
    this.reserve(end - start);
    const { bytes } = this;
    let at = this.length;
    if (end - start > 64) bytes.set(from.subarray(start, end), at);
    else for (let i = start; i < end; i++) bytes[at++] = from[i];
    this.length += end - start;
    return this;
  }

  append(other: ByteWriter): this {
    return this.copy(other.bytes, 0, other.length);
  }

  /** Most text is a short ASCII name, which is copied directly because calling the encoder would cost more. */
  #text(text: string): this {
    const start = this.length;
    this.uint(FIRST_TEXT_HEAD + 2 * text.length).reserve(text.length);
    const { bytes, length } = this;
    let at = 0;
    for (; at < text.length && text.charCodeAt(at) < 128; at++) bytes[length + at] = text.charCodeAt(at);
    if (at === text.length) {
      this.length += at;
      return this;
    }
    this.length = start;
    const encoded = encoder.encode(text);
    return this.uint(FIRST_TEXT_HEAD + 2 * encoded.length).copy(encoded, 0, encoded.length);
  }
}

/** Reads what a `ByteWriter` wrote. Every read moves forward or throws a `FrameError`. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at === this.#bytes.length;
  }

  byte(): number {
    if (this.done) throw new FrameError('the frame ends too soon');
    return this.#bytes[this.#at++];
  }

  take(count: number): Uint8Array {
    if (count > this.#bytes.length - this.#at) throw new FrameError('the frame ends too soon');
    this.#at += count;
    return this.#bytes.subarray(this.#at - count, this.#at);
  }

  rest(): Uint8Array {
    return this.take(this.#bytes.length - this.#at);
  }

  uint(): number {
    let value = 0;
    for (let count = 0, weight = 1; count < MAX_UINT_BYTES; count++, weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new FrameError('a number is too long');
  }

  int(): number {
    const folded = this.uint();
    return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
  }

  value(): number | string {
    const head = this.uint();
    if (head % 2 === 0) return head / 2;
    if (head !== FLOAT_HEAD) return decoder.decode(this.take((head - FIRST_TEXT_HEAD) / 2));
    floatBytes.set(this.take(8));
    return float.getFloat64(0, true);
  }

  number(): number {
    const value = this.value();
    if (typeof value !== 'number') throw new FrameError('text stands where a number belongs');
    return value;
  }

  text(): string {
    const value = this.value();
    if (typeof value !== 'string') throw new FrameError('a number stands where text belongs');
    return value;
  }

  /** Reads JSON text. Empty text gives `undefined`. */
  json(): unknown {
    const text = this.text();
    try {
      return text === '' ? undefined : JSON.parse(text);
    } catch (cause) {
      throw new FrameError('text that should be JSON is not', { cause });
    }
  }
}
