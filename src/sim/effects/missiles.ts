// Launching and removing missiles. `flight.ts` moves them.

import { hasBody, idOf, playerAt, targetOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { factionOf } from '../bodies/factions.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Effect, EffectKind } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import { scaled } from '../pack/scaling.js';
import type { Point } from '../pack/values.js';
import { directionOf, FULL_TURN, normalize } from '../space/angles.js';
import { EVERY_SLOT } from '../space/crowd/crowd.js';
import { FACES_HEADING, FACES_MOTION } from '../space/crowd/flags.js';
import { NEVER } from '../state/clock.js';
import { valueOr } from '../state/columns.js';
import { createList, makeRoom } from '../state/list.js';
import { Course, MissileKind, type Missiles } from '../state/missiles.js';
import type { Actor, EffectContext } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { addRow, allocateGroup, findRow, keepRows } from '../state/table.js';
import { rotate } from './context.js';
import { spend } from './run.js';
import { intern } from './scripts.js';

/** The share of `LIMITS.shots` that stays when the oldest make room. */
const KEPT_SHARE = 0.75;

const kept = createList();
const middle: Point = { x: 0.5, y: 0.5 };
const way: Point = { x: 0.5, y: 0.5 };

const heading: Point = { x: 0.5, y: 0.5 };

/** The most that a shot rises or falls for each unit that it flies over the map. */
const STEEPEST = 8;
/** Radians a second, for `homing: true`. */
const USUAL_HOMING = 4;

export const MISSILE_EFFECTS = { shot, shockwave };

/** Sets `ahead` to the way that the middle of a fan of shots goes. */
export function aimShot(
  state: WorldState,
  { aim, angle = 0, speed }: Effect<'shot'>,
  context: EffectContext,
  ahead: Point,
): void {
  const { caster, target, fromX, fromY } = context;
  let { x, y } = context;
  if (aim === 'ahead' && hasBody(state, target)) {
    const velocity = velocityOf(state, target);
    const seconds = timeToMeet(x - fromX, y - fromY, velocity, speed);
    x += velocity.x * seconds;
    y += velocity.y * seconds;
  }
  if (aim === 'fixed' || typeof aim === 'number') directionOf(aim === 'fixed' ? 0 : aim, ahead);
  else if (aim === 'facing' && !context.detached) facingOf(state, caster, ahead);
  else normalize(x - fromX, y - fromY, ahead);
  rotate(ahead, context.turn + angle);
}

/** Units a second. */
function velocityOf(state: WorldState, row: number): Point {
  const player = playerAt(state, row);
  if (player) return { x: player.velocityX, y: player.velocityY };
  const { lastX, lastY } = state.crowd.slots;
  return { x: lastX[state.rows.slot[row]] * state.pack.tickRate, y: lastY[state.rows.slot[row]] * state.pack.tickRate };
}

/** The way that it faces, as the columns `faceX` and `faceY` give it. */
function facingOf(state: WorldState, row: number, out: Point): void {
  const { headingX, headingY, flags } = state.crowd.slots;
  const slot = state.rows.slot[row];
  const target = flags[slot] & (FACES_MOTION | FACES_HEADING) ? NOBODY : targetOf(state, row);
  const { x, y } = flags[slot] & FACES_HEADING ? { x: 0, y: 0 } : velocityOf(state, row);
  if (target >= 0) normalize(xOf(state, target) - xOf(state, row), yOf(state, target) - yOf(state, row), out);
  else if (x !== 0 || y !== 0) normalize(x, y, out);
  else normalize(headingX[slot], headingY[slot], out);
}

/** Seconds until a shot can meet one who is at (dx, dy) from it and keeps its velocity. 0 if it never can. */
function timeToMeet(dx: number, dy: number, { x, y }: Point, speed: number): number {
  const along = dx * x + dy * y;
  const squared = dx * dx + dy * dy;
  const root = Math.sqrt(along * along + (speed * speed - x * x - y * y) * squared);
  return root > along ? squared / (root - along) : 0;
}

/** A fan of shots, centred on the aim. Those in orbit with no `spread` are spaced evenly all the way round. */
function shot(state: WorldState, effect: Effect<'shot'>, context: EffectContext): void {
  const { missiles } = state;
  const { speed, turn = 0, accelerate = 0, orbit = 0, bounce = 0 } = effect;
  // A first volley is bounded by the pack. Shots that come of other shots or of reactions are not.
  if (state.depth > 1 && !spend(state, context, effect.count)) return;
  const homing = effect.homing === true ? USUAL_HOMING : effect.homing || 0;
  const pierce = (effect.pierce ?? orbit > 0) === true ? NEVER : Number(effect.pierce ?? 0);
  const course = orbit
    ? Course.orbits
    : (turn && Course.turns) | (accelerate && Course.accelerates) | (homing && Course.homes);
  const spread = orbit && effect.spread === 0 ? FULL_TURN / effect.count : effect.spread;
  const scripted = pierce > 0 || bounce > 0 || effect.element !== undefined || effect.onHit || effect.onEnd;
  // The shots that come of a hit must not strike the same foe again as they leave it.
  const leaves = context.struck && hasBody(state, context.target);
  aimShot(state, effect, context, middle);
  if (course) allocateGroup(missiles, 'course');
  for (let member = 0, count = roomFor(state, effect.count); member < count; member++) {
    way.x = middle.x;
    way.y = middle.y;
    rotate(way, (member - (effect.count - 1) / 2) * spread);
    const at = launch(state, MissileKind.shot, context, effect.lifetime, scripted ? effect : undefined);
    missiles.damage[at] = damageOfMissile(effect, context);
    missiles.radius[at] = effect.radius;
    missiles.velocityX[at] = way.x * speed;
    missiles.velocityY[at] = way.y * speed;
    if (state.terrain.level && !orbit) pitchToward(missiles, at, context.x, context.y, context.z);
    if (leaves) pass(missiles, at, [state.rows.id[context.target]]);
    if (scripted) missiles.pierce[at] = pierce;
    if (scripted) missiles.bounce[at] = bounce;
    if (!course) continue;
    missiles.course[at] = course;
    missiles.directionX[at] = way.x;
    missiles.directionY[at] = way.y;
    missiles.speed[at] = speed;
    missiles.turn[at] = orbit ? (turn < 0 ? -speed : speed) / orbit : turn;
    missiles.accelerate[at] = accelerate;
    missiles.finalSpeed[at] =
      accelerate < 0 ? Math.min(speed, effect.minSpeed ?? 0) : Math.max(speed, effect.maxSpeed ?? LIMITS.coordinate);
    missiles.homing[at] = orbit || homing;
    const chased = leaves || context.target === context.caster ? NOBODY : idOf(state, context.target);
    missiles.anchor[at] = orbit ? (context.detached ? NOBODY : context.source) : chased;
    missiles.x[at] = missiles.prevX[at] += way.x * orbit;
    missiles.y[at] = missiles.prevY[at] += way.y * orbit;
  }
}

function damageOfMissile({ damage, factor = 0 }: Effect<'shot' | 'shockwave'>, actor: Actor): number {
  return scaled(damage, actor.power) + (factor * actor.damage || 0);
}

/** A disc that grows from where the effect comes from. */
function shockwave(state: WorldState, effect: Effect<'shockwave'>, context: EffectContext): boolean {
  const { missiles } = state;
  if (roomFor(state, 1) === 0) return false;
  allocateGroup(missiles, 'growth');
  const scripted = effect.element !== undefined || effect.onHit;
  const at = launch(state, MissileKind.shockwave, context, effect.duration, scripted ? effect : undefined);
  missiles.damage[at] = damageOfMissile(effect, context);
  missiles.startedAt[at] = state.values.time;
  missiles.fullRadius[at] = effect.radius;
  return true;
}

/** Starts a missile where the effect comes from, and returns its row. Give a `script` if it does more than damage. */
export function launch(
  state: WorldState,
  kind: number,
  context: EffectContext,
  seconds: number,
  script: Effect | undefined,
): number {
  const { missiles, values } = state;
  const at = addRow(missiles);
  missiles.id[at] = values.nextMissileId++;
  missiles.kind[at] = kind;
  missiles.owner[at] = context.source;
  missiles.credit[at] = context.credit;
  missiles.skill[at] = context.skill;
  missiles.type[at] = context.type;
  missiles.faction[at] = context.faction;
  missiles.x[at] = missiles.prevX[at] = context.fromX;
  missiles.y[at] = missiles.prevY[at] = context.fromY;
  missiles.endsAt[at] = values.time + seconds;
  if (state.terrain.level) {
    allocateGroup(missiles, 'mesh');
    missiles.z[at] = missiles.prevZ[at] = context.fromZ;
  }
  if (!script) return at;
  allocateGroup(missiles, 'script');
  missiles.script[at] = intern(state, script);
  missiles.power[at] = context.power;
  missiles.ownerDamage[at] = context.damage;
  missiles.depth[at] = state.depth;
  return at;
}

/** Puts a missile `distance` out from the one that it follows. If that is its caster, it is on the caster's present side. */
export function carryAlong(state: WorldState, at: number, row: number, distance = 0): void {
  const { missiles } = state;
  missiles.x[at] = xOf(state, row) + missiles.directionX[at] * distance;
  missiles.y[at] = yOf(state, row) + missiles.directionY[at] * distance;
  if (state.terrain.level) missiles.z[at] = zOf(state, row);
  if (missiles.anchor[at] === missiles.owner[at]) missiles.faction[at] = factionOf(state, row);
}

export function heightOfMissile({ z }: Missiles, at: number): number {
  return valueOr(z, at, 0);
}

/** Has a shot climb or dive toward a place. One that flies to the side of it does so less, as if along a ramp. */
export function pitchToward(missiles: Missiles, at: number, x: number, y: number, z: number): void {
  const [dx, dy] = [x - missiles.x[at], y - missiles.y[at]];
  const { x: alongX, y: alongY } = normalize(missiles.velocityX[at], missiles.velocityY[at], heading);
  const climb = ((z - missiles.z[at]) * (dx * alongX + dy * alongY)) / (dx * dx + dy * dy);
  missiles.climb[at] = Math.max(-STEEPEST, Math.min(STEEPEST, climb)) || 0;
}

/** The effect that made a missile, if it does more than damage. */
export function scriptOf<Kind extends EffectKind>(
  { missiles: { script }, values }: WorldState,
  at: number,
): Effect<Kind> | undefined {
  return at < script.length && script[at] >= 0 ? (values.scripts[script[at]] as Effect<Kind>) : undefined;
}

/** Who made a missile that has a script. */
export function actorOf({ owner, credit, skill, type, faction, power, ownerDamage }: Missiles, at: number): Actor {
  return {
    source: owner[at],
    credit: credit[at],
    skill: skill[at],
    type: type[at],
    faction: faction[at],
    power: power[at],
    damage: ownerDamage[at],
  };
}

/** Sets the ids of those whom a missile will not hit again. */
export function pass(missiles: Missiles, at: number, ids: number[]): void {
  allocateGroup(missiles, 'passed');
  missiles.passed[at] = ids.length > 0 ? ids : undefined;
}

/** Effects that a missile has set off. They run once all have moved, since they may add to the table or reorder it. */
export interface Payload {
  readonly effects: readonly Effect[];
  readonly context: EffectContext;
  readonly depth: number;
}

/**
 * How many of `wanted` new missiles fit. In a full table the oldest end early, but only once a step, so that the work
 * of a step is bounded too.
 */
export function roomFor({ missiles, values, crowd }: WorldState, wanted: number): number {
  if (missiles.count + wanted > LIMITS.shots && values.culledAt !== values.tick) {
    values.culledAt = values.tick;
    crowd.beforeChange?.(EVERY_SLOT);
    missiles.kind.fill(MissileKind.spent, 0, Math.max(0, missiles.count - LIMITS.shots * KEPT_SHARE));
    dropSpent(missiles);
  }
  return Math.max(0, Math.min(wanted, LIMITS.shots - missiles.count));
}

/** False if there was none of that kind by that id. */
export function removeMissile(missiles: Missiles, kind: number, id: number): boolean {
  const at = findRow(missiles, id);
  if (at < 0 || missiles.kind[at] !== kind) return false;
  missiles.kind[at] = MissileKind.spent;
  return true;
}

/** Ends the areas and the shots of a combatant that follow or circle it. */
export function endAuras({ count, kind, owner, anchor }: Missiles, id: number): void {
  for (let at = 0; at < Math.min(count, anchor.length); at++)
    if (anchor[at] === id && owner[at] === id) kind[at] = MissileKind.spent;
}

/** Closes the gaps that spent missiles leave. */
export function dropSpent(missiles: Missiles): void {
  const rows = makeRoom(kept, missiles.count);
  for (let at = 0; at < missiles.count; at++) if (missiles.kind[at] !== MissileKind.spent) rows[kept.count++] = at;
  keepRows(missiles, rows, kept.count);
}
