import { placeOf } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import type { EnemyType } from '../pack/enemy-type.js';
import type { Formation } from '../pack/tables.js';
import type { Point, Range } from '../pack/values.js';
import { directionOf, FULL_TURN, length } from '../space/angles.js';
import { pointAround } from '../space/shapes.js';
import { between, random, within } from '../state/random.js';
import { type FailedSearches, GOLDEN_ANGLE, isFairPlace, LEAST_TRIES, placeOnRing } from './placement.js';

export interface Arrival extends Point {
  heading?: Point;
}

/** Who arrives, and round whom. `spacing` is the distance between neighbours. */
interface Party {
  centre: Point;
  ring: Range;
  count: number;
  spacing: number;
}

/** On a sunflower spiral, this much radius for each root of a member's number puts neighbours about 1 apart. */
const SPIRAL_PITCH = 0.6;
const DEFAULT_SPACING_RADII = 2.5;

/** Abreast, all facing the same way: across the line from its middle to the centre. */
function line(state: WorldState, { centre, ring, count, spacing }: Party): Arrival[] {
  const { waves } = state.streams;
  const half = ((count - 1) * spacing) / 2;
  const farthestMiddle = Math.sqrt(Math.max(ring[0] * ring[0], ring[1] * ring[1] - half * half));
  const distance = between(waves, ring[0], farthestMiddle);
  const heading = directionOf(random(waves) * FULL_TURN, { x: 0, y: 0 });
  return Array.from({ length: count }, (_, member) => {
    const aside = member * spacing - half;
    return {
      x: centre.x - heading.x * distance - heading.y * aside,
      y: centre.y - heading.y * distance + heading.x * aside,
      heading,
    };
  });
}

/** Evenly spaced, all the way round. */
function encircle(state: WorldState, { centre, ring, count }: Party): Arrival[] {
  const distance = within(state.streams.waves, ring);
  const start = random(state.streams.waves) * FULL_TURN;
  return Array.from({ length: count }, (_, member) =>
    pointAround(centre, start + (member * FULL_TURN) / count, distance),
  );
}

/** Packed round one point. A cluster too wide for the ring is squeezed onto it, and the crowd spreads it out. */
function cluster(state: WorldState, { centre, ring, count, spacing }: Party): Arrival[] {
  const { waves } = state.streams;
  const pitch = spacing * SPIRAL_PITCH;
  const margin = Math.min(pitch * Math.sqrt(count), (ring[1] - ring[0]) / 2);
  const middle = pointAround(centre, random(waves) * FULL_TURN, between(waves, ring[0] + margin, ring[1] - margin));
  return Array.from({ length: count }, (_, member) => {
    const { x, y } = pointAround(middle, member * GOLDEN_ANGLE, pitch * Math.sqrt(member));
    const distance = length(x - centre.x, y - centre.y);
    const squeeze = distance > 0 ? Math.min(ring[1], Math.max(ring[0], distance)) / distance : 1;
    return { x: centre.x + (x - centre.x) * squeeze, y: centre.y + (y - centre.y) * squeeze };
  });
}

const SHAPES: Record<Formation, (state: WorldState, party: Party) => Arrival[]> = { line, ring: encircle, cluster };

/**
 * Fair places for `count` enemies round a player. If no try fits the whole formation, the members that do not fit
 * find places of their own. Returns fewer than `count` only when even that fails.
 */
export function placeArrivals(
  state: WorldState,
  type: EnemyType,
  player: number,
  count: number,
  formation: Formation | undefined,
  failed: FailedSearches,
): Arrival[] {
  const centre = placeOf(state, player);
  const ring = type.spawnRing ?? state.values.waveRing;
  const party = { centre, ring, count, spacing: type.group?.spacing ?? type.radius * DEFAULT_SPACING_RADII };
  const isReachable = state.terrain.reachableFrom([centre]);
  let arrivals: Arrival[] = [];
  for (let attempt = 0; formation && attempt < LEAST_TRIES && arrivals.length < count; attempt++) {
    const fair = SHAPES[formation](state, party).filter(
      (arrival) => isFairPlace(state, arrival, ring) && (type.movement === 'sweep' || isReachable(arrival)),
    );
    if (fair.length > arrivals.length) arrivals = fair;
  }
  while (arrivals.length < count) {
    const place = placeOnRing(state, state.streams.waves, player, ring, failed);
    if (!place) break;
    arrivals.push(place);
  }
  return arrivals;
}
