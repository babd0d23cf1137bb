import { skillNamed } from '../bodies/casting.js';
import {
  crowdedAt,
  has,
  isPrevented,
  radiusOf,
  TOUCHING,
  targetOf,
  typeOf,
  xOf,
  yOf,
  zOf,
} from '../bodies/combatant.js';
import { leaderOf } from '../bodies/duties.js';
import {
  activityOf,
  dutyOf,
  isDashing,
  isFleeing,
  isReturning,
  kitOf,
  leashOf,
  wanderRadiusOf,
} from '../bodies/enemy.js';
import { groundOf } from '../bodies/footing.js';
import { damageOf, isAnchored, speedOf } from '../bodies/stats.js';
import { speedFactorOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import type { Point, Spot } from '../pack/values.js';
import * as Flag from '../space/crowd/flags.js';
import { valueOr } from '../state/columns.js';
import { Activity, NOBODY, Side, Trait } from '../state/rows.js';
import { cannotMove } from './reach.js';
import { huntsNearest } from './targeting.js';

const RETURN_SPEED_FACTOR = 2;
/** How near, in its own radii, counts as being at home. */
const AT_HOME = 0.001;
/** The kernel holds masses in 32 bits, and needs room to boost them and add them up. */
const HEAVIEST = 1e30;
/** How near, in widths of the narrowest passage, counts as being at a corner. A crowd cannot all tread on one point. */
const AT_CORNER = 0.49;
/** The farthest from its goal, in its own radii, that a stroll may end. */
const ARRIVE_RADII = 10;
/** The same for an order to walk, for a point of a lane, and (times both radii) for a leader. */
const WALK_RADII = 0.25;
const LANE_RADII = 2;
const FOLLOW_RADII = 2;
const NEVER_ARRIVES = -1;
/** In a doorway, bodies shoulder through by turns: one in `BARGING_TURNS` at a time, for this many steps. */
const BARGING_TICKS = 8;
const BARGING_TURNS = 3;

const { CHASE, DRIFT, MODE_MASK, PURSUING, STAND, UNYIELDING, WALK } = Flag;

/** Tells the kernel how an enemy wants to move. Its slot's flags, speed and aim all follow from its row. */
export function steer(state: WorldState, row: number): void {
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  const type = typeOf(state, row);
  const leash = leashOf(state, row);
  const dashing = isDashing(state, row);
  const harmless = type.melee || isPrevented(state, row, Prevent.attack) || isReturning(state, row);
  const immobile = cannotMove(state, row) && !dashing;
  // Beside a wall there may be no room to go round it, so there it weighs nothing and its allies walk through it.
  const passable = immobile && isNearWall(state, row);

  const held = isPrevented(state, row, Prevent.move);
  const pace = held ? 0 : speedFactorOf(state, row);
  let flags = Flag.LIVE | chooseMode(state, row, pace) | (pace === 1 ? 0 : Flag.PACED);
  const ordered = (dutyOf(state, row)?.kind ?? 'escort') !== 'escort';
  if (type.steering && !ordered && !held && !isReturning(state, row) && !isFleeing(state, row)) flags |= Flag.STEERED;
  // A gate or a tower stands firm against the other side.
  const structure = immobile && speedOf(state, row) === 0 && state.rows.faction[row] !== Side.enemies;
  if (passable || structure || isAnchored(state, row)) flags |= UNYIELDING;
  if (leash === 'teleport' || leash === 'despawn') flags |= Flag.LEASHED;
  if (!harmless && damageOf(state, row) > 0) flags |= Flag.TOUCHES;
  if (huntsNearest(state, row)) flags |= Flag.NEAREST;
  if (type.moves !== 'walk') flags |= type.moves === 'fly' ? Flag.FLIES : Flag.PHASES;
  if (type.movement === 'sweep') flags |= Flag.FACES_HEADING;
  else if (isSteered(state, row) || dashing || isFleeing(state, row)) flags |= Flag.FACES_MOTION;
  else if (state.rows.cast[row]) flags |= Flag.FACES_HEADING;
  slots.flags[slot] = flags;
  const mass = Math.min(HEAVIEST, Math.max(1 / HEAVIEST, passable ? 0 : type.mass));
  slots.mass[slot] = immobile ? -mass : mass;
}

/** True if its custom behaviour sets its velocity. An order, or a lane, comes first. */
function isSteered(state: WorldState, row: number): boolean {
  const custom = typeOf(state, row).movement === 'custom' || has(state, row, Trait.overridden);
  return custom && (dutyOf(state, row)?.kind ?? 'escort') === 'escort';
}

/** True if a wall is too near for the pack's largest body to pass between. */
function isNearWall(state: WorldState, row: number): boolean {
  const gap = radiusOf(state, row) + state.largestRadius;
  const x = xOf(state, row);
  const y = yOf(state, row);
  const ground = groundOf(state, row);
  for (let point = 0; point < 9 && ground.obstructed; point++) {
    const [dx, dy] = [((point % 3) - 1) * gap, (Math.floor(point / 3) - 1) * gap];
    if (ground.clearShare(x, y, x + dx, y + dy, zOf(state, row)) < 1) return true;
  }
  return false;
}

/** Sets the slot's speed and aim, and returns the flags that go with them. `pace` is what statuses leave of its speed. */
function chooseMode(state: WorldState, row: number, pace: number): number {
  const { rows } = state;
  const slots = state.crowd.memory;
  const slot = rows.slot[row];
  const { movement } = typeOf(state, row);
  const activity = activityOf(state, row);
  const cast = rows.cast[row];
  const speed = speedOf(state, row) * pace;
  const detour = isOnDetour(slots.flags[slot]) ? { x: slots.aimX[slot], y: slots.aimY[slot] } : undefined;
  slots.speed[slot] = speed;
  const target = targetOf(state, row);
  // It walks up to an enemy, and not into it.
  const touching = target < 0 ? 0 : crowdedAt(state, row, target) / TOUCHING;
  slots.stopAt[slot] = Math.max(touching, kitOf(state, row).standOff[1]);
  slots.aimX[slot] = 0;
  slots.aimY[slot] = 0;

  if (activity === Activity.returning) {
    return walk(state, row, speed * RETURN_SPEED_FACTOR, radiusOf(state, row) * AT_HOME) | UNYIELDING;
  }
  if (movement === 'sweep') {
    slots.aimX[slot] = rows.courseX[row] * speed;
    slots.aimY[slot] = rows.courseY[row] * speed;
    return DRIFT | Flag.GHOST;
  }
  if (cast && cast.dashSpeed > 0) {
    slots.speed[slot] = cast.dashSpeed * pace;
    slots.aimX[slot] = cast.x;
    slots.aimY[slot] = cast.y;
    if (state.terrain.level) slots.aimZ[slot] = slots.z[slot];
    return WALK | UNYIELDING;
  }
  if (movement === 'fixed' || pace === 0 || dutyOf(state, row)?.kind === 'hold') return STAND;
  if (cast && skillNamed(state, row, cast.skill)?.braces) {
    // It stands firm, or the crowd would jostle it out of reach. As a chaser it keeps the weight of the front rank.
    slots.speed[slot] = 0;
    return CHASE | UNYIELDING;
  }
  if (isSteered(state, row) || isFleeing(state, row)) return DRIFT;
  if (target >= 0 && detour) return aimAtCorner(state, slot, detour);
  if (target >= 0) return movement === 'orbit' ? DRIFT | Flag.ORBITS | PURSUING : CHASE | PURSUING;
  if (activity !== Activity.wandering) return STAND;
  return walk(state, row, wanderSpeedOf(state, row) * pace, arriveDistanceOf(state, row));
}

/** Aims at the next corner on its way or, past the last, at its goal. */
function walk(state: WorldState, row: number, speed: number, arriveWithin: number): number {
  const { rows } = state;
  const slots = state.crowd.memory;
  const slot = rows.slot[row];
  const corner = rows.corner[row];
  slots.speed[slot] = speed;
  slots.aimX[slot] = corner ? corner[0] : rows.goalX[row];
  slots.aimY[slot] = corner ? corner[1] : rows.goalY[row];
  if (state.terrain.level) slots.aimZ[slot] = corner?.[2] ?? valueOr(rows.goalZ, row, 0);
  slots.stopAt[slot] = corner ? state.terrain.resolution * AT_CORNER : arriveWithin;
  return WALK;
}

/** Units a second, before slows. */
export function wanderSpeedOf(state: WorldState, row: number): number {
  const type = typeOf(state, row);
  if (type.movement === 'fixed') return 0;
  return dutyOf(state, row)
    ? speedOf(state, row)
    : Math.min(type.wanderSpeed ?? state.wander.speed, speedOf(state, row));
}

/** How near its goal a stroll ends. The pack's distance is cut down for a pack whose units are much smaller. */
export function arriveDistanceOf(state: WorldState, row: number): number {
  const duty = dutyOf(state, row);
  const leader = duty ? leaderOf(state, duty) : NOBODY;
  if (leader >= 0) return FOLLOW_RADII * (radiusOf(state, row) + radiusOf(state, leader));
  if (duty) return radiusOf(state, row) * (duty.kind === 'lane' ? LANE_RADII : WALK_RADII);
  return Math.min(
    state.wander.arrive,
    ARRIVE_RADII * radiusOf(state, row),
    wanderRadiusOf(state, row) / 2 || Number.POSITIVE_INFINITY,
  );
}

/** True of the flags of a hunter who is walking round a wall. */
export function isOnDetour(flags: number): boolean {
  return (flags & (PURSUING | MODE_MASK)) === (PURSUING | WALK);
}

/** Has a hunter walk to a corner instead of at its target. That lasts until `endDetour`, or until it stops pursuing. */
export function beginDetour(state: WorldState, slot: number, corner: Spot): void {
  const { flags, row, aimZ } = state.crowd.memory;
  if (state.terrain.level) aimZ[slot] = corner.z ?? 0;
  // Bodies that all brake for each other form an arch at a doorway, so they take turns to shoulder through.
  const barges = (row[slot] + Math.floor(state.values.tick / BARGING_TICKS)) % BARGING_TURNS === 0;
  flags[slot] &= ~(MODE_MASK | Flag.ORBITS | UNYIELDING);
  flags[slot] |= aimAtCorner(state, slot, corner) | (barges ? UNYIELDING : 0);
}

export function endDetour(state: WorldState, slot: number): void {
  state.crowd.memory.flags[slot] &= ~PURSUING;
  steer(state, state.crowd.slots.row[slot]);
}

function aimAtCorner({ crowd: { memory } }: WorldState, slot: number, corner: Point): number {
  memory.aimX[slot] = corner.x;
  memory.aimY[slot] = corner.y;
  memory.stopAt[slot] = NEVER_ARRIVES;
  return WALK | PURSUING;
}

/** Sets an enemy's velocity for this step, in units a second, unless something holds it still or moves it otherwise. */
export function drift(
  { crowd: { memory }, rows }: WorldState,
  row: number,
  velocityX: number,
  velocityY: number,
): void {
  const slot = rows.slot[row];
  if ((memory.flags[slot] & MODE_MASK) !== DRIFT) return;
  memory.aimX[slot] = velocityX;
  memory.aimY[slot] = velocityY;
}
