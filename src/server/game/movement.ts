import { LIMITS, type Player, type World } from '../../index.js';
import type { Position } from '../../wire/events.js';

/** Seconds of movement that a character can save up, to allow for packets that arrive in a burst. */
const BURST_SECONDS = 1;
/**
 * A move that takes at most this many seconds may cut a corner, since the client may have walked round it between two
 * reports.
 */
const CORNER_SECONDS = 0.25;
/** How far short of a wall a move ends, in cells, so that a client's rounding does not put it inside. */
const CLEARANCE = 0.01;
/** A position exactly on the bounds is tested as if it were this far inside them, in cells. */
const EDGE_INSET = 1e-6;
/** Limits the search for the way out of a wall. */
const MAX_PROBES = 1000;

type Point = Pick<Position, 'x' | 'y'>;

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min, -LIMITS.coordinate), max, LIMITS.coordinate);
}

function distance(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

/** Returns the point `reach` units from `from` toward `to`, or `to` itself if that is nearer. */
function toward(from: Point, to: Point, reach: number): Point {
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

function isClear(world: World, from: Point, to: Point): boolean {
  const { bounds, grid } = world.pack;
  const inset = EDGE_INSET * (grid?.cell ?? 0);
  return world.canSee(
    offEdge(from.x, bounds.minX, bounds.maxX, inset),
    offEdge(from.y, bounds.minY, bounds.maxY, inset),
    offEdge(to.x, bounds.minX, bounds.maxX, inset),
    offEdge(to.y, bounds.minY, bounds.maxY, inset),
  );
}

/** True if the position is within the bounds and not inside a wall. */
export function canStand(world: World, place: Point): boolean {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  return place.x >= minX && place.x <= maxX && place.y >= minY && place.y <= maxY && isClear(world, place, place);
}

/**
 * For a player whom the game has put inside a wall, returns the first free point toward `to`, or `to` if there is none.
 */
function wayOut(world: World, from: Point, to: Point): Point {
  const probeLength = Math.max(CLEARANCE * (world.pack.grid?.cell ?? 1), distance(from, to) / MAX_PROBES);
  for (let probes = 1; ; probes++) {
    const place = toward(from, to, probes * probeLength);
    if (place === to || isClear(world, place, place)) return place;
  }
}

function roundsCorner(world: World, from: Point, to: Point): boolean {
  const corners = [
    { x: to.x, y: from.y },
    { x: from.x, y: to.y },
  ];
  return corners.some((corner) => isClear(world, from, corner) && isClear(world, corner, to));
}

function shortOfWall(world: World, from: Point, to: Point): Point {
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

/**
 * Checks one character's moves against its speed, the bounds and the walls. It measures real time, as the client does.
 */
export class MoveValidator {
  /** Seconds of movement that the character has saved up. */
  #budget = BURST_SECONDS;
  #at = performance.now();
  /** The last position that the client and the server agreed on. */
  #known: Point | undefined;
  /** Until this time, positions that the client sent before a forced move may still arrive. */
  #staleUntil = 0;

  /** Records the position that a request from the client has led to. */
  confirm({ x, y }: Point): void {
    this.#known = { x, y };
    this.#staleUntil = 0;
  }

  /** Notes that the game has moved the character. */
  noteForcedMove(): void {
    this.#staleUntil = performance.now() + BURST_SECONDS * 1000;
  }

  /**
   * True for a position that the client probably sent before it learned of a forced move. Applying it would undo that
   * move.
   */
  isStale(player: Player, goal: Point): boolean {
    if (!this.#known || this.#staleUntil === 0 || performance.now() > this.#staleUntil) return false;
    return distance(goal, this.#known) < distance(goal, player);
  }

  /** Returns the farthest point toward `goal` that the player could have reached. The height is not checked. */
  walk(world: World, player: Player, goal: Position): Position {
    const now = performance.now();
    this.#budget = Math.min(BURST_SECONDS, this.#budget + (now - this.#at) / 1000);
    this.#at = now;

    const { minX, minY, maxX, maxY } = world.pack.bounds;
    const reach = this.#budget > 0 ? this.#budget * player.speed : 0;
    let to = toward(player, { x: clamp(goal.x, minX, maxX), y: clamp(goal.y, minY, maxY) }, reach);
    let walked = distance(player, to);
    if (!isClear(world, player, to)) {
      // A player whom the game has put inside a wall may walk out of it, but not through the next wall.
      const from = isClear(world, player, player) ? player : wayOut(world, player, to);
      const detour = Math.abs(to.x - player.x) + Math.abs(to.y - player.y);
      const cornered = walked <= CORNER_SECONDS * player.speed && detour <= reach && roundsCorner(world, player, to);
      if (!cornered && from !== to && !isClear(world, from, to)) to = shortOfWall(world, from, to);
      walked = cornered ? detour : distance(player, to);
    }
    if (walked > 0) this.#budget = Math.max(0, this.#budget - walked / player.speed);
    return { x: to.x, y: to.y, z: clamp(goal.z, -LIMITS.coordinate, LIMITS.coordinate) };
  }
}
