import { slowFactor, statusUntil } from '../combat/statuses.js';
import type { Point } from '../pack/values.js';
import {
  CHASE,
  DRIFT,
  GHOST,
  LEASHED,
  LIVE,
  MODE_MASK,
  NEAREST,
  ORBITS,
  PURSUING,
  STAND,
  STUNNED,
  TOUCHES,
  UNYIELDING,
  WALK,
} from '../space/crowd/slots.js';
import { Activity, Trait } from '../state/enemies.js';
import {
  activityOf,
  damageOf,
  fightOf,
  formOf,
  has,
  hasChaseRange,
  isDashing,
  isFleeing,
  isRooted,
  leashOf,
  speedOf,
  typeOf,
  xOf,
  yOf,
} from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { isBracing } from './abilities/action.js';

const RETURN_SPEED_FACTOR = 2;
/** How near, in its own radii, counts as being at home. */
const AT_HOME = 0.001;
/** The kernel holds masses in 32 bits, and needs room to boost them and add them up. */
const HEAVIEST = 1e30;
/** How near, in widths of the narrowest passage, counts as being at a corner. A crowd cannot all tread on it. */
const AT_CORNER = 0.49;
const NEVER_ARRIVES = -1;
const BARGING_TICKS = 8;
const BARGING_TURNS = 3;

/**
 * Tells the kernel how an enemy wants to move. The slot's flags, speed and aim follow from the rest of its state:
 * call this after any change to that.
 */
export function steer(state: WorldState, row: number): void {
  const { slots } = state.crowd;
  const slot = state.enemies.slot[row];
  const type = typeOf(state, row);
  const leash = leashOf(state, row);
  const stunned = statusUntil(state, row, 'stun') > 0;
  const returning = activityOf(state, row) === Activity.returning;
  const taunted = (fightOf(state, row)?.taunter ?? null) !== null;
  let flags = LIVE;
  if (stunned) flags |= STUNNED;
  if (isRooted(state, row)) flags |= UNYIELDING;
  if (leash === 'teleport' || leash === 'despawn') flags |= LEASHED;
  if (!type.melee && !stunned && !returning && damageOf(state, row) > 0) flags |= TOUCHES;
  if (
    type.aggro === 'always' &&
    !returning &&
    !taunted &&
    !has(state, row, Trait.deaf) &&
    (!hasChaseRange(state, row) || fightOf(state, row))
  )
    flags |= NEAREST;
  const immobile = cannotMove(state, row) && !isDashing(state, row);
  // Beside a wall there may be no room to go round it, so there it weighs nothing and its allies walk through it.
  const passable = immobile && isNearWall(state, row);
  if (passable) flags |= UNYIELDING;
  slots.flags[slot] = flags | chooseMode(state, row, stunned ? 0 : slowFactor(state, row));
  const mass = Math.min(HEAVIEST, Math.max(1 / HEAVIEST, passable ? 0 : type.mass));
  slots.mass[slot] = immobile ? -mass : mass;
}

/** True if a wall is too near for the pack's largest body to pass between. */
function isNearWall(state: WorldState, row: number): boolean {
  const gap = typeOf(state, row).radius + state.largestRadius;
  const x = xOf(state, row);
  const y = yOf(state, row);
  for (let dx = -gap, column = 0; column < 3; column++, dx += gap) {
    for (let dy = -gap, line = 0; line < 3; line++, dy += gap) {
      if (state.terrain.sight(x, y, x + dx, y + dy) < 1) return true;
    }
  }
  return false;
}

/** True of a turret, of one whose speed is 0, and of one that is rooted or stunned. */
export function cannotMove(state: WorldState, row: number): boolean {
  if (typeOf(state, row).movement === 'fixed' || statusUntil(state, row, 'stun') > 0) return true;
  return speedOf(state, row) * slowFactor(state, row) === 0;
}

/** Sets the slot's speed and aim, and returns the flags that go with them. `pace` is what statuses leave of its speed. */
function chooseMode(state: WorldState, row: number, pace: number): number {
  const { enemies } = state;
  const { slots } = state.crowd;
  const slot = enemies.slot[row];
  const type = typeOf(state, row);
  const activity = activityOf(state, row);
  const action = enemies.action[row];
  const speed = speedOf(state, row) * pace;
  const { flags, aimX, aimY } = slots;
  const detour = isOnDetour(flags[slot]) ? { x: aimX[slot], y: aimY[slot] } : undefined;
  slots.speed[slot] = speed;
  slots.stopAt[slot] = formOf(state, row).standOff[1];
  slots.aimX[slot] = 0;
  slots.aimY[slot] = 0;
  if (activity === Activity.returning) {
    return walk(state, row, speed * RETURN_SPEED_FACTOR, type.radius * AT_HOME) | UNYIELDING;
  }
  if (type.movement === 'sweep') {
    slots.aimX[slot] = enemies.headingX[row] * speed;
    slots.aimY[slot] = enemies.headingY[row] * speed;
    return DRIFT | GHOST;
  }
  if (action && action.dashSpeed > 0) {
    slots.speed[slot] = action.dashSpeed * pace;
    slots.aimX[slot] = action.x;
    slots.aimY[slot] = action.y;
    return WALK | UNYIELDING;
  }
  if (type.movement === 'fixed' || pace === 0) return STAND;
  if (isBracing(state, row)) {
    // It stands firm, or the crowd would jostle it out of reach. As a chaser it keeps the weight of the front rank.
    slots.speed[slot] = 0;
    return CHASE | UNYIELDING;
  }
  if (type.movement === 'custom' || isFleeing(state, row)) return DRIFT;
  if (slots.target[slot] >= 0 && detour) return aimAtCorner(state, slot, detour);
  if (slots.target[slot] >= 0) return type.movement === 'orbit' ? DRIFT | ORBITS | PURSUING : CHASE | PURSUING;
  if (activity !== Activity.wandering) return STAND;
  return walk(state, row, wanderSpeedOf(state, row) * pace, state.wander.arrive);
}

/** Aims at the next corner of its route or, past the last, at its goal. */
function walk(state: WorldState, row: number, speed: number, arriveWithin: number): number {
  const { enemies } = state;
  const { slots } = state.crowd;
  const slot = enemies.slot[row];
  const route = enemies.route[row];
  slots.speed[slot] = speed;
  slots.aimX[slot] = route ? route[route.length - 2] : enemies.goalX[row];
  slots.aimY[slot] = route ? route[route.length - 1] : enemies.goalY[row];
  slots.stopAt[slot] = route ? state.terrain.resolution * AT_CORNER : arriveWithin;
  return WALK;
}

/** Units a second, before slows. */
export function wanderSpeedOf(state: WorldState, row: number): number {
  const type = typeOf(state, row);
  return type.movement === 'fixed' ? 0 : Math.min(type.wanderSpeed ?? state.wander.speed, speedOf(state, row));
}

/** True of the flags of a hunter who is walking round a wall. */
export function isOnDetour(flags: number): boolean {
  return (flags & (PURSUING | MODE_MASK)) === (PURSUING | WALK);
}

/** Has a hunter walk to a corner instead of at its target. That lasts until `endDetour`, or until it stops pursuing. */
export function beginDetour(state: WorldState, slot: number, corner: Point): void {
  const { flags, row } = state.crowd.slots;
  // Bodies that all brake for each other form an arch at a doorway, so they take turns to shoulder through.
  const barges = (row[slot] + Math.floor(state.values.tick / BARGING_TICKS)) % BARGING_TURNS === 0;
  flags[slot] &= ~(MODE_MASK | ORBITS | UNYIELDING);
  flags[slot] |= aimAtCorner(state, slot, corner) | (barges ? UNYIELDING : 0);
}

export function endDetour(state: WorldState, slot: number): void {
  state.crowd.slots.flags[slot] &= ~PURSUING;
  steer(state, state.crowd.slots.row[slot]);
}

function aimAtCorner({ crowd: { slots } }: WorldState, slot: number, corner: Point): number {
  slots.aimX[slot] = corner.x;
  slots.aimY[slot] = corner.y;
  slots.stopAt[slot] = NEVER_ARRIVES;
  return WALK | PURSUING;
}

/** True if the enemy's own course counts in this step: nothing holds it still or moves it otherwise. */
function isDrifting(state: WorldState, row: number): boolean {
  return (state.crowd.slots.flags[state.enemies.slot[row]] & MODE_MASK) === DRIFT;
}

/** Sets a drifting enemy's velocity, in units a second. */
export function drift(state: WorldState, row: number, velocityX: number, velocityY: number): void {
  if (!isDrifting(state, row)) return;
  const slot = state.enemies.slot[row];
  state.crowd.slots.aimX[slot] = velocityX;
  state.crowd.slots.aimY[slot] = velocityY;
}
