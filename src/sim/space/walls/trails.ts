import type { PlayerId, Point } from '../../pack/values.js';
import type { WorldState } from '../../state/world-state.js';
import type { Floor } from './floor.js';
import { FlowField } from './flow-field.js';

/** What the flow field to one hunted player is made from. It is saved; the field is not. */
export interface Trail {
  player: PlayerId;
  /** The cell that the field leads to, or -1 while there is none. */
  goal: number;
  /** In cells from the goal: how far the field extends, and how far hunters need it to. */
  reach: number;
  wanted: number;
  /** Ticks: when the field may be made again, and when it is dropped unless a hunter asks for it. */
  readyAt: number;
  keptUntil: number;
}

const LEAST_REACH = 16;
export const MOST_REACH = 512;
/** In cells: what one field may cost a step on average, what all may cost before a step stops making them, and hold. */
const EACH_A_STEP = 1 << 13;
const ALL_A_STEP = 1 << 16;
const ALL_HELD = 1 << 25;
const KEPT_TICKS = 100;
/** In cells: hunters come to the foot of a wall for a player who stands this deep in it. */
const DEEPEST = 4;

const fields = new WeakMap<Trail, FlowField>();

function cellsIn({ width, height }: Floor, reach: number): number {
  return Math.min(width, 2 * reach + 1) * Math.min(height, 2 * reach + 1);
}

/** Sets `out` to the open ground nearest to a player. False if there is none near. */
export function footholdOf(floor: Floor, player: Point, out: Point): boolean {
  out.x = player.x;
  out.y = player.y;
  return floor.settle(out, DEEPEST);
}

export function fieldOf(floor: Floor, trail: Trail | undefined): FlowField | undefined {
  if (!trail || trail.goal < 0) return undefined;
  if (!fields.has(trail)) fields.set(trail, new FlowField(floor, trail.goal, trail.reach));
  return fields.get(trail);
}

export function startTrail({ values }: WorldState, player: PlayerId): Trail {
  const trail = { player, goal: -1, reach: 0, wanted: LEAST_REACH, readyAt: 0, keptUntil: 0 };
  values.trails.push(trail);
  return trail;
}

export function keepTrail({ values }: WorldState, trail: Trail): void {
  trail.keptUntil = values.tick + KEPT_TICKS;
}

/** Asks for a field that serves a hunter `distance` cells away, whom the present one does not. */
export function widenTrail(trail: Trail, distance: number): void {
  const least = Math.max(distance, trail.goal < 0 ? 0 : trail.reach + 1);
  while (trail.wanted < least && trail.wanted < MOST_REACH) trail.wanted *= 2;
}

/** Throws away the fields that a changed cell lies in. */
export function breakTrails({ values }: WorldState, { width }: Floor, column: number, row: number): void {
  for (const trail of values.trails) {
    const { goal, reach } = trail;
    if (Math.abs((goal % width) - column) > reach || Math.abs(Math.floor(goal / width) - row) > reach) continue;
    trail.goal = -1;
    trail.readyAt = 0;
  }
}

const foothold: Point = { x: 0.5, y: 0.5 };

/** Drops the trails that nobody follows, and renews as many outdated ones as a step affords, longest waiting first. */
export function refreshTrails(state: WorldState, floor: Floor): void {
  const { values } = state;
  const { trails } = values;
  let renewed: Trail[] | undefined;
  let waiting = 0;
  let held = 0;
  let spent = 0;
  for (let at = 0; at < trails.length; at++) held += cellsIn(floor, trails[at].reach);
  for (let at = 0; at < trails.length; at++) {
    const trail = trails[at];
    const player = state.playerById.get(trail.player);
    if (!player || trail.keptUntil < values.tick) continue;
    const due = spent < ALL_A_STEP && trail.readyAt <= values.tick && footholdOf(floor, player, foothold);
    const goal = due ? floor.cellAt(foothold.x, foothold.y) : trail.goal;
    const growth = cellsIn(floor, trail.wanted) - cellsIn(floor, trail.reach);
    if (held + growth > ALL_HELD) trail.wanted = Math.max(LEAST_REACH, trail.reach);
    if (!due || (goal === trail.goal && trail.wanted === trail.reach)) {
      trails[waiting++] = trail;
      continue;
    }
    const cost = cellsIn(floor, trail.wanted);
    held += cost - cellsIn(floor, trail.reach);
    spent += cost;
    trail.goal = goal;
    trail.reach = trail.wanted;
    trail.readyAt = values.tick + Math.floor(cost / EACH_A_STEP);
    fields.set(trail, new FlowField(floor, goal, trail.reach));
    renewed ??= [];
    renewed.push(trail);
  }
  if (waiting < trails.length) values.trails = trails.slice(0, waiting).concat(renewed ?? []);
}
