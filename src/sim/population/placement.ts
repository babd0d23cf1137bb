import { placeOf } from '../bodies/combatant.js';
import { indexOfType } from '../bodies/enemy.js';
import { spotAt } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import type { SpawnPoint } from '../pack/tables.js';
import type { Point, Range, Spot } from '../pack/values.js';
import { FULL_TURN, length } from '../space/angles.js';
import { clampToBounds, pointAround } from '../space/shapes.js';
import { random, type Stream, within } from '../state/random.js';

/** The fewest and the most places that a search tries. Between them, it tries enough to find the narrowest passage. */
export const LEAST_TRIES = 48;
const MOST_TRIES = 1 << 16;
const TRIES_PER_PASSAGE = 3;
/** Steps of this angle round a circle, and of these shares across a rectangle, cover it evenly however few are taken. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const EVEN_STEP_X = 0.7548776662466927;
const EVEN_STEP_Y = 0.5698402909980532;
/** A point on a ring's edge must not be refused for a rounding error. */
const EDGE = 1 - 1e-9;

/** The ring that was searched in vain round each player, by row. A batch of arrivals keeps one, so as to search only once. */
export type FailedSearches = Map<number, Range>;

function triesFor(passages: number): number {
  return Math.min(MOST_TRIES, LEAST_TRIES + TRIES_PER_PASSAGE * passages);
}

/** True if an arrival there would be on free ground, and no nearer than the ring's inner radius to any player. */
export function isFairPlace(state: WorldState, place: Point, ring: Range): boolean {
  if (!state.terrain.isFree(place.x, place.y)) return false;
  return ring[0] === 0 || state.playerIndex.nearest(place.x, place.y, ring[0] * EDGE) < 0;
}

/**
 * A fair place on the ring round a player, at a uniform angle, with a route to that player. If the player is shut off
 * from the whole ring it is any fair place, and `undefined` if there is none.
 */
export function placeOnRing(
  state: WorldState,
  stream: Stream,
  playerRow: number,
  ring: Range,
  failed: FailedSearches,
): Spot | undefined {
  const { terrain } = state;
  const player = placeOf(state, playerRow);
  const isReachable = terrain.reachableFrom([player]);
  const tries = failed.get(playerRow) === ring ? LEAST_TRIES : triesFor((FULL_TURN * ring[1]) / terrain.resolution);
  const start = random(stream) * FULL_TURN;
  let shutOff: Point | undefined;
  // Three passes. The first is all over the ring. The second follows its inner edge, which every route from the player
  // must cross. The third follows its outer edge, pulled into the bounds, for bounds that leave only a sliver.
  for (let pass = 0; pass < 3; pass++) {
    for (let tried = 0; tried < tries; tried++) {
      const place = pointAround(player, start + tried * GOLDEN_ANGLE, pass ? ring[pass - 1] : within(stream, ring));
      if (pass === 2) clampToBounds(terrain.bounds, place);
      if (pass === 2 && length(place.x - player.x, place.y - player.y) * EDGE > ring[1]) continue;
      const reachable = isReachable(place);
      if ((shutOff && !reachable) || !isFairPlace(state, place, ring)) continue;
      if (reachable) return place;
      shutOff = place;
    }
  }
  failed.set(playerRow, ring);
  return shutOff;
}

/** The first place in a spawn's area, within the bounds, that `fits`. It starts at these shares of the way across. */
function searchArea(
  { terrain }: WorldState,
  { x, y, area = [0, 0] }: SpawnPoint,
  fits: (place: Point) => boolean,
  shareX = 0.5,
  shareY = 0.5,
): Point | undefined {
  const least = { x: x - area[0], y: y - area[1] };
  const most = { x: x + area[0], y: y + area[1] };
  clampToBounds(terrain.bounds, least);
  clampToBounds(terrain.bounds, most);
  const width = most.x - least.x;
  const height = most.y - least.y;
  const tries = triesFor((width / terrain.resolution + 1) * (height / terrain.resolution + 1));
  for (let tried = 0; tried < tries; tried++) {
    const place = {
      x: least.x + ((shareX + tried * EVEN_STEP_X) % 1) * width,
      y: least.y + ((shareY + tried * EVEN_STEP_Y) % 1) * height,
    };
    if (fits(place)) return place;
  }
  return undefined;
}

/**
 * Returns a function that picks homes for a spawn's residents: its point, or places in the part of its area that
 * players can reach. If they can reach none of it yet, as behind a shut door, it is the part round the area's middle.
 */
export function homePicker(state: WorldState, spawn: SpawnPoint): () => Spot {
  const { terrain, streams } = state;
  const { level } = terrain;
  const point = spotAt(state, spawn.x, spawn.y, spawn.z);
  terrain.groundFor(state.types[indexOfType(state, spawn.enemy)].moves, 0).settle(point);
  if (!spawn.area) return () => point;
  // On a mesh, each place that is tried starts at the height of the spawn point, and must end on its storey.
  const onStorey = (fits: (place: Spot) => boolean) => (place: Spot) => {
    if (!level) return fits(place);
    place.z = level.heightNear(place.x, place.y, point.z ?? 0);
    return fits(place) && level.onOneStorey(place.x, place.y, place.z, point.x, point.y, point.z ?? 0);
  };
  const anchor =
    searchArea(state, spawn, onStorey(terrain.reachableFrom())) ??
    searchArea(
      state,
      spawn,
      onStorey(({ x, y, z }) => terrain.isFree(x, y, z)),
    );
  if (!anchor) return () => point;
  const isJoined = onStorey(terrain.reachableFrom([anchor]));
  return () => searchArea(state, spawn, isJoined, random(streams.residents), random(streams.residents)) ?? anchor;
}
