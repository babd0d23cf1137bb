import { ARRAY_OF, type ColumnList, type ColumnsOf } from '../../state/columns.js';
import { SLOT_COLUMNS } from './slots.js';
import { ORDER_COUNT, RUN_LIMIT, SIZE_COUNT } from './tuning.js';

/**
 * The layout of a crowd's memory, for both kernels: the slot columns, then these arrays. None of them is state.
 * WebAssembly imports the address of each under the same name.
 */
const WORK_ARRAYS = {
  orders: { kind: 'f64' },
  sizes: { kind: 'i32' },
  /** x and y of each player. */
  players: { kind: 'f64' },
  /**
   * Four numbers a slot. `steer` writes its place in quanta (as `places`) and its unit heading. `separate` replaces
   * them with its push along x and y, its overlap with those ahead (all in `PARTS`), and its tally.
   */
  notes: { kind: 'f32' },
  /** Where each cell's bodies start in the grid arrays. Two cells past the last repeat the first two. */
  cellStart: { kind: 'i32' },
  /** The bodies in cell order, in quanta. Once separation is done, `report` writes its lists over these. */
  gridX: { kind: 'i32' },
  gridY: { kind: 'i32' },
  gridSlot: { kind: 'i32' },
  gridRadius: { kind: 'f32' },
} as const satisfies ColumnList;

const ARRAYS = { ...SLOT_COLUMNS, ...WORK_ARRAYS };
type ArrayName = keyof typeof ARRAYS;

export interface CrowdMemory extends ColumnsOf<typeof ARRAYS> {
  /** Other views of `notes`. */
  readonly places: Int32Array;
  readonly spare: Float64Array;
  /** Other names for the grid arrays. */
  readonly far: Int32Array;
  readonly touching: Int32Array;
  readonly arrived: Int32Array;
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

export function layOut(slots: number, players: number): Layout {
  const grid = slots + RUN_LIMIT;
  const special: Partial<Record<ArrayName, number>> = {
    orders: ORDER_COUNT,
    sizes: SIZE_COUNT,
    players: 2 * players,
    notes: 4 * slots,
    cellStart: cellsFor(slots),
    gridX: grid,
    gridY: grid,
    gridSlot: grid,
    gridRadius: grid,
  };
  const addresses = {} as Record<ArrayName, number>;
  const lengths = {} as Record<ArrayName, number>;
  let bytes = 0;
  for (const name of Object.keys(ARRAYS) as ArrayName[]) {
    addresses[name] = bytes;
    lengths[name] = (special[name] ?? slots) + OVERRUN;
    // An odd number of lines each, so that columns read side by side fall in different sets of the cache.
    bytes += (Math.ceil((lengths[name] * ARRAY_OF[ARRAYS[name].kind].BYTES_PER_ELEMENT) / CACHE_LINE) | 1) * CACHE_LINE;
  }
  return { bytes, addresses, lengths };
}

export function viewMemory(buffer: ArrayBuffer, { addresses, lengths }: Layout): CrowdMemory {
  const view = (name: ArrayName) => new ARRAY_OF[ARRAYS[name].kind](buffer, addresses[name], lengths[name]);
  return Object.fromEntries([
    ...(Object.keys(ARRAYS) as ArrayName[]).map((name) => [name, view(name)]),
    ['places', new Int32Array(buffer, addresses.notes, lengths.notes)],
    ['spare', new Float64Array(buffer, addresses.notes, lengths.notes / 2)],
    ['far', view('gridX')],
    ['touching', view('gridY')],
    ['arrived', view('gridSlot')],
  ]) as CrowdMemory;
}
