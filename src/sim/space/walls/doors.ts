import { isAlive, typeOf, xOf, yOf } from '../../state/enemy.js';
import type { WorldState } from '../../state/world-state.js';
import { jump } from '../displace.js';
import { breakTrails } from './trails.js';
import type { WalledGround } from './walled-ground.js';

/** Opens or shuts a cell of the pack's grid. Walkers find out for themselves that their way is barred. */
export function setDoor(state: WorldState, walls: WalledGround, column: number, row: number, blocked: boolean): void {
  if (walls.isBlocked(column, row) === blocked) return;
  walls.setBlocked(column, row, blocked);
  breakTrails(state, walls.floor, column + 1, row + 1);
  freeTheWalledIn(state);
}

/** Puts everyone who stands in a wall, sweepers aside, in the nearest free cell, if there is one. */
function freeTheWalledIn(state: WorldState): void {
  const { terrain } = state;
  for (let row = 0; row < state.enemies.count; row++) {
    if (!isAlive(state, row) || terrain.isFree(xOf(state, row), yOf(state, row))) continue;
    if (typeOf(state, row).movement === 'sweep') continue;
    const place = { x: xOf(state, row), y: yOf(state, row) };
    terrain.settle(place);
    if (terrain.isFree(place.x, place.y)) jump(state, row, place, 'command', 'direct');
  }
}
