import { LIMITS, type Player, type World } from '../../index.js';
import type { Position } from '../../wire/events.js';

/** Seconds of running that a character can save up, for packets that arrive in a bunch. */
const BURST_SECONDS = 1;
/** Seconds of running between two reports, within which a client may have rounded a corner. */
const CORNER_SECONDS = 0.25;
/** How far short of a wall a move ends, in cells, so that a client's rounding does not put it inside. */
const CLEARANCE = 0.01;
/** In cells: how far inside the bounds a place on their very edge counts as being. */
const EDGE_INSET = 1e-6;
/** Bounds the search for the way out of a wall. */
const MAX_PROBES = 1000;

type Point = Pick<Position, 'x' | 'y'>;

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min, -LIMITS.coordinate), max, LIMITS.coordinate);
}

function distance(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

/** The place `reach` along the way, or `to` itself if that is nearer. */
function toward(from: Point, to: Point, reach: number): Point {
  const share = reach / distance(from, to);
  return share < 1 ? { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } : to;
}

/** A bound that lies on a grid line belongs to the free ground beyond it, and would be a path past the last walls. */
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

/** True if the place is within the bounds, and in no wall. */
export function canStand(world: World, place: Point): boolean {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  return place.x >= minX && place.x <= maxX && place.y >= minY && place.y <= maxY && isClear(world, place, place);
}

/** For one whom the game has put inside a wall: the first free place on its way to `to`, or `to` if there is none. */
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
  // Bounded, since far from the origin the halves may stop shrinking.
  for (let halvings = 0; halvings < 48 && blocked - clear > clearance; halvings++) {
    const middle = (clear + blocked) / 2;
    if (isClear(world, from, toward(from, to, middle))) clear = middle;
    else blocked = middle;
  }
  const stop = toward(from, to, Math.max(0, clear - clearance));
  return isClear(world, from, stop) ? stop : from;
}

/** Holds one character to its speed, the bounds and the walls. It goes by real time, as the client does. */
export class MoveValidator {
  /** Seconds of running in hand. */
  #budget = BURST_SECONDS;
  #at = performance.now();
  /** Where its client last knew it to be. */
  #known: Point | undefined;
  /** Until when reports from before a forced move may still be on their way. */
  #staleUntil = 0;

  /** Notes where a request of the client's own has left the character. */
  confirm({ x, y }: Point): void {
    this.#known = { x, y };
    this.#staleUntil = 0;
  }

  /** Notes that the game has moved the character. */
  noteForcedMove(): void {
    this.#staleUntil = performance.now() + BURST_SECONDS * 1000;
  }

  /** True for a report that was sent before its client heard of a forced move, and would undo that. */
  isStale(player: Player, goal: Point): boolean {
    if (!this.#known || this.#staleUntil === 0 || performance.now() > this.#staleUntil) return false;
    return distance(goal, this.#known) < distance(goal, player);
  }

  /** As far toward `goal` as the player can have got. Height is the client's own affair. */
  walk(world: World, player: Player, goal: Position): Position {
    const now = performance.now();
    this.#budget = Math.min(BURST_SECONDS, this.#budget + (now - this.#at) / 1000);
    this.#at = now;

    const { minX, minY, maxX, maxY } = world.pack.bounds;
    const reach = this.#budget > 0 ? this.#budget * player.speed : 0;
    let to = toward(player, { x: clamp(goal.x, minX, maxX), y: clamp(goal.y, minY, maxY) }, reach);
    let walked = distance(player, to);
    if (!isClear(world, player, to)) {
      // One whom the game has put inside a wall may walk out of it, but not through the next.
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
