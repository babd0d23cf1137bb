import { BODIES, CELL_BITS, CELLS, LARGE_BODIES, RUN_LIMIT, SLOTS } from '../tuning';
import { get, getVector, set, setVector, size } from './access';
import { cellStart, gridPlace, gridSize, gridSlot, largeMarks, shapes, sizes, sums as cellOf } from './memory';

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
  memory.fill(cellStart, 0, size(CELLS) << 2);
  let slot = 0;
  do {
    // A cell of -1 is the padding before the array, which nothing reads.
    const at = cellStart + (get<i32>(cellOf, slot) << 2);
    store<i32>(at, load<i32>(at) + 1);
  } while (++slot < slots);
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
  let largeBodies = 0;
  for (let slot = size(SLOTS) - 1; slot >= 0; slot--) {
    const cell = get<i32>(cellOf, slot);
    if (cell < 0) continue;
    const entry = get<i32>(cellStart, cell) - 1;
    set<i32>(cellStart, cell, entry);
    if (load<i32>(shapes + (slot << 4), 8) >= reinterpret<i32>(LEAST_LARGE)) {
      set<i32>(largeMarks, entry >> 5, get<i32>(largeMarks, entry >> 5) | (1 << entry));
      largeBodies++;
    }
    set<i32>(gridPlace, entry, (shapeX(slot) & 0xffff) | (shapeY(slot) << 16));
    set<f32>(gridSize, entry, shapeRadius(slot));
    set<i32>(gridSlot, entry, slot);
  }
  set<i32>(sizes, LARGE_BODIES, largeBodies);
}

/** Repeats the first two cells after the last, so that no run is cut where the numbers wrap. */
function repeatFirstCells(bodies: i32): void {
  const cells = size(CELLS);
  const repeated = min(get<i32>(cellStart, 2), size(RUN_LIMIT));
  for (let entry = 0; entry < repeated; entry++) {
    set<i32>(gridPlace, bodies + entry, get<i32>(gridPlace, entry));
    set<f32>(gridSize, bodies + entry, get<f32>(gridSize, entry));
    set<i32>(gridSlot, bodies + entry, get<i32>(gridSlot, entry));
  }
  set<i32>(cellStart, cells, bodies);
  set<i32>(cellStart, cells + 1, bodies + min(get<i32>(cellStart, 1), size(RUN_LIMIT)));
  set<i32>(cellStart, cells + 2, bodies + repeated);
}
