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
import { ArgumentError, refuse } from '../commands/checks.js';
import { ARRAY_OF, type NumberArray, type NumberKind } from '../state/columns.js';
import { Digest } from '../state/digest.js';
import type { SavedState } from '../state/saved.js';
import { flatten, unflatten } from './plain.js';

/** Any view will do, a Node `Buffer` included. */
export type SnapshotBytes = Uint8Array | ArrayBuffer;

/** The bytes cannot be restored. The world, if there was one, is as it was. */
export class SnapshotError extends ArgumentError {
  override name = 'SnapshotError';

  constructor(
    readonly reason: 'not-a-snapshot' | 'damaged' | 'newer-version' | 'other-pack',
    message: string,
  ) {
    super(message);
  }
}

/** Raise it when a release writes what an earlier one would misread. New names alone need no new version. */
const VERSION = 1;
const MAGIC = 'MOBWSAVE';
const VERSION_AT = 8;
const LENGTH_AT = 12;
const DIGEST_AT = 16;
const BODY_AT = 24;
const CONTENTS_AT = 28;
const KINDS = Object.keys(ARRAY_OF) as NumberKind[];

interface Contents {
  words: unknown[];
  arrays: [name: string, kind: NumberKind, length: number][];
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;
const digestOf = (bytes: Uint8Array): number[] => new Digest().addBytes(bytes.subarray(BODY_AT)).words();

export function damaged(how: string): SnapshotError {
  return new SnapshotError('damaged', `the snapshot is damaged: ${how}`);
}

export function encode(saved: SavedState): Uint8Array<ArrayBuffer> {
  const { tokens, numbers, words } = flatten(saved.plain);
  const arrays = Object.entries({
    ...saved.arrays,
    tokens: new Int32Array(tokens),
    numbers: new Float64Array(numbers),
  });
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

/** A copy of the caller's bytes, which also aligns them for the arrays. */
function copyOf(given: SnapshotBytes): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength).slice();
  if (typeof given?.byteLength === 'number') return new Uint8Array(given).slice();
  return refuse('bytes', 'a Uint8Array or an ArrayBuffer', given);
}

export function decode(given: SnapshotBytes): SavedState {
  const bytes = copyOf(given);
  const decoder = new TextDecoder();
  if (bytes.length === 0) throw new SnapshotError('not-a-snapshot', 'the snapshot is empty');
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    throw new SnapshotError('not-a-snapshot', `these bytes are not a snapshot, which would begin with "${MAGIC}"`);
  }
  if (bytes.length < CONTENTS_AT) throw damaged(`it is cut short, at ${bytes.length} bytes`);
  const header = new Uint32Array(bytes.buffer, 0, CONTENTS_AT / 4);
  const version = header[VERSION_AT / 4];
  const length = header[LENGTH_AT / 4];
  if (version > VERSION) {
    throw new SnapshotError(
      'newer-version',
      `the snapshot has format version ${version}, from a newer release of Mobwright; this one reads up to ${VERSION}`,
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
      arrays[name] = new ARRAY_OF[kind](bytes.buffer, at, count);
      at += aligned(arrays[name].byteLength);
    }
    const plain = unflatten({ tokens: arrays.tokens, numbers: arrays.numbers, words: contents.words });
    return { arrays, plain: plain as SavedState['plain'] };
  } catch {
    throw damaged('its contents cannot be read');
  }
}
