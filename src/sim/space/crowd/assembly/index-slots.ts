import { LIVE } from '../slots';
import { INDEX_CELL, INDEX_LARGEST, INDEX_SIDE, ROUNDER, SLOTS } from '../tuning';
import { get, set, size } from './access';
import { sumCells } from './grid';
import { cellStart, flags, gridPlace as cellOf, gridSlot as entryOf, orders, radius, sums as entries, x, y } from './memory';

/** A counting sort of the living into the cells of the queries' index. It runs between moves, and only on demand. */
export function indexSlots(): void {
  const cells = size(INDEX_SIDE) * size(INDEX_SIDE) + 4;
  memory.fill(cellStart, 0, cells << 2);
  countSlots();
  sumCells(cells);
  placeSlots();
}

@inline
function lineAt(coordinate: f64, scale: f64): i32 {
  return <i32>reinterpret<i64>(coordinate * scale + ROUNDER);
}

function countSlots(): void {
  const slots = size(SLOTS);
  const side = size(INDEX_SIDE);
  const width = get<f64>(orders, INDEX_CELL);
  const scale = 1 / width;
  let largest: f64 = 0;
  for (let slot = 0; slot < slots; slot++) {
    if (!(get<i32>(flags, slot) & LIVE)) continue;
    let cell = (lineAt(get<f64>(y, slot), scale) & (side - 1)) * side + (lineAt(get<f64>(x, slot), scale) & (side - 1));
    const own = <f64>get<f32>(radius, slot);
    if (own > width) cell = side * side;
    else if (own > largest) largest = own;
    set<i32>(cellOf, slot, cell);
    set<i32>(cellStart, cell, get<i32>(cellStart, cell) + 1);
  }
  set<f64>(orders, INDEX_LARGEST, largest);
}

/** Fills each cell from its end, which leaves `cellStart` at its start. */
function placeSlots(): void {
  const slots = size(SLOTS);
  for (let slot = 0; slot < slots; slot++) {
    if (!(get<i32>(flags, slot) & LIVE)) continue;
    const cell = get<i32>(cellOf, slot);
    const entry = get<i32>(cellStart, cell) - 1;
    set<i32>(cellStart, cell, entry);
    set<i32>(entryOf, slot, entry);
    set<i32>(entries, entry, slot);
  }
}
