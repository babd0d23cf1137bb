import { ByteWriter } from '../../wire/bytes.js';

/** The fields of an entry: where its notice's bytes start and end, and the entry before it in the same client's chain. */
const START = 0;
const END = 1;
const PREVIOUS = 2;
const ENTRY = 3;

/** Stands for the last entry of a chain that is empty. */
export const NO_ENTRY = -1;

/**
 * The notices that wait for a zone's next frame. Each is stored once, and each client has a chain of entries that point
 * to its own. Copying a notice to a buffer of each watcher would cost several cache misses for each of them.
 */
export class NoticeLog {
  readonly #bytes = new ByteWriter();
  #entries = new Int32Array(64 * ENTRY);
  #used = 0;

  /** Stores a notice, and returns where it starts. */
  store(notice: ByteWriter): number {
    const start = this.#bytes.length;
    this.#bytes.append(notice);
    return start;
  }

  /** Adds a stored notice to the chain that ends with the entry `last`, and returns its new last entry. */
  link(last: number, start: number, length: number): number {
    const entry = this.#used;
    if (entry === this.#entries.length) {
      const larger = new Int32Array(2 * entry);
      larger.set(this.#entries);
      this.#entries = larger;
    }
    this.#entries[entry + START] = start;
    this.#entries[entry + END] = start + length;
    this.#entries[entry + PREVIOUS] = last;
    this.#used += ENTRY;
    return entry;
  }

  /** Appends a chain's notices, which are `length` bytes in all. The chain runs backward, so they are copied backward. */
  copyTo(out: ByteWriter, last: number, length: number): void {
    out.reserve(length);
    out.length += length;
    const entries = this.#entries;
    const from = this.#bytes.bytes;
    const { bytes } = out;
    let to = out.length;
    for (let entry = last; entry !== NO_ENTRY; entry = entries[entry + PREVIOUS]) {
      for (let at = entries[entry + END], start = entries[entry + START]; at > start; ) bytes[--to] = from[--at];
    }
  }

  /** No client may still have a chain. */
  clear(): void {
    this.#bytes.reset();
    this.#used = 0;
  }
}
