import type { Bounds, EnemyFilter, Player, Point, World } from '../../index.js';

export function length({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}

export function vectorBetween(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** `a` plus `weight` times `b`. */
export function addScaled(a: Point, b: Point, weight: number): Point {
  return { x: a.x + weight * b.x, y: a.y + weight * b.y };
}

/** Scales a vector to length 1. A zero vector stays zero. */
export function normalize(vector: Point): Point {
  const size = length(vector) || 1;
  return { x: vector.x / size, y: vector.y / size };
}

/** The nearest point within the bounds. */
export function clampToBounds({ x, y }: Point, { minX, minY, maxX, maxY }: Bounds): Point {
  return { x: Math.min(Math.max(x, minX), maxX), y: Math.min(Math.max(y, minY), maxY) };
}

/** Leaves pets, allies and bystanders out of a query. */
export const foesOf = ({ id }: Player): EnemyFilter => ({ foeOf: { player: id } });

/** How far a player may walk in `dt` seconds, with its statuses. */
export const strideOf = ({ speed, speedFactor }: Player, dt: number): number => speed * speedFactor * dt;

/** A unit vector that points away from the foes within `range`. Nearer enemies count for more. */
export function awayFromEnemies(world: World, me: Player, range: number): Point {
  const sum = { x: 0, y: 0 };
  for (const id of world.inCircle(me.x, me.y, range, foesOf(me))) {
    const away = vectorBetween(world.enemy(id) as Point, me);
    const squared = away.x * away.x + away.y * away.y;
    if (squared === 0) continue;
    sum.x += away.x / squared;
    sum.y += away.y / squared;
  }
  return normalize(sum);
}

/** A push away from the bounds: on each axis, 0 at `margin` from them, rising to 1 on them. */
export function awayFromEdges(world: World, me: Point, margin: number): Point {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  const push = (gap: number): number => Math.max(0, 1 - gap / (margin || 1));
  return { x: push(me.x - minX) - push(maxX - me.x), y: push(me.y - minY) - push(maxY - me.y) };
}

/**
 * Moves a player up to `distance` in a direction, staying inside the bounds and sliding along walls. Returns false if a
 * wall was in the way.
 */
export function walk(world: World, me: Player, direction: Point, distance: number): boolean {
  const { bounds, grid } = world.pack;
  const { x, y } = clampToBounds(addScaled(me, normalize(direction), distance), bounds);
  // `canSee` is always false from inside a wall, so a player who is in one is allowed to walk out.
  if (!grid || world.canSee(me.x, me.y, x, y) || isInWall(world, me)) {
    world.movePlayer(me.id, x, y);
    return true;
  }
  if (x !== me.x && world.canSee(me.x, me.y, x, me.y)) world.movePlayer(me.id, x, me.y);
  else if (world.canSee(me.x, me.y, me.x, y)) world.movePlayer(me.id, me.x, y);
  return false;
}

export function isInWall(world: World, { x, y }: Point): boolean {
  const { grid } = world.pack;
  return !!grid && world.isBlocked(Math.floor((x - grid.x) / grid.cell), Math.floor((y - grid.y) / grid.cell));
}
