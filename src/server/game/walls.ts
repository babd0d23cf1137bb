// Where a character's move ends among the walls and gaps of a grid.
import type { Point, World } from '../../index.js';
import type { Position } from '../../wire/events.js';

/** How far short of a wall a move ends, in cells, so that a client's rounding does not put it inside. */
const CLEARANCE = 0.01;
/** A position exactly on the bounds is tested as if it were this far inside them, in cells. */
const EDGE_INSET = 1e-6;
/** Limits the search for the way out of a wall. */
const MAX_PROBES = 1000;

export function distance(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

/** Returns the point `reach` units from `from` toward `to`, or `to` itself if that is nearer. */
export function toward(from: Point, to: Point, reach: number): Point {
  const share = reach / distance(from, to);
  return share < 1 ? { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } : to;
}

/**
 * Moves a coordinate that lies on the bounds slightly inward. The far edge of the map belongs to the empty cells beyond
 * the grid, so a player could otherwise walk along it past any wall.
 */
function offEdge(value: number, min: number, max: number, inset: number): number {
  const inward = Math.min(inset + Math.abs(value) * Number.EPSILON, (max - min) / 2);
  return value >= min && value <= max ? Math.min(Math.max(value, min + inward), max - inward) : value;
}

/** True if no wall or gap lies between the two points, or under either. */
export function isClear(world: World, from: Point, to: Point): boolean {
  const { bounds, grid } = world.pack;
  if (!grid) return true;
  const inset = EDGE_INSET * grid.cell;
  const [start, end] = [from, to].map(({ x, y }) => ({
    x: offEdge(x, bounds.minX, bounds.maxX, inset),
    y: offEdge(y, bounds.minY, bounds.maxY, inset),
  }));
  // Sight stops at walls and crosses gaps. Asking it first spares a search for the way out of a wall.
  if (!world.canSee(start.x, start.y, end.x, end.y)) return false;
  const reached = distance(start, end) > 0 ? world.limitMove(start, end) : world.nearestGround(end);
  return reached.x === end.x && reached.y === end.y;
}

/**
 * Returns where a character that was stored at `place` may stand, or `undefined` if that is now out of bounds, in a wall
 * or over a gap. On a mesh it may have been stored in mid-air, so it is put on the nearest surface.
 */
export function standingPlace(world: World, { x, y, z }: Position): Position | undefined {
  const { bounds, navmesh } = world.pack;
  if (x < bounds.minX || x > bounds.maxX || y < bounds.minY || y > bounds.maxY) return undefined;
  if (navmesh) return world.nearestGround({ x, y, z });
  return isClear(world, { x, y }, { x, y }) ? { x, y, z } : undefined;
}

/**
 * For a player whom the game has put inside a wall, returns the first free point toward `to`, or `to` if there is none.
 */
export function wayOut(world: World, from: Point, to: Point): Point {
  const probeLength = Math.max(CLEARANCE * (world.pack.grid?.cell ?? 1), distance(from, to) / MAX_PROBES);
  for (let probes = 1; ; probes++) {
    const place = toward(from, to, probes * probeLength);
    if (place === to || isClear(world, place, place)) return place;
  }
}

export function roundsCorner(world: World, from: Point, to: Point): boolean {
  const corners = [
    { x: to.x, y: from.y },
    { x: from.x, y: to.y },
  ];
  return corners.some((corner) => isClear(world, from, corner) && isClear(world, corner, to));
}

export function shortOfWall(world: World, from: Point, to: Point): Point {
  const clearance = CLEARANCE * (world.pack.grid?.cell ?? 1);
  let clear = 0;
  let blocked = distance(from, to);
  // The search has a limit because, far from the origin, rounding can stop the interval from shrinking.
  for (let halvings = 0; halvings < 48 && blocked - clear > clearance; halvings++) {
    const middle = (clear + blocked) / 2;
    if (isClear(world, from, toward(from, to, middle))) clear = middle;
    else blocked = middle;
  }
  const stop = toward(from, to, Math.max(0, clear - clearance));
  return isClear(world, from, stop) ? stop : from;
}
