import { ArgumentError } from '../api/errors.js';
import { setDoor } from '../space/walls/doors.js';
import type { WorldState } from '../state/world-state.js';
import { checkBoolean, refuse } from './checks.js';

function checkLine(value: number, name: string, count: number): number {
  if (!Number.isInteger(value) || value < 0 || value >= count) {
    refuse(name, `a whole number from 0 to ${count - 1}`, value);
  }
  return value + 0;
}

export function setBlocked(state: WorldState, column: number, row: number, blocked: boolean): void {
  const { walls } = state.terrain;
  if (!walls) throw new ArgumentError(`pack "${state.pack.name}" has no grid`);
  const { rows } = walls.floor.grid;
  setDoor(
    state,
    walls,
    checkLine(column, 'column', rows[0].length),
    checkLine(row, 'row', rows.length),
    checkBoolean(blocked, 'blocked'),
  );
}
