import type { Point } from '../pack/values.js';
import { MODE_MASK, ORBITS, PURSUING, STAND, UNYIELDING, WALK } from '../space/crowd/slots.js';
import type { Floor } from '../space/walls/floor.js';
import type { FlowField } from '../space/walls/flow-field.js';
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
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { keepOnCourse } from './errand.js';
import { beginDetour, endDetour, isOnDetour } from './steering.js';

/** Up to this many movers check their way in every step. More take turns, and in a throng each waits `LONGEST_WAIT` steps. */
const LOOKS_A_STEP = 256;
const LONGEST_WAIT = 31;
/** In cells. */
const AT_WALL = 0.5;

/** What this step's hunters share about a player who is out of their sight. The point is the open ground nearest to it. */
interface Quarry extends Point {
  /** False between steps. */
  known: boolean;
  /** False if it is too deep in a wall to have such a point. */
  grounded: boolean;
  trail: Trail | undefined;
  field: FlowField | undefined;
}

const corner: Point = { x: 0.5, y: 0.5 };
const here: Point = { x: 0.5, y: 0.5 };
/** By player index. They are reused. */
const quarries: Quarry[] = [];

/** Where there are walls, has hunters and walkers check that their way is clear, and find another if it is not. */
export function findWays(state: WorldState): void {
  const { walls } = state.terrain;
  if (!walls || state.dt === 0) return;
  const { values } = state;
  refreshTrails(state, walls.floor);
  for (let at = 0; at < values.trails.length; at++) {
    sizeUp(walls.floor, state.playerById.get(values.trails[at].player) as PlayerState, values.trails[at]);
  }
  const { x, y, aimX, aimY, flags, row } = state.crowd.slots;
  const { tick, wayMask } = values;
  const { cell } = walls.floor;
  const atCorner = (cell * cell) / 4;
  const throng = wayMask === LONGEST_WAIT;
  // Those on a detour also look at each corner, so in a throng they skip every other turn.
  const detourMask = throng ? 2 * wayMask + 1 : wayMask;
  // With many movers, a step does not so much as glance at most slots.
  const stride = (wayMask >> 3) + 1;
  let movers = 0;
  for (let slot = -tick & (stride - 1), end = state.crowd.counters.count; slot < end; slot += stride) {
    const bits = flags[slot];
    if (!(bits & PURSUING) && (bits & MODE_MASK) !== WALK) continue;
    movers += stride;
    if ((slot + tick) & (isOnDetour(bits) ? detourMask : wayMask)) {
      // Out of turn, only a hunter who has come to its corner needs a new one.
      const offX = aimX[slot] - x[slot];
      const offY = aimY[slot] - y[slot];
      if (offX * offX + offY * offY > atCorner || !isOnDetour(bits)) continue;
    }
    if (bits & PURSUING) hunt(state, walls, slot, throng);
    else keepOnCourse(state, walls.floor, row[slot]);
  }
  for (let index = 0; index < state.players.length; index++) if (quarries[index]) forgetQuarry(quarries[index]);
  values.searched = 0;
  values.wayMask = Math.min(LONGEST_WAIT, (1 << (32 - Math.clz32(movers / LOOKS_A_STEP))) - 1);
}

/** Straight at a target who is in sight, or to whom no way is known; otherwise to the next corner. */
function hunt(state: WorldState, { floor, regions }: WalledGround, slot: number, throng: boolean): void {
  const { slots } = state.crowd;
  if (slots.speed[slot] === 0) return;
  const x = slots.x[slot];
  const y = slots.y[slot];
  const player = state.players[slots.target[slot]];
  here.x = x;
  here.y = y;
  const distance = Math.max(Math.abs(player.x - x), Math.abs(player.y - y)) / floor.cell;
  if (distance < MOST_REACH && !floor.isClearBetween(here, player)) {
    const quarry = quarries[player.index]?.known ? quarries[player.index] : sizeUp(floor, player);
    if (quarry.field && nextCorner(floor, quarry.field, here, corner, !throng)) {
      keepTrail(state, quarry.trail as Trail);
      beginDetour(state, slot, corner);
      return;
    }
    if (quarry.grounded && regions.connect(x, y, quarry.x, quarry.y)) {
      quarry.trail ??= startTrail(state, player.id);
      keepTrail(state, quarry.trail);
      // Until a field comes that covers it, it keeps the course that it has.
      if (!quarry.field?.covers(floor.columnAt(x), floor.rowAt(y))) {
        widenTrail(quarry.trail, distance);
        if (isOnDetour(slots.flags[slot])) return;
      }
    } else if (throng && floor.sight(x, y, player.x, player.y) * distance < AT_WALL) {
      // A throng with no route waits at the wall, since sliding along it is the dearest way to move.
      slots.flags[slot] &= ~(MODE_MASK | UNYIELDING);
      return;
    }
  }
  const mode = slots.flags[slot] & MODE_MASK;
  if (mode === WALK || mode === STAND) endDetour(state, slot);
  else if (slots.flags[slot] & ORBITS) keepInSight(state, floor, slot);
}

function sizeUp(floor: Floor, player: PlayerState, trail?: Trail): Quarry {
  quarries[player.index] ??= { x: 0.5, y: 0.5, known: false, grounded: false, trail, field: undefined };
  const quarry = quarries[player.index];
  quarry.known = true;
  quarry.grounded = footholdOf(floor, player, quarry);
  quarry.trail = trail;
  quarry.field = fieldOf(floor, trail);
  return quarry;
}

function forgetQuarry(quarry: Quarry): void {
  quarry.known = false;
  quarry.trail = quarry.field = undefined;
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
