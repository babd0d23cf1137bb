import type { Point, Range } from '../pack/values.js';
import { directionOf, FULL_TURN } from '../space/angles.js';
import { random, type Stream, within } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';

/** With three quarters of the ring out of bounds, as in a corner, all of these fail once in a million. */
export const PLACEMENT_TRIES = 48;
/** A point on the ring's inner edge must not be refused for a rounding error. */
const INNER_EDGE = 1 - 1e-9;

/** True if an arrival there would be on free ground, and no nearer than the ring's inner radius to any player. */
export function isFairPlace(state: WorldState, place: Point, ring: Range): boolean {
  if (!state.terrain.isFree(place.x, place.y)) return false;
  return ring[0] === 0 || !state.playerIndex.nearest(place.x, place.y, ring[0] * INNER_EDGE);
}

export function pointAround(centre: Point, angle: number, distance: number): Point {
  const point = directionOf(angle, { x: 0, y: 0 });
  point.x = centre.x + point.x * distance;
  point.y = centre.y + point.y * distance;
  return point;
}

/** True unless walls cut `place` off from `centre`. */
export function leadsTo({ terrain }: WorldState, place: Point, centre: Point): boolean {
  return !terrain.walls || terrain.canReach(place.x, place.y, centre, Number.POSITIVE_INFINITY);
}

/**
 * A fair place on the ring round `centre`, at a uniform angle, and with a route there if possible; `undefined` if a
 * bounded search finds none.
 */
export function placeOnRing(state: WorldState, stream: Stream, centre: Point, ring: Range): Point | undefined {
  let cutOff: Point | undefined;
  for (let attempt = 0; attempt < PLACEMENT_TRIES; attempt++) {
    const place = pointAround(centre, random(stream) * FULL_TURN, within(stream, ring));
    if (!isFairPlace(state, place, ring)) continue;
    if (leadsTo(state, place, centre)) return place;
    cutOff ??= place;
  }
  return cutOff;
}
