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

/** A push may be walked off for this long after it has ended, in case it reached the client late. */
const PUSH_GRACE_SECONDS = 2;
/** The share of a move by which a client's arithmetic may differ from the server's. */
const ROUNDING = 1e-6;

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
  /** What is left of each push that the client has been told to make: a unit vector, a distance and a deadline. */
  #pushes: { x: number; y: number; left: number; until: number }[] = [];

  /** Lets the character go that much farther in that direction, whatever its speed. */
  allowPush({ dx, dy, seconds }: { dx: number; dy: number; seconds: number }): void {
    const left = Math.hypot(dx, dy);
    const now = performance.now();
    this.#pushes = this.#pushes.filter(({ until }) => until > now);
    if (left > 0)
      this.#pushes.push({ x: dx / left, y: dy / left, left, until: now + 1000 * (seconds + PUSH_GRACE_SECONDS) });
  }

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
    const speed = player.speed * player.speedFactor;
    const reach = this.#budget > 0 && speed > 0 ? this.#budget * speed : 0;
    const wanted = { x: clamp(goal.x, minX, maxX), y: clamp(goal.y, minY, maxY) };
    const carried = this.#pushes.length > 0 ? this.#carry(player, wanted, now) : player;
    let to = toward(carried, wanted, reach);
    let walked = distance(carried, to);
    if (!isClear(world, player, to)) {
      // A player whom the game has put inside a wall may walk out of it, but not through the next wall.
      const from = isClear(world, player, player) ? player : wayOut(world, player, to);
      const detour = Math.abs(to.x - carried.x) + Math.abs(to.y - carried.y);
      const cornered = walked <= CORNER_SECONDS * speed && detour <= reach && roundsCorner(world, player, to);
      if (!cornered && from !== to && !isClear(world, from, to)) to = shortOfWall(world, from, to);
      walked = cornered ? detour : Math.min(walked, distance(player, to));
    }
    if (walked > 0) this.#budget = Math.max(0, this.#budget - walked / speed);
    return { x: to.x, y: to.y, z: clamp(goal.z, -LIMITS.coordinate, LIMITS.coordinate) };
  }

  /** Returns the point nearest `goal` to which pushes alone take the player, and uses that much of them up. */
  #carry(from: Point, goal: Point, now: number): Point {
    let { x, y } = from;
    this.#pushes = this.#pushes.filter(({ left, until }) => left > 0 && until > now);
    for (const push of this.#pushes) {
      const along = Math.min(push.left, Math.max(0, (goal.x - x) * push.x + (goal.y - y) * push.y));
      push.left -= along;
      x += push.x * along;
      y += push.y * along;
    }
    // Rounding must not make a correction of a move that is all push.
    return distance({ x, y }, goal) <= ROUNDING * distance(from, goal) ? goal : { x, y };
  }
}
