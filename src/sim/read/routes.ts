// What a game can ask of the terrain, for its own characters.
import { checkChoice, checkKeys, checkSize, checkSpot } from '../api/checks.js';
import type { RouteOptions } from '../api/options.js';
import type { RouteCorner } from '../api/views.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Place, Spot } from '../pack/values.js';
import { cornersBetween } from '../space/route.js';
import type { Ground } from '../space/terrain.js';

/** More than the longest way through the largest maze has. */
const MOST_CORNERS = 1 << 24;

const checkPlace = (spot: Spot, name: string): Place => ({ ...checkSpot(spot, name), z: spot.z ?? 0 });

function settled(ground: Ground, spot: Spot, name: string): Place {
  const place = checkPlace(spot, name);
  ground.settle(place);
  return place;
}

export function nearestGround({ terrain }: WorldState, place: Spot): Place {
  return settled(terrain, place, 'nearestGround: place');
}

export function route(
  { terrain }: WorldState,
  from: Spot,
  to: Spot,
  options: RouteOptions = {},
): RouteCorner[] | undefined {
  const { moves = 'walk', radius = 0 } = checkKeys(options, ['moves', 'radius'], 'route: options');
  const ground = terrain.groundFor(
    checkChoice(moves, 'route: moves', ['walk', 'fly', 'phase']),
    checkSize(radius, 'route: radius'),
  );
  const [start, end] = [settled(ground, from, 'route: from'), settled(ground, to, 'route: to')];
  const corners = cornersBetween(ground, terrain.level, start, end, MOST_CORNERS);
  return corners && [start, ...corners, end];
}

export function limitMove({ terrain }: WorldState, from: Spot, to: Spot): Place {
  const end = checkPlace(to, 'limitMove: to');
  terrain.limitMove(checkPlace(from, 'limitMove: from'), end);
  return end;
}
