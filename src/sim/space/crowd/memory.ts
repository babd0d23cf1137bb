import { ARRAY_OF, type ColumnList, type ColumnsOf } from '../../state/columns.js';
import { SLOT_COLUMNS } from '../../state/slots.js';
import { LONGEST_RUN, ORDER_COUNT, PAIR_BATCH, SIZE_COUNT } from './tuning.js';

/**
 * The layout of a crowd's memory, for both kernels: these arrays, none of which is state, and then the slot columns.
 * WebAssembly imports the address of each under the same name, except that it takes the first, `shapes`, to start at 0.
 */
const WORK_ARRAYS = {
  /** Four numbers a slot, from `steer`: x and y in quanta, the radius in quanta (an f32), and then the high half of its mass above its heading (two i8). */
  shapes: { kind: 'i32' },
  orders: { kind: 'f64' },
  sizes: { kind: 'i32' },
  /** Four numbers a slot, from `pushPairs`: its push along x and y, its overlap with those ahead, and its tally. Before that, it lends its room to `cellOf`. */
  sums: { kind: 'f32' },
  /** Where each cell's bodies start in the grid arrays. Two cells past the last repeat the first two. */
  cellStart: { kind: 'i32' },
  /** The bodies in cell order: the low 16 bits of x and of y, and the slot. */
  gridPlace: { kind: 'i32' },
  gridSlot: { kind: 'i32' },
  /** In WebAssembly: their radii in quanta. */
  gridSize: { kind: 'f32' },
  /** In WebAssembly, from `fillGrid` until `separateLarge`: a bit for each entry whose body is wider than a cell. */
  largeMarks: { kind: 'i32' },
  /** In WebAssembly, from `steer` until `settle`: a bit for each slot that may have to be reported, four to a byte. */
  shortlist: { kind: 'u8' },
  /** The slots of each pair in the batch. */
  firsts: { kind: 'i32' },
  seconds: { kind: 'i32' },
  /** For each set of a vector's four lanes, the byte order that packs them to the front. */
  packings: { kind: 'u8' },
  /** In WebAssembly: a copy of a navigation mesh's fences. */
  fences: { kind: 'f64', group: 'mesh' },
} as const satisfies ColumnList;

const ARRAYS = { ...WORK_ARRAYS, ...SLOT_COLUMNS };
type ArrayName = keyof typeof ARRAYS;

export interface CrowdMemory extends ColumnsOf<typeof ARRAYS> {
  /** `shapes` again, for its radii. */
  readonly shapeFloats: Float32Array;
  /** `mass` again, for its bits. */
  readonly massBits: Int32Array;
  /** `sums` again, from `steer` until `fillGrid`: each slot's cell, or -1 if it is in none. */
  readonly cellOf: Int32Array;
  /** `shapes` again, once a move is done with it: room for one column. */
  readonly spare: Float64Array;
  /** In WebAssembly: the memory that all of these lie in. */
  readonly heap?: WebAssembly.Memory;
}

export interface Layout {
  readonly bytes: number;
  readonly addresses: Readonly<Record<ArrayName, number>>;
  readonly lengths: Readonly<Record<ArrayName, number>>;
}

/** Vector loads may run this many entries past the end of what they need. */
const OVERRUN = 8;
const CACHE_LINE = 64;

/** The cells in the grid of this many slots: two or more for each, so that distant bodies seldom share one. */
export function cellsFor(slots: number): number {
  let cells = 64;
  while (cells < 2 * slots && cells < 1 << 21) cells *= 2;
  return cells;
}

/** Without a `level`, the columns that only a navigation mesh needs are empty. */
export function layOut(slots: number, level: { readonly fenceRoom: number } | undefined): Layout {
  const grid = slots + LONGEST_RUN;
  const batch = PAIR_BATCH + 2 * LONGEST_RUN;
  const special: Partial<Record<ArrayName, number>> = {
    orders: ORDER_COUNT,
    sizes: SIZE_COUNT,
    shapes: 4 * (slots + OVERRUN),
    sums: 4 * (slots + OVERRUN),
    cellStart: cellsFor(slots),
    gridPlace: grid,
    gridSlot: grid,
    largeMarks: slots >> 5,
    shortlist: slots >> 2,
    firsts: batch,
    seconds: batch,
    gridSize: grid,
    packings: 16 * 16,
    fences: level?.fenceRoom,
  };
  const addresses = {} as Record<ArrayName, number>;
  const lengths = {} as Record<ArrayName, number>;
  let bytes = 0;
  for (const name of Object.keys(ARRAYS) as ArrayName[]) {
    addresses[name] = bytes;
    lengths[name] = level || !('group' in ARRAYS[name]) ? (special[name] ?? slots) + OVERRUN : 0;
    // An odd number of lines each, so that columns read side by side fall in different sets of the cache.
    bytes += (Math.ceil((lengths[name] * ARRAY_OF[ARRAYS[name].kind].BYTES_PER_ELEMENT) / CACHE_LINE) | 1) * CACHE_LINE;
  }
  return { bytes, addresses, lengths };
}

export function viewMemory(
  buffer: ArrayBuffer,
  { addresses, lengths }: Layout,
  heap?: WebAssembly.Memory,
): CrowdMemory {
  const view = (name: ArrayName) => new ARRAY_OF[ARRAYS[name].kind](buffer, addresses[name], lengths[name]);
  return Object.fromEntries([
    ...(Object.keys(ARRAYS) as ArrayName[]).map((name) => [name, view(name)]),
    ['shapeFloats', new Float32Array(buffer, addresses.shapes, lengths.shapes)],
    ['massBits', new Int32Array(buffer, addresses.mass, lengths.mass)],
    ['cellOf', new Int32Array(buffer, addresses.sums, lengths.sums)],
    ['spare', new Float64Array(buffer, addresses.shapes, lengths.shapes / 2)],
    ['heap', heap],
  ]) as CrowdMemory;
}
