/** `map_cache.dat`: after a header, each map has a name, a width, a height, and a zlib stream of one byte a cell. */
import { inflateSync } from 'node:zlib';
import { show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError } from '../errors.js';
import type { InputFile } from '../input.js';

const HEADER_BYTES = 8;
/** Where each part of a map's record starts. */
const AT = { width: 12, height: 14, length: 16, cells: 20 } as const;
/** All other values are ground, or water that can be walked through. */
const MARKS: Readonly<Record<number, string>> = { 1: '#', 5: '~' };
const ADVICE = "build it again with rAthena's mapcache tool";

export interface CachedMap {
  readonly file: string;
  readonly size: readonly [columns: number, rows: number];
  readonly rows: () => string[];
}

function unpack(file: string, name: string, [width, height]: CachedMap['size'], packed: Buffer): string[] {
  const limit = LIMITS.gridSide;
  if (width > limit || height > limit) {
    throw fileError(file, `${show(name)} has ${width} × ${height} cells; the limit is ${limit} × ${limit}`);
  }
  const damaged = (cause?: unknown): Error =>
    fileError(file, `the cells of ${show(name)} are damaged; ${ADVICE}`, cause);
  let cells: Buffer;
  try {
    cells = inflateSync(packed, { maxOutputLength: width * height });
  } catch (error) {
    throw damaged(error);
  }
  if (cells.length !== width * height) throw damaged();
  const marks = Buffer.from(cells.map((value) => (MARKS[value] ?? '.').charCodeAt(0)));
  return Array.from({ length: height }, (_, row) => marks.toString('latin1', row * width, (row + 1) * width));
}

/** The maps of some caches, by name. A later cache's replace an earlier one's, and only a map that is used is unpacked. */
export function readMapCaches(files: readonly InputFile[]): Map<string, CachedMap> {
  const maps = new Map<string, CachedMap>();
  for (const { name: file, bytes } of files) {
    let start = HEADER_BYTES;
    for (let left = bytes.readUInt16LE(4); left > 0; left--) {
      const record = bytes.subarray(start);
      const end = record.length < AT.cells ? Infinity : AT.cells + record.readUInt32LE(AT.length);
      if (end > record.length) throw fileError(file, `is cut short; copy it again, or ${ADVICE}`);
      const [name] = record.toString('latin1', 0, AT.width).split('\0');
      const size = [record.readUInt16LE(AT.width), record.readUInt16LE(AT.height)] as const;
      maps.set(name, { file, size, rows: () => unpack(file, name, size, record.subarray(AT.cells, end)) });
      start += end;
    }
  }
  return maps;
}

/** The cell that is nearest the middle of a map, of those in its largest stretch of ground. Maps have many sealed nooks. */
export function middleOf(rows: readonly string[]): [column: number, row: number] {
  // Each row gets a wall at its end, so that no step leads from one row into the next.
  const open = Buffer.from(rows.join('#'), 'latin1').map((mark) => Number(mark === '.'.charCodeAt(0)));
  const stride = rows[0].length + 1;
  const middle = [rows[0].length >> 1, rows.length >> 1];
  const placeOf = (cell: number): [number, number] => [cell % stride, Math.floor(cell / stride)];
  const offCentre = (cell: number): number => Math.hypot(...placeOf(cell).map((at, axis) => at - middle[axis]));
  let largest: number[] = [];
  for (let first = open.indexOf(1); first >= 0; first = open.indexOf(1, first)) {
    const stretch = [first];
    open[first] = 0;
    for (const cell of stretch) {
      for (const next of [cell - 1, cell + 1, cell - stride, cell + stride]) {
        if (open[next] !== 1) continue;
        open[next] = 0;
        stretch.push(next);
      }
    }
    if (stretch.length > largest.length) largest = stretch;
  }
  return placeOf(largest.reduce((best, cell) => (offCentre(cell) < offCentre(best) ? cell : best), largest[0] ?? 0));
}
