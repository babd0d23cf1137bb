import { type Context, createContext, Script } from 'node:vm';
import { gunzipSync, inflateSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { expected, show } from '../../content/problems.js';
import { type Entry, numberOf } from '../entry.js';

/** The four highest bits of a tile's number say how it is flipped and turned. */
export const TILE_BITS = 0x0fff_ffff;
const MAX_GID = 0xffff_ffff;
const BYTES_A_CELL = 4;
const ADVICE = 'save the map again from Tiled';

/** What Node's own decompressors throw at `maxOutputLength`. */
const OVERFLOW = 'ERR_BUFFER_TOO_LARGE';

/**
 * The time limit in milliseconds for decoding one block of cells, plus more for each MiB. Valid data takes about a
 * hundredth of that.
 */
const ZSTD_TIMEOUT = { base: 4000, perMebibyte: 500 } as const;
const CALL_WORK = new Script('work()');
let timed: Context | undefined;

const ZSTD_MAGIC = Buffer.of(0x28, 0xb5, 0x2f, 0xfd);
/** The reference decoder's own limit. */
const MAX_WINDOW_BYTES = 2 ** 27;

/** Returns about how many bytes the decoder will allocate for a zstd frame. `header` starts after the magic number. */
function windowOf(header: Buffer): number {
  const [flags] = header;
  if ((flags & 0x20) === 0) return 2 ** (10 + (header[1] >> 3));
  // A frame of one segment has a window as large as its content, whose size follows the id of its dictionary.
  return header.readUIntLE(1 + [0, 1, 2, 4][flags & 3], [1, 2, 4, 4][flags >> 6]);
}

/** The decoder trusts the lengths in its input, and damaged ones can keep it busy for minutes with no output. */
function unzstd(packed: Buffer, { maxOutputLength }: { maxOutputLength: number }): Buffer {
  for (let at = packed.indexOf(ZSTD_MAGIC); at >= 0; at = packed.indexOf(ZSTD_MAGIC, at + 1)) {
    if (windowOf(packed.subarray(at + ZSTD_MAGIC.length)) > MAX_WINDOW_BYTES)
      throw new RangeError('too large a window');
  }
  const blocks: Uint8Array[] = [];
  let length = 0;
  const decoder = new Decompress((block) => {
    length += block.length;
    if (length > maxOutputLength) throw Object.assign(new RangeError('too much output'), { code: OVERFLOW });
    blocks.push(block);
  });
  timed ??= createContext();
  timed.work = () => decoder.push(packed, true);
  const timeout = ZSTD_TIMEOUT.base + ZSTD_TIMEOUT.perMebibyte * (maxOutputLength >> 20);
  try {
    CALL_WORK.runInContext(timed, { timeout });
  } finally {
    timed.work = undefined;
  }
  return Buffer.concat(blocks);
}

const UNPACKERS = new Map<string, typeof unzstd>([
  ['', (bytes) => bytes],
  ['zlib', inflateSync],
  ['gzip', gunzipSync],
  ['zstd', unzstd],
]);

function fromBase64(layer: Entry, holder: Entry, text: string, count: number): Uint32Array {
  const compression = layer.name('compression', '');
  const unpack = UNPACKERS.get(compression);
  if (!unpack) throw layer.error(expected('zlib, gzip or zstd', compression), 'compression');
  const invalidAt = /[^A-Za-z0-9+/=\s]/.exec(text);
  if (invalidAt) throw holder.error(`has ${show(invalidAt[0])}, which is not base64; ${ADVICE}`, 'data');
  let bytes: Buffer;
  try {
    bytes = unpack(Buffer.from(text, 'base64'), { maxOutputLength: count * BYTES_A_CELL });
  } catch (error) {
    const overflows = (error as NodeJS.ErrnoException).code === OVERFLOW;
    const fault = overflows ? `unpacks to more than its ${count} cells` : `is damaged: it is not valid ${compression}`;
    throw holder.error(`${fault}; ${ADVICE}`, 'data');
  }
  if (bytes.length !== count * BYTES_A_CELL) throw miscounted(holder, bytes.length / BYTES_A_CELL, count);
  const tiles = new Uint32Array(count);
  for (let index = 0; index < count; index++) tiles[index] = bytes.readUInt32LE(index * BYTES_A_CELL);
  return tiles;
}

function miscounted(holder: Entry, found: number, count: number): Error {
  return holder.error(`has ${found} cells, but its width and height make ${count}; ${ADVICE}`, 'data');
}

/** Yields the cells one at a time, since splitting a large layer into an array of strings would fill the heap. */
function* csvCells(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const comma = text.indexOf(',', start);
    const cell = text.slice(start, comma < 0 ? undefined : comma);
    if (comma >= 0 || cell.trim() !== '') yield cell;
    start += cell.length + 1;
  }
}

/** The `count` tile numbers, with their flip bits, of `holder`: a tile layer, or a chunk of it. */
export function readCells(layer: Entry, holder: Entry, count: number): Uint32Array {
  const data = holder.raw('data');
  const encoding = layer.name('encoding', 'csv');
  if (encoding !== 'csv' && encoding !== 'base64') throw layer.error(expected('csv or base64', encoding), 'encoding');
  if (typeof data === 'string' && encoding === 'base64') return fromBase64(layer, holder, data, count);
  if (typeof data !== 'string' && !Array.isArray(data)) throw holder.error(expected('its cells', data), 'data');
  const tiles = new Uint32Array(count);
  let found = 0;
  for (const cell of typeof data === 'string' ? csvCells(data) : data) {
    const gid = numberOf(cell);
    if (!(Number.isInteger(gid) && gid >= 0 && gid <= MAX_GID)) {
      throw holder.error(`cell ${found + 1}: ${expected('the number of a tile', cell)}; ${ADVICE}`, 'data', found);
    }
    if (found < count) tiles[found] = gid;
    found++;
  }
  if (found !== count) throw miscounted(holder, found, count);
  return tiles;
}
