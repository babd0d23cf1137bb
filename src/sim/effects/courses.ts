// The velocities of shots that turn, speed up, home or circle.

import { idOf, isAlive, isInPlay, isSeenFrom, rowOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { isFoeOf } from '../bodies/factions.js';
import { nearestFoe } from '../bodies/foes.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Point } from '../pack/values.js';
import { directionOf, length, normalize } from '../space/angles.js';
import type { Missiles } from '../state/missiles.js';
import { Course, MissileKind } from '../state/missiles.js';
import { NOBODY } from '../state/rows.js';
import { carryAlong, heightOfMissile, pitchToward } from './missiles.js';

/** Below this many radians, a few terms of their series give a sine and a cosine to ten places. */
const SMALL_ANGLE = 0.125;
/** A homing shot that has lost its target looks for another in one step of this many. */
const SEARCH_TURNS = 8;

const turning: Point = { x: 0.5, y: 0.5 };

/** Sets this step's velocity of each shot that has a course. */
export function steerShots(state: WorldState): void {
  const { missiles, dt } = state;
  const { kind, course, directionX, directionY, speed, turn, accelerate, finalSpeed, velocityX, velocityY } = missiles;
  const { shot } = MissileKind;
  const { accelerates, homes, orbits } = Course;
  const end = dt > 0 ? Math.min(missiles.count, course.length) : 0;
  // The shots of a volley lie together and turn alike, so one sine and cosine serves them all.
  let rate = 0;
  let cos = 1;
  let sin = 0;
  for (let at = 0; at < end; at++) {
    const bits = course[at];
    if (bits === 0 || kind[at] !== shot) continue;
    if (turn[at] !== rate) {
      rate = turn[at];
      turnBy(rate * dt);
      cos = turning.x;
      sin = turning.y;
    }
    if (bits & homes) home(state, at);
    const x = directionX[at] * cos - directionY[at] * sin;
    const y = directionX[at] * sin + directionY[at] * cos;
    if (bits & orbits) circle(state, at, x, y);
    directionX[at] = x;
    directionY[at] = y;
    if (bits & orbits) continue;
    let pace = speed[at];
    if (bits & accelerates) {
      const gained = pace + accelerate[at] * dt;
      pace = (gained - finalSpeed[at]) * accelerate[at] > 0 ? finalSpeed[at] : gained;
      speed[at] = pace;
    }
    velocityX[at] = x * pace;
    velocityY[at] = y * pace;
  }
}

/** Sets `turning` to the cosine and the sine of an angle. */
function turnBy(angle: number): void {
  if (Math.abs(angle) > SMALL_ANGLE) {
    directionOf(angle, turning);
    return;
  }
  const square = angle * angle;
  turning.x = 1 - (square / 2) * (1 - (square / 12) * (1 - square / 30));
  turning.y = angle * (1 - (square / 6) * (1 - (square / 20) * (1 - square / 42)));
}

/** Turns a shot toward its target, as far as it may in one step. */
function home(state: WorldState, at: number): void {
  const { missiles } = state;
  let target = rowOf(state, missiles.anchor[at]);
  if (
    !isInPlay(state, target) ||
    !isFoeOf(state, missiles.faction[at], target) ||
    missiles.passed[at]?.includes(missiles.anchor[at])
  ) {
    if ((missiles.id[at] + state.values.tick) % SEARCH_TURNS !== 0) return;
    target = nextVictim(state, at, false);
    missiles.anchor[at] = idOf(state, target);
    if (target < 0) return;
  }
  const dx = xOf(state, target) - missiles.x[at];
  const dy = yOf(state, target) - missiles.y[at];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const x = missiles.directionX[at];
  const y = missiles.directionY[at];
  if (distance === 0) return;
  if (state.terrain.level) pitchToward(missiles, at, xOf(state, target), yOf(state, target), zOf(state, target));
  // It would circle for ever round a target within its tightest turn, so once past it flies on until it has a stride to spare.
  const speed = Math.abs(missiles.speed[at]);
  const needed = ((2 * speed) / missiles.homing[at]) * (Math.abs(x * dy - y * dx) + speed * state.dt);
  if (x * dx + y * dy < 0 && distance * distance < needed) return;
  turnBy(Math.min(Math.PI, missiles.homing[at] * state.dt));
  const arrives = x * dx + y * dy >= turning.x * distance;
  const sin = x * dy - y * dx < 0 ? -turning.y : turning.y;
  missiles.directionX[at] = arrives ? dx / distance : x * turning.x - y * sin;
  missiles.directionY[at] = arrives ? dy / distance : x * sin + y * turning.x;
}

/** The nearest foe that a shot has not passed. With `inFlight`, only one in sight that it can reach before it ends. */
export function nextVictim(state: WorldState, at: number, inFlight: boolean): number {
  const { missiles } = state;
  const { x, y } = { x: missiles.x[at], y: missiles.y[at] };
  const passed = missiles.passed[at];
  const range = length(missiles.velocityX[at], missiles.velocityY[at]) * (missiles.endsAt[at] - state.values.time);
  return nearestFoe(state, missiles.faction[at], x, y, inFlight ? range : undefined, (foe) => {
    if (passed?.includes(state.rows.id[foe]) || state.rows.id[foe] === missiles.owner[at]) return false;
    return !inFlight || isSeenFrom(state, foe, x, y, heightOfMissile(missiles, at));
  });
}

/** Gives a shot in orbit the velocity that takes it to (outX, outY) from its centre. It ends with whoever it circles. */
function circle(state: WorldState, at: number, outX: number, outY: number): void {
  const { missiles, dt } = state;
  const distance = missiles.homing[at];
  const centre = rowOf(state, missiles.anchor[at]);
  if (missiles.anchor[at] !== NOBODY && !isAlive(state, centre)) missiles.endsAt[at] = state.values.time - dt;
  // It is carried along with its centre, so that a jump does not sweep it across the map.
  if (centre >= 0) carryAlong(state, at, centre, distance);
  missiles.velocityX[at] = ((outX - missiles.directionX[at]) * distance) / dt;
  missiles.velocityY[at] = ((outY - missiles.directionY[at]) * distance) / dt;
}

/** Sends a shot off along (dx, dy), at the speed that it has. */
export function deflect(
  { velocityX, velocityY, course, directionX, directionY, speed }: Missiles,
  at: number,
  dx: number,
  dy: number,
): void {
  const pace = length(velocityX[at], velocityY[at]);
  normalize(dx, dy, turning);
  velocityX[at] = turning.x * pace;
  velocityY[at] = turning.y * pace;
  if (!course[at]) return;
  directionX[at] = speed[at] < 0 ? -turning.x : turning.x;
  directionY[at] = speed[at] < 0 ? -turning.y : turning.y;
}
