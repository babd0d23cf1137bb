import { checkBoolean, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import { isAlive, placeOf, typeOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { groundOf, isCrossing } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import { levelWithRegion } from './known.js';

function checkLine(value: number, name: string, count: number): number {
  if (!Number.isInteger(value) || value < 0 || value >= count) {
    refuse(name, `a whole number from 0 to ${count - 1}`, value);
  }
  return value + 0;
}

export function setBlocked(state: WorldState, which: number | string, second: number | boolean, third?: boolean): void {
  if (typeof which === 'string' && !state.terrain.walls) setRegionBlocked(state, which, second);
  else setCellBlocked(state, which as number, second as number, third);
}

function setCellBlocked(state: WorldState, column: number, row: number, blocked: unknown): void {
  const { walls } = state.terrain;
  if (!walls) throw new ArgumentError(`pack "${state.pack.name}" has no grid`);
  const atColumn = checkLine(column, 'column', walls.columns);
  const atRow = checkLine(row, 'row', walls.rows);
  const shuts = checkBoolean(blocked, 'blocked');
  if (shuts === walls.isBlocked(atColumn, atRow)) return;
  walls.setBlocked(atColumn, atRow, shuts);
  moveOutOfWalls(state);
}

function setRegionBlocked(state: WorldState, region: string, blocked: unknown): void {
  const level = levelWithRegion(state, region, 'region');
  const shuts = checkBoolean(blocked, 'blocked');
  if (shuts === level.isBlocked(region)) return;
  level.setBlocked(region, shuts);
  moveOutOfWalls(state);
}

/** Puts everyone who stands in a wall on free ground nearby, if there is any. Sweepers and those on links stay. */
function moveOutOfWalls(state: WorldState): void {
  for (let row = state.values.playerRows; row < state.rows.count; row++) {
    if (!isAlive(state, row) || typeOf(state, row).movement === 'sweep' || isCrossing(state, row)) continue;
    const ground = groundOf(state, row);
    const place = placeOf(state, row);
    if (ground.isFree(place.x, place.y, place.z)) {
      // One on the very edge of a region may count as standing in the polygon that has just shut.
      if (state.terrain.level) state.crowd.memory.polygon[state.rows.slot[row]] = -1;
      continue;
    }
    ground.settle(place);
    if (ground.isFree(place.x, place.y, place.z)) teleport(state, row, place, 'command', 'direct');
  }
}
