import { placeOf, targetOf } from '../bodies/combatant.js';
import { isDashing } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { MODE_MASK, ORBITS, PURSUING, STAND, UNYIELDING, WALK } from '../space/crowd/flags.js';
import { beginDetour, endDetour, isOnDetour } from './steering.js';
import { keepOnCourse } from './walk.js';

/** Up to this many movers check their way in every step. More take turns, and in a huge crowd each waits `LONGEST_WAIT` steps. */
const LOOKS_A_STEP = 256;
const LONGEST_WAIT = 31;
/** It bounds the cost of listing a route across a large maze. */
const MOST_CORNERS = 64;

const corner: Point = { x: 0.5, y: 0.5 };
const here: Point = { x: 0.5, y: 0.5 };
const there: Point = { x: 0.5, y: 0.5 };

/** Where there are walls, has hunters and walkers check that their way is clear, and find another if it is not. */
export function findWays(state: WorldState): void {
  const { terrain, values } = state;
  if (!terrain.walls || state.dt === 0) return;
  const { x, y, aimX, aimY, flags, row } = state.crowd.slots;
  const { tick, wayMask } = values;
  const atCorner = (terrain.resolution * terrain.resolution) / 4;
  const crowded = wayMask === LONGEST_WAIT;
  // Those on a detour also look at each corner, so in a huge crowd they skip every other turn.
  const detourMask = crowded ? 2 * wayMask + 1 : wayMask;
  // With many movers, a step skips most slots without reading them.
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
    if (bits & PURSUING) hunt(state, slot, crowded);
    else keepOnCourse(state, row[slot]);
  }
  values.wayMask = Math.min(LONGEST_WAIT, (1 << (32 - Math.clz32(movers / LOOKS_A_STEP))) - 1);
}

/** Sends a hunter to the next corner on its way, or straight at a target that is in sight or has no route to it. */
function hunt(state: WorldState, slot: number, crowded: boolean): void {
  const { terrain, dt } = state;
  const { x, y, aimX, aimY, speed, target, flags } = state.crowd.memory;
  if (speed[slot] === 0 || target[slot] < 0) return;
  there.x = x[target[slot]];
  there.y = y[target[slot]];
  here.x = x[slot];
  here.y = y[slot];
  const way = terrain.findWay(here, there, corner, !crowded);
  const mode = flags[slot] & MODE_MASK;
  if (way === 'corner') beginDetour(state, slot, corner);
  // A huge crowd with no route waits at the wall, since sliding along it is the dearest way to move.
  else if (way === 'none' && crowded && isAtWall(state, there)) flags[slot] &= ~(MODE_MASK | UNYIELDING);
  else if (mode === WALK || mode === STAND) endDetour(state, slot);
  else if (way === 'straight' && flags[slot] & ORBITS) {
    // One that keeps its distance halts, rather than circle or back out of sight.
    const sight = terrain.sight(here.x + aimX[slot] * dt, here.y + aimY[slot] * dt, there.x, there.y);
    if (sight < 1) aimX[slot] = aimY[slot] = 0;
  }
}

function isAtWall({ terrain }: WorldState, { x, y }: Point): boolean {
  return terrain.sight(here.x, here.y, x, y) * length(x - here.x, y - here.y) < terrain.resolution / 2;
}

/** The next corners between an enemy and where it is going, nearest first. */
export function cornersAhead(state: WorldState, row: number): Point[] {
  const { rows, terrain } = state;
  if ((state.crowd.slots.flags[rows.slot[row]] & MODE_MASK) !== WALK || isDashing(state, row)) return [];
  const target = targetOf(state, row);
  const goal = target < 0 ? { x: rows.goalX[row], y: rows.goalY[row] } : placeOf(state, target);
  const way = [placeOf(state, row)];
  while (way.length <= MOST_CORNERS && terrain.findWay(way[way.length - 1], goal, corner, true) === 'corner') {
    way.push({ ...corner });
  }
  return way.slice(1);
}
