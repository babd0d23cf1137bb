/**
 * The bytes of a recording, little-endian: "MOBWPLAY", a u32 version, and then blocks, so that a file can be written as
 * play goes on and is good up to its last whole block. Each block is six u32 and a body:
 *
 *      0  its kind
 *      4  its number: that of the next block of commands
 *      8  the length of the body, which is raw DEFLATE
 *     12  the length of the body when inflated
 *     16  a digest of the body
 *     20  a digest of the five before, which tells a damaged length from a file cut short
 */
import { deflateSync, inflateSync } from 'fflate';
import { Digest } from '../../sim/probe.js';
import { damaged, RecordingError } from './error.js';

/** Raise it when a release writes what an earlier one would misread, a new command included. */
const VERSION = 2;
export const MAGIC = 'MOBWPLAY';
const PREAMBLE_BYTES = 12;
const HEAD_BYTES = 24;
/** The highest compression ratio that DEFLATE can reach. A block that claims more is damaged. */
const MAX_DEFLATE_RATIO = 1032;
const MAX_BODY_BYTES = 1 << 30;

/** A file is one `start`, any number of `commands`, and one `end` unless it was cut short. */
export const BlockKind = { start: 1, commands: 2, end: 3 } as const;

export interface Block {
  kind: number;
  body: Uint8Array;
  inflatedLength: number;
}

const digestOf = (bytes: Uint8Array): number => new Digest().addBytes(bytes).words()[0];

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Compresses and frames one block. A `start` block is preceded by the file's magic bytes and version. */
export function writeBlock(kind: number, number: number, contents: Uint8Array): Uint8Array<ArrayBuffer> {
  const body = deflateSync(contents, { level: 1, mem: 4 });
  const head = Uint32Array.of(kind, number, body.length, contents.length, digestOf(body), 0);
  head[5] = digestOf(new Uint8Array(head.buffer, 0, HEAD_BYTES - 4));
  const preamble = kind === BlockKind.start ? [new TextEncoder().encode(MAGIC), Uint8Array.of(VERSION, 0, 0, 0)] : [];
  return joinBytes([...preamble, new Uint8Array(head.buffer), body]);
}

export function inflateBlock({ body, inflatedLength }: Block): Uint8Array {
  return inflateSync(body, { out: new Uint8Array(inflatedLength) });
}

function checkPreamble(bytes: Uint8Array, view: DataView): void {
  const magic = String.fromCharCode(...bytes.subarray(0, MAGIC.length));
  if (bytes.length === 0) throw new RecordingError('the recording is empty', 'not-a-recording');
  if (magic === 'MOBWSAVE') throw new RecordingError('this is a snapshot, not a recording', 'not-a-recording');
  if (!MAGIC.startsWith(magic)) {
    throw new RecordingError(`this is not a recording, which would begin with "${MAGIC}"`, 'not-a-recording');
  }
  if (bytes.length < PREAMBLE_BYTES) return;
  const version = view.getUint32(MAGIC.length, true);
  if (version === 0) throw damaged('it has no format version');
  if (version > VERSION) {
    throw new RecordingError(
      `the recording has format version ${version}, from a newer release of Mobwright; this one reads up to ${VERSION}`,
      'newer-version',
    );
  }
}

/** Checks and returns every complete block, in order. The first is always a `start` block. */
export function readBlocks(bytes: Uint8Array): Block[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkPreamble(bytes, view);
  const blocks: Block[] = [];
  // After a power cut, a file may have its full length but end in zeros. That counts as cut short, not damaged.
  const written = bytes.findLastIndex((byte) => byte !== 0) + 1;
  let expected: number | undefined;
  let at = PREAMBLE_BYTES;
  while (at + HEAD_BYTES <= bytes.length && blocks.at(-1)?.kind !== BlockKind.end) {
    const [kind, number, length, inflatedLength, bodyDigest, headDigest] = [0, 4, 8, 12, 16, 20].map((offset) =>
      view.getUint32(at + offset, true),
    );
    const bodyAt = at + HEAD_BYTES;
    const headIsValid = headDigest === digestOf(bytes.subarray(at, bodyAt - 4));
    const end = headIsValid ? bodyAt + length : bodyAt;
    if (end > bytes.length) break;
    const body = bytes.subarray(bodyAt, end);
    if (!headIsValid || bodyDigest !== digestOf(body)) {
      if (written < end && end < bytes.length) break;
      throw damaged(`the checksum of the block at byte ${at} does not match`);
    }
    if ((kind === BlockKind.start) !== (blocks.length === 0) || number !== (expected ?? number)) {
      throw damaged(`a block is missing or out of place at byte ${at}`);
    }
    if (inflatedLength > Math.min(MAX_BODY_BYTES, MAX_DEFLATE_RATIO * length)) {
      throw damaged(`the block at byte ${at} states an impossible length`);
    }
    blocks.push({ kind, body, inflatedLength });
    expected = kind === BlockKind.commands ? number + 1 : number;
    at = end;
  }
  if (blocks.length === 0) throw damaged(`it is cut short at ${bytes.length} bytes, before its first tick`);
  if (blocks.at(-1)?.kind === BlockKind.end && at < bytes.length)
    throw damaged(`it goes on after its end, at byte ${at}`);
  return blocks;
}
