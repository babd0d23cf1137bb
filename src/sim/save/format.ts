/**
 * The bytes of a snapshot, little-endian:
 *
 *      0  "MOBWSAVE"
 *      8  u32  the version of this format
 *     12  u32  the length of the whole
 *     16  u32 × 2  a digest of all that follows
 *     24  u32  the length of the contents
 *     28  the contents, as JSON: the words of the plain data, and each array's name, kind and length
 *         then the arrays in that order, each starting at a multiple of 8
 */

import { refuse } from '../api/checks.js';
import { SnapshotError } from '../api/errors.js';
import type { SnapshotBytes } from '../api/saves.js';
import { ARRAY_OF, type NumberArray, type NumberKind } from '../state/columns.js';
import { Digest } from '../state/digest.js';
import { type FlatData, flatten, unflatten } from './plain.js';
import type { SavedState } from './saved.js';

/** Raise it when a release writes what an earlier one would misread. New names alone need no new version. */
const VERSION = 2;
const MAGIC = 'MOBWSAVE';
const VERSION_AT = 8;
const LENGTH_AT = 12;
const DIGEST_AT = 16;
const BODY_AT = 24;
const CONTENTS_AT = 28;
const KINDS = Object.keys(ARRAY_OF) as NumberKind[];

/** A snapshot as some release wrote it. */
export interface Stored extends SavedState {
  version: number;
}

interface Contents {
  words: unknown[];
  arrays: [name: string, kind: NumberKind, length: number][];
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;
const digestOf = (bytes: Uint8Array): number[] => new Digest().addBytes(bytes.subarray(BODY_AT)).words();

export function damaged(how: string): SnapshotError {
  return new SnapshotError(`the snapshot is damaged: ${how}`, 'damaged');
}

export function encode(saved: SavedState): Uint8Array<ArrayBuffer> {
  const { tokens, numbers, words } = flatten(saved.plain);
  const arrays = Object.entries({ ...saved.arrays, tokens, numbers });
  const kindOf = (array: NumberArray) => KINDS.find((kind) => array instanceof ARRAY_OF[kind]) as NumberKind;
  const contents: Contents = { words, arrays: arrays.map(([name, array]) => [name, kindOf(array), array.length]) };
  const encoder = new TextEncoder();
  const text = encoder.encode(JSON.stringify(contents));
  let at = aligned(CONTENTS_AT + text.length);
  const bytes = new Uint8Array(arrays.reduce((total, [, array]) => total + aligned(array.byteLength), at));
  const header = new Uint32Array(bytes.buffer);
  bytes.set(encoder.encode(MAGIC));
  header[VERSION_AT / 4] = VERSION;
  header[LENGTH_AT / 4] = bytes.length;
  header[BODY_AT / 4] = text.length;
  bytes.set(text, CONTENTS_AT);
  for (const [, array] of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += aligned(array.byteLength);
  }
  header.set(digestOf(bytes), DIGEST_AT / 4);
  return bytes;
}

/** The caller's own bytes if arrays can be laid over them, else a copy. */
function alignedBytes(given: SnapshotBytes): Uint8Array<ArrayBuffer> {
  if (typeof given?.byteLength !== 'number') refuse('bytes', 'a Uint8Array or an ArrayBuffer', given);
  const bytes = ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
    : new Uint8Array(given);
  return bytes.buffer instanceof ArrayBuffer && bytes.byteOffset % 8 === 0
    ? (bytes as Uint8Array<ArrayBuffer>)
    : bytes.slice();
}

/** The arrays may be views of the caller's bytes: copy from them, and keep none. */
export function decode(given: SnapshotBytes): Stored {
  const bytes = alignedBytes(given);
  const decoder = new TextDecoder();
  if (bytes.length === 0) throw new SnapshotError('the snapshot is empty', 'not-a-snapshot');
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    throw new SnapshotError(`these bytes are not a snapshot, which would begin with "${MAGIC}"`, 'not-a-snapshot');
  }
  if (bytes.length < CONTENTS_AT) throw damaged(`it is cut short, at ${bytes.length} bytes`);
  const header = new Uint32Array(bytes.buffer, bytes.byteOffset, CONTENTS_AT / 4);
  const version = header[VERSION_AT / 4];
  const length = header[LENGTH_AT / 4];
  if (version > VERSION) {
    throw new SnapshotError(
      `the snapshot has format version ${version}, from a newer release of Mobwright; this one reads up to ${VERSION}`,
      'newer-version',
    );
  }
  if (bytes.length < length) throw damaged(`it is cut short, at ${bytes.length} of ${length} bytes`);
  if (bytes.length > length) throw damaged(`it has ${bytes.length} bytes, but was written with ${length}`);
  if (version === 0 || digestOf(bytes).some((word, index) => word !== header[DIGEST_AT / 4 + index])) {
    throw damaged('its checksum does not match');
  }
  try {
    const textEnd = CONTENTS_AT + header[BODY_AT / 4];
    const contents: Contents = JSON.parse(decoder.decode(bytes.subarray(CONTENTS_AT, textEnd)));
    const arrays: SavedState['arrays'] = {};
    let at = aligned(textEnd);
    for (const [name, kind, count] of contents.arrays) {
      arrays[name] = new ARRAY_OF[kind](bytes.buffer, bytes.byteOffset + at, count);
      at += aligned(arrays[name].byteLength);
    }
    if (at !== length) throw new RangeError('the arrays do not fill it');
    const plain = unflatten({ tokens: arrays.tokens, numbers: arrays.numbers, words: contents.words } as FlatData);
    return { arrays, plain: plain as SavedState['plain'], version };
  } catch {
    throw damaged('its contents cannot be read');
  }
}
