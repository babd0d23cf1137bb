import type { Point } from '../pack/values.js';
import { MODE_MASK, ORBITS, PURSUING, WALK } from '../space/crowd/slots.js';
import type { Floor } from '../space/walls/floor.js';
import { cornersTo, nextCorner } from '../space/walls/guide.js';
import {
  fieldOf,
  footholdOf,
  keepTrail,
  MOST_REACH,
  refreshTrails,
  startTrail,
  type Trail,
  widenTrail,
} from '../space/walls/trails.js';
import type { WalledGround } from '../space/walls/walled-ground.js';
import { targetOf, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { keepOnCourse } from './errand.js';
import { beginDetour, endDetour, isOnDetour } from './steering.js';

/** Up to this many movers check their way in every step. More take turns, each waiting `LONGEST_WAIT` steps at most. */
const LOOKS_A_STEP = 256;
const LONGEST_WAIT = 31;

const corner: Point = { x: 0.5, y: 0.5 };
/** This step's trails, by player index. */
const trails = new Map<number, Trail>();

/** Where there are walls, has hunters and walkers check that their way is clear, and find another if it is not. */
export function findWays(state: WorldState): void {
  const { walls } = state.terrain;
  const { values, dt } = state;
  if (!walls || dt === 0) return;
  refreshTrails(state, walls.floor);
  for (const trail of values.trails) trails.set(state.playerById.get(trail.player)?.index as number, trail);
  const { x, y, aimX, aimY, flags, row } = state.crowd.slots;
  const { tick, wayMask } = values;
  const { cell } = walls.floor.grid;
  const atCorner = (cell * cell) / 4;
  // In a great crowd, a step does not so much as glance at most slots.
  const stride = (wayMask >> 3) + 1;
  let movers = 0;
  for (let slot = -tick & (stride - 1), end = state.crowd.counters.count; slot < end; slot += stride) {
    const bits = flags[slot];
    if (!(bits & PURSUING) && (bits & MODE_MASK) !== WALK) continue;
    movers += stride;
    if ((slot + tick) & wayMask) {
      // Out of turn, only a hunter who has come to its corner needs a new one.
      const offX = aimX[slot] - x[slot];
      const offY = aimY[slot] - y[slot];
      if (offX * offX + offY * offY > atCorner || !isOnDetour(bits)) continue;
    }
    if (bits & PURSUING) hunt(state, walls, slot);
    else keepOnCourse(state, walls.floor, row[slot]);
  }
  if (trails.size > 0) trails.clear();
  values.searched = 0;
  values.wayMask = Math.min(LONGEST_WAIT, (1 << (32 - Math.clz32(movers / LOOKS_A_STEP))) - 1);
}

/** Straight at a target who is in sight, or to whom no way is known; otherwise to the next corner. */
function hunt(state: WorldState, walls: WalledGround, slot: number): void {
  const { slots } = state.crowd;
  if (slots.speed[slot] === 0) return;
  if (findCorner(state, walls, slot)) beginDetour(state, slot, corner);
  else if (isOnDetour(slots.flags[slot])) endDetour(state, slot);
  else if (slots.flags[slot] & ORBITS) keepInSight(state, walls.floor, slot);
}

function findCorner(state: WorldState, { floor, regions }: WalledGround, slot: number): boolean {
  const { slots } = state.crowd;
  const x = slots.x[slot];
  const y = slots.y[slot];
  const player = state.players[slots.target[slot]];
  const column = floor.columnAt(x);
  const row = floor.rowAt(y);
  const distance = Math.max(Math.abs(floor.columnAt(player.x) - column), Math.abs(floor.rowAt(player.y) - row));
  if (distance > MOST_REACH || floor.isClear(x, y, player.x, player.y)) return false;
  let trail = trails.get(player.index);
  const field = fieldOf(floor, trail);
  const covered = field?.covers(column, row);
  if (!covered && !(footholdOf(floor, player, corner) && regions.connect(x, y, corner.x, corner.y))) return false;
  if (!trail) {
    trail = startTrail(state, player.id);
    trails.set(player.index, trail);
  }
  keepTrail(state, trail);
  if (field && covered) return nextCorner(floor, field, x, y, corner, state.values.wayMask < LONGEST_WAIT);
  widenTrail(trail, distance);
  // Until the field comes, it keeps to the corner that it has.
  corner.x = slots.aimX[slot];
  corner.y = slots.aimY[slot];
  return isOnDetour(slots.flags[slot]);
}

/** Halts one who keeps its distance, rather than let it circle or back out of sight of its target. */
function keepInSight(state: WorldState, floor: Floor, slot: number): void {
  const { x, y, aimX, aimY, target } = state.crowd.slots;
  const player = state.players[target[slot]];
  const leavesSight = !floor.isClear(
    x[slot] + aimX[slot] * state.dt,
    y[slot] + aimY[slot] * state.dt,
    player.x,
    player.y,
  );
  if (leavesSight && floor.isClear(x[slot], y[slot], player.x, player.y)) aimX[slot] = aimY[slot] = 0;
}

/** The corners between a hunter and its target, nearest first. */
export function huntersWay(state: WorldState, row: number): Point[] {
  const floor = state.terrain.walls?.floor;
  const player = targetOf(state, row);
  if (!floor || !player || !isOnDetour(state.crowd.slots.flags[state.enemies.slot[row]])) return [];
  const trail = state.values.trails.find((candidate) => candidate.player === player.id);
  const field = fieldOf(floor, trail);
  return field ? cornersTo(floor, field, xOf(state, row), yOf(state, row), player) : [];
}
