import { distanceBetween, placeOf, sees, targetOf } from '../bodies/combatant.js';
import { isDashing, kitOf } from '../bodies/enemy.js';
import { enterLink, groundOf, routeStartOf, spotAt, walkGoalOf } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Spot } from '../pack/values.js';
import { length, ReusedPlace } from '../space/angles.js';
import {
  FLIES,
  MODE_MASK,
  ORBITS,
  PAST_CORNER,
  PHASES,
  PURSUING,
  STAND,
  UNYIELDING,
  WALK,
} from '../space/crowd/flags.js';
import { cornersBetween } from '../space/route.js';
import type { Corner, Ground, Way } from '../space/terrain.js';
import { beginDetour, endDetour, isOnDetour } from './steering.js';
import { keepOnCourse } from './walk.js';

/** Up to this many movers check their way in every step. More take turns, and in a huge crowd each waits `LONGEST_WAIT` steps. */
const LOOKS_A_STEP = 256;
const LONGEST_WAIT = 31;
/** However long the steps are, turns come round within this many seconds. One who waited longer would stray too far. */
const LONGEST_TURN = 0.55;
/**
 * In a huge crowd on a mesh, neighbours share a turn, since their routes are then in the cache. They are those in one
 * run of 2^`RUN_BITS` slots who stand in one group of 2^`GROUP_BITS` polygons.
 */
const RUN_BITS = 9;
const GROUP_BITS = 2;
/** It bounds the cost of listing a route across a large maze. */
const MOST_CORNERS = 64;
/** One who has stopped at its distance is within it, however that was rounded. */
const STOP_SLACK = 1.001;

const corner: Required<Corner> = { x: 0.5, y: 0.5, z: 0.5, link: -1 };
const here = new ReusedPlace();
const there = new ReusedPlace();

/** The least mask of low bits that is at least this number. */
const maskOver = (count: number): number => (1 << (32 - Math.clz32(count))) - 1;

/** Where there are walls, has hunters and walkers check that their way is clear, and find another if it is not. */
export function findWays(state: WorldState): void {
  if (!state.terrain.obstructed || state.dt === 0) return;
  const { terrain, values, dt } = state;
  const { x, y, aimX, aimY, flags, row, link, polygon } = state.crowd.memory;
  const { tick } = values;
  const atCorner = (terrain.resolution * terrain.resolution) / 4;
  const crowded = values.wayMask === LONGEST_WAIT;
  const wayMask = Math.min(values.wayMask, maskOver(Math.min(LONGEST_WAIT + 1, LONGEST_TURN / dt)) >> 1);
  // Those on a detour also look at each corner, so in a huge crowd they skip every other turn.
  const detourMask = crowded ? 2 * wayMask + 1 : wayMask;
  // With many movers, a step skips most slots without reading them.
  const stride = (wayMask >> 3) + 1;
  const runBits = crowded && terrain.level ? RUN_BITS : 0;
  const skipped = (stride - 1) << runBits;
  const lastOfRun = (1 << runBits) - 1;
  const end = state.crowd.counters.count;
  let movers = 0;
  for (let slot = (-tick << runBits) & skipped; slot < end; slot += ~slot & lastOfRun ? 1 : skipped + 1) {
    const bits = flags[slot];
    if (!(bits & PURSUING) && (bits & MODE_MASK) !== WALK) continue;
    movers += stride;
    const turn = runBits ? (slot >> runBits) + stride * (polygon[slot] < 0 ? slot : polygon[slot] >> GROUP_BITS) : slot;
    if (bits & PAST_CORNER) flags[slot] ^= PAST_CORNER;
    else if ((turn + tick) & (isOnDetour(bits) ? detourMask : wayMask)) {
      // Out of turn, only a hunter who has come to its corner needs a new one.
      const offX = aimX[slot] - x[slot];
      const offY = aimY[slot] - y[slot];
      if (offX * offX + offY * offY > atCorner || !isOnDetour(bits)) continue;
    }
    if (terrain.level && link[slot] >= 0) continue;
    if (bits & PURSUING) hunt(state, slot, crowded);
    else keepOnCourse(state, row[slot], (bits & PAST_CORNER) !== 0);
  }
  values.wayMask = Math.min(LONGEST_WAIT, maskOver(movers / LOOKS_A_STEP));
}

/** Sends a hunter to the next corner on its way, or straight at a target that is in sight or that no route nears. */
function hunt(state: WorldState, slot: number, crowded: boolean): void {
  const { terrain, dt } = state;
  const { x, y, z, aimX, aimY, speed, target, flags, radius, row, polygon } = state.crowd.memory;
  if (speed[slot] === 0 || target[slot] < 0) return;
  there.x = x[target[slot]];
  there.y = y[target[slot]];
  here.x = x[slot];
  here.y = y[slot];
  if (terrain.level) {
    there.z = z[target[slot]];
    here.z = z[slot];
  }
  // The slot says all that is needed here, and its row would cost a cache miss.
  const ground = terrain.groundFor(flags[slot] & FLIES ? 'fly' : flags[slot] & PHASES ? 'phase' : 'walk', radius[slot]);
  const on = terrain.level ? polygon[slot] : -1;
  // On a mesh, smoothing is the cheaper way to learn that a straight chase can go on.
  let way = ground.findWay(here, there, corner, !crowded || (on >= 0 && !isOnDetour(flags[slot])), on);
  if (way === 'none' && terrain.hasGaps) way = findWayToVantage(ground, on);
  if (way === 'corner' && terrain.level) {
    if (enterLink(state, row[slot], corner, speed[slot])) return;
    if (corner.link < 0) aimPastCorner(terrain.resolution / 2);
  }
  if (terrain.hasGaps || !ground.obstructed) way = heedSight(state, row[slot], row[target[slot]], way);
  const mode = flags[slot] & MODE_MASK;
  if (way === 'corner') beginDetour(state, slot, corner);
  // A huge crowd with no route waits at the wall, since sliding along it is the dearest way to move.
  else if (way === 'none' && crowded && isAtWall(ground)) flags[slot] &= ~(MODE_MASK | UNYIELDING);
  else if (mode === WALK || mode === STAND) endDetour(state, slot);
  else if (way === 'straight' && flags[slot] & ORBITS) {
    // One that keeps its distance halts, rather than circle or back out of sight.
    const sight = terrain.sight(here.x + aimX[slot] * dt, here.y + aimY[slot] * dt, there.x, there.y, here.z, there.z);
    if (sight < 1) aimX[slot] = aimY[slot] = 0;
  }
}

/** With no route to its target, a hunter makes for the nearest place that sees it, and presses on from there. */
function findWayToVantage(ground: Ground, polygon: number): Way {
  const vantage = ground.vantageOf?.(here, there);
  if (!vantage) return 'none';
  const way = ground.findWay(here, vantage, corner, true, polygon);
  if (way !== 'straight') return way;
  Object.assign(corner, { x: vantage.x, y: vantage.y, z: vantage.z ?? 0, link: -1 });
  return length(vantage.x - here.x, vantage.y - here.y) > ground.resolution ? 'corner' : 'none';
}

/** A mesh's corners lie on the edges of its polygons. Aiming a little past one carries a body over, with no pause. */
function aimPastCorner(distance: number): void {
  const share = distance / (length(corner.x - here.x, corner.y - here.y) || distance);
  corner.x += (corner.x - here.x) * share;
  corner.y += (corner.y - here.y) * share;
}

/**
 * Where sight and a clear way differ, one that has come as near as it wants to goes by sight. It shoots over a gap
 * rather than walk round it, and it goes on over a crest, or out of the wall that it phases through, until it sees.
 */
function heedSight(state: WorldState, row: number, target: number, way: Way): Way {
  const standOff = STOP_SLACK * kitOf(state, row).standOff[1];
  if (way === 'none' || length(there.x - here.x, there.y - here.y) > standOff) return way;
  if (way === 'corner')
    return distanceBetween(state, row, target) <= standOff && sees(state, row, target) ? 'straight' : way;
  if (sees(state, row, target)) return way;
  Object.assign(corner, there);
  return 'corner';
}

function isAtWall(ground: Ground): boolean {
  const clear = ground.clearShare(here.x, here.y, there.x, there.y, here.z);
  return clear * length(there.x - here.x, there.y - here.y) < ground.resolution / 2;
}

/** The next corners between an enemy and where it is going, nearest first. */
export function cornersAhead(state: WorldState, row: number): Spot[] {
  if ((state.crowd.slots.flags[state.rows.slot[row]] & MODE_MASK) !== WALK || isDashing(state, row)) return [];
  const target = targetOf(state, row);
  const goal = target < 0 ? walkGoalOf(state, row) : placeOf(state, target);
  const corners = cornersBetween(
    groundOf(state, row),
    state.terrain.level,
    routeStartOf(state, row),
    goal,
    MOST_CORNERS,
  );
  return (corners ?? []).map(({ x, y, z }) => spotAt(state, x, y, z));
}
