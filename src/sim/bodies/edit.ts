// The only ways to write the columns that the rest of the simulation watches. The compiler enforces this.
import type { Spot } from '../pack/values.js';
import { append } from '../state/list.js';
import { Trait, type WritableRows } from '../state/rows.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from './world-state.js';

/**
 * Returns the table for writing to one row, and marks that row. The next sync then works out afresh how its body
 * moves, how it looks and when it wakes. `group` names an optional group of columns that the write needs.
 */
export function edit(state: WorldState, row: number, group?: string): WritableRows {
  const rows = state.rows as WritableRows;
  if (group) allocateGroup(rows, group);
  if (!(rows.traits[row] & Trait.edited)) {
    rows.traits[row] |= Trait.edited;
    append(state.edited, row);
  }
  return rows;
}

export function setTrait(state: WorldState, row: number, trait: number, on: boolean): void {
  const { traits } = edit(state, row);
  traits[row] = on ? traits[row] | trait : traits[row] & ~trait;
}

/** Writes a deadline that has no bearing on movement, and makes sure that the row is awake by then. */
export function setDeadline(
  { rows, earliestWake }: WorldState,
  row: number,
  column: ArrayLike<number>,
  time: number,
): void {
  (column as Float64Array)[row] = time;
  if (time < rows.wakeAt[row]) rows.wakeAt[row] = time;
  if (time < earliestWake[0]) earliestWake[0] = time;
}

export function setHome(state: WorldState, row: number, { x, y, z }: Spot): void {
  state.rows.homeX[row] = x;
  state.rows.homeY[row] = y;
  if (state.terrain.level) setHeight(state, row, z ?? 0);
}

/** A game on flat ground keeps no column of heights. */
export function setHeight({ rows }: WorldState, row: number, z: number): void {
  if (!Object.is(z, 0)) allocateGroup(rows, 'height');
  if (row < rows.z.length) rows.z[row] = z;
}
