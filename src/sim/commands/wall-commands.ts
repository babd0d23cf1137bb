import { checkBoolean, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import { isAlive, placeOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import type { WorldState } from '../bodies/world-state.js';

function checkLine(value: number, name: string, count: number): number {
  if (!Number.isInteger(value) || value < 0 || value >= count) {
    refuse(name, `a whole number from 0 to ${count - 1}`, value);
  }
  return value + 0;
}

export function setBlocked(state: WorldState, column: number, row: number, blocked: boolean): void {
  const { walls } = state.terrain;
  if (!walls) throw new ArgumentError(`pack "${state.pack.name}" has no grid`);
  const atColumn = checkLine(column, 'column', walls.columns);
  const atRow = checkLine(row, 'row', walls.rows);
  if (checkBoolean(blocked, 'blocked') === walls.isBlocked(atColumn, atRow)) return;
  walls.setBlocked(atColumn, atRow, blocked);
  moveOutOfWalls(state);
}

/** Puts everyone who stands in a wall, sweepers aside, on free ground nearby, if there is any. */
function moveOutOfWalls(state: WorldState): void {
  const { terrain } = state;
  for (let row = state.values.playerRows; row < state.rows.count; row++) {
    if (!isAlive(state, row) || terrain.isFree(xOf(state, row), yOf(state, row))) continue;
    if (typeOf(state, row).movement === 'sweep') continue;
    const place = placeOf(state, row);
    terrain.settle(place);
    if (terrain.isFree(place.x, place.y)) teleport(state, row, place, 'command', 'direct');
  }
}
