// How a combatant stands on the terrain: which ground is its own, which storey it is on, and the links that it crosses.
import type { Spot } from '../pack/values.js';
import type { Corner, Ground } from '../space/terrain.js';
import { valueOr } from '../state/columns.js';
import { emit } from '../state/state.js';
import { distanceTo, isSeenFrom, placeOf, radiusOf, typeOf, xOf, yOf, zOf } from './combatant.js';
import type { WorldState } from './world-state.js';

/** The terrain as this enemy finds it, by its size and how it moves. */
export function groundOf(state: WorldState, row: number): Ground {
  const { terrain } = state;
  if (!terrain.obstructed) return terrain;
  const { moves, radius } = typeOf(state, row);
  return terrain.groundFor(moves, radius);
}

/** A point that has its height only on a navigation mesh, so that a flat world's events and saves hold none. */
export function spotAt({ terrain }: WorldState, x: number, y: number, z = 0): Spot {
  return terrain.level ? { x, y, z } : { x, y };
}

/** A place that the game names. On a mesh it lies on the surface nearest to its height or, with none, to `usual`. */
export function wishedSpot(state: WorldState, { x, y, z }: Spot, usual: number): Spot {
  return spotAt(state, x, y, state.terrain.level?.heightNear(x, y, z ?? usual));
}

export function homeOf(state: WorldState, row: number): Spot {
  const { homeX, homeY, z } = state.rows;
  return spotAt(state, homeX[row], homeY[row], valueOr(z, row, 0));
}

/** Where an enemy that strolls, marches or runs home is going. */
export function walkGoalOf(state: WorldState, row: number): Spot {
  const { goalX, goalY, goalZ } = state.rows;
  return spotAt(state, goalX[row], goalY[row], valueOr(goalZ, row, 0));
}

/** True unless a navigation mesh puts it on another storey than a place. */
export function isOnStorey(state: WorldState, row: number, x: number, y: number, z = 0): boolean {
  return state.terrain.level?.onOneStorey(x, y, z, xOf(state, row), yOf(state, row), zOf(state, row)) ?? true;
}

/** True within `range` of a place, and on its storey. */
export function isAt(state: WorldState, row: number, { x, y, z }: Spot, range: number): boolean {
  return distanceTo(state, row, x, y) <= range && isOnStorey(state, row, x, y, z);
}

/** True if something that spreads over the ground from a place gets to it: no wall shelters it, and no floor. */
export function isExposedTo(state: WorldState, row: number, x: number, y: number, z = 0): boolean {
  return isOnStorey(state, row, x, y, z) && isSeenFrom(state, row, x, y, z);
}

/** True if two bodies are near enough in height to touch. */
export function areLevel(state: WorldState, row: number, other: number): boolean {
  const { level } = state.terrain;
  return !level || Math.abs(zOf(state, row) - zOf(state, other)) < level.height;
}

export function isCrossing({ terrain, crowd, rows }: WorldState, row: number): boolean {
  return terrain.level !== undefined && crowd.slots.link[rows.slot[row]] >= 0;
}

/** Where an enemy's next route starts: where it stands, or at the far end of the link that it is on. */
export function routeStartOf(state: WorldState, row: number): Spot {
  const crossing = state.terrain.level?.crossings[state.crowd.slots.link[state.rows.slot[row]]];
  return crossing ? spotAt(state, crossing.to.x, crossing.to.y, crossing.to.z) : placeOf(state, row);
}

/** Sets an enemy off along the link that starts at a corner, if there is one and it has come near enough. */
export function enterLink(state: WorldState, row: number, corner: Corner, speed: number): boolean {
  const { level, resolution } = state.terrain;
  const { link = -1 } = corner;
  // A crowd cannot all tread on one point.
  if (!level || link < 0 || speed === 0 || !isAt(state, row, corner, resolution / 2 + radiusOf(state, row)))
    return false;
  if (isCrossing(state, row)) return false;
  const { kind, to, length, seconds = length / speed } = level.crossings[link];
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  slots.link[slot] = link;
  slots.polygon[slot] = -1;
  slots.crossed[slot] = 0;
  slots.crossingRate[slot] = 1 / seconds;
  const from = { fromX: xOf(state, row), fromY: yOf(state, row), fromZ: zOf(state, row) };
  emit(state, 'traversing', { id: state.rows.id[row], link: kind, ...from, x: to.x, y: to.y, z: to.z, seconds });
  return true;
}
