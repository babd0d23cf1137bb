import { LIVE } from '../flags';
import { BODIES, CELL_BITS, CELLS, LARGE_BODIES, RUN_LIMIT, SLOTS, STRIDE } from '../tuning';
import { get, getVector, set, setVector, size } from './access';
import { cellStart, flags, gridPlace, gridSlot, largeMarks, shapes, sizes } from './memory';

/** The least radius, in quanta, of a body too wide for a cell. */
const LEAST_LARGE: f32 = <f32>(1 << (CELL_BITS - 1));

@inline
export function shapeX(slot: i32): i32 {
  return load<i32>(shapes + (slot << 4));
}

@inline
export function shapeY(slot: i32): i32 {
  return load<i32>(shapes + (slot << 4), 4);
}

@inline
export function shapeRadius(slot: i32): f32 {
  return load<f32>(shapes + (slot << 4), 8);
}

@inline
export function cellAt(x: i32, y: i32, stride: i32): i32 {
  return (x >> CELL_BITS) + (y >> CELL_BITS) * stride;
}

/** A counting sort of the bodies into wrapped cells, so that three cells side by side are one run of the grid. */
export function fillGrid(): void {
  countCells();
  const bodies = sumCells(size(CELLS));
  placeBodies();
  repeatFirstCells(bodies);
  set<i32>(sizes, BODIES, bodies);
}

function countCells(): void {
  const slots = size(SLOTS);
  const lastCell = size(CELLS) - 1;
  const stride = size(STRIDE);
  memory.fill(cellStart, 0, size(CELLS) << 2);
  for (let slot = 0; slot < slots; slot++) {
    if (!(get<i32>(flags, slot) & LIVE)) continue;
    const cell = cellAt(shapeX(slot), shapeY(slot), stride) & lastCell;
    set<i32>(cellStart, cell, get<i32>(cellStart, cell) + 1);
  }
}

/** Turns each cell's count into where it ends, four cells at a time. Returns the total. */
function sumCells(cells: i32): i32 {
  const zero = i32x4.splat(0);
  let total = zero;
  let cell = 0;
  do {
    let sums = getVector<i32>(cellStart, cell);
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5));
    setVector<i32>(cellStart, cell, i32x4.add(sums, total));
    total = i32x4.add(total, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  } while ((cell += 4) < cells);
  return i32x4.extract_lane(total, 0);
}

/** Fills each cell from its end, which leaves `cellStart` at its start. */
function placeBodies(): void {
  const lastCell = size(CELLS) - 1;
  const stride = size(STRIDE);
  let largeBodies = 0;
  for (let slot = size(SLOTS) - 1; slot >= 0; slot--) {
    if (!(get<i32>(flags, slot) & LIVE)) continue;
    const x = shapeX(slot);
    const y = shapeY(slot);
    const cell = cellAt(x, y, stride) & lastCell;
    const entry = get<i32>(cellStart, cell) - 1;
    set<i32>(cellStart, cell, entry);
    if (shapeRadius(slot) >= LEAST_LARGE) {
      set<i32>(largeMarks, entry >> 5, get<i32>(largeMarks, entry >> 5) | (1 << entry));
      largeBodies++;
    }
    set<i32>(gridPlace, entry, (x & 0xffff) | (y << 16));
    set<i32>(gridSlot, entry, slot);
  }
  set<i32>(sizes, LARGE_BODIES, largeBodies);
}

/** Repeats the first two cells after the last, so that no run is cut where the numbers wrap. */
function repeatFirstCells(bodies: i32): void {
  const cells = size(CELLS);
  const repeated = min(get<i32>(cellStart, 2), RUN_LIMIT);
  for (let entry = 0; entry < repeated; entry++) {
    set<i32>(gridPlace, bodies + entry, get<i32>(gridPlace, entry));
    set<i32>(gridSlot, bodies + entry, get<i32>(gridSlot, entry));
  }
  set<i32>(cellStart, cells, bodies);
  set<i32>(cellStart, cells + 1, bodies + min(get<i32>(cellStart, 1), RUN_LIMIT));
  set<i32>(cellStart, cells + 2, bodies + repeated);
}
