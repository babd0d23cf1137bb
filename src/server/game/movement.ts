import { LIMITS, type Player, type Point, type World } from '../../index.js';
import type { Position } from '../../wire/events.js';
import { distance, isClear, roundsCorner, shortOfWall, toward, wayOut } from './walls.js';

/** Seconds of movement that a character can save up, to allow for packets that arrive in a burst. */
const BURST_SECONDS = 1;
/**
 * A move that takes at most this many seconds may cut a corner, since the client may have walked round it between two
 * reports.
 */
const CORNER_SECONDS = 0.25;
/** A push may be walked off for this long after it has ended, in case it reached the client late. */
const PUSH_GRACE_SECONDS = 2;
/** The share of a move by which a client's arithmetic may differ from the server's. */
const ROUNDING = 1e-6;

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min, -LIMITS.coordinate), max, LIMITS.coordinate);
}

/** The height of the surface that is nearest to a place, which may be any that a client has sent. */
export function groundHeight(world: World, { x, y, z }: Position): number {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  return world.nearestGround({ x: clamp(x, minX, maxX), y: clamp(y, minY, maxY), z }).z;
}

/**
 * Checks one character's moves against its speed, the bounds and the terrain. It measures real time, as the client does.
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

  /** Returns the farthest point toward `goal` that the player could have reached. Only a mesh limits the height. */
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
    let z = clamp(goal.z, -LIMITS.coordinate, LIMITS.coordinate);
    if (world.pack.navmesh) {
      // A move that is too fast climbs only as far as it gets.
      if (to !== wanted) z = player.z + (z - player.z) * (distance(player, to) / (distance(player, wanted) || 1));
      ({ z, ...to } = world.limitMove({ x: player.x, y: player.y, z: player.z }, { x: to.x, y: to.y, z }));
      walked = Math.min(walked, distance(player, to));
    } else if (!isClear(world, player, to)) {
      // A player whom the game has put inside a wall may walk out of it, but not through the next wall.
      const from = isClear(world, player, player) ? player : wayOut(world, player, to);
      const detour = Math.abs(to.x - carried.x) + Math.abs(to.y - carried.y);
      const cornered = walked <= CORNER_SECONDS * speed && detour <= reach && roundsCorner(world, player, to);
      if (!cornered && from !== to && !isClear(world, from, to)) to = shortOfWall(world, from, to);
      walked = cornered ? detour : Math.min(walked, distance(player, to));
    }
    if (walked > 0) this.#budget = Math.max(0, this.#budget - walked / speed);
    return { x: to.x, y: to.y, z };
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
