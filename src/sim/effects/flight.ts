// Moving missiles, and finding whom they meet.

import { isSeenFrom, placeOf, radiusOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { isImmune } from '../bodies/enemy.js';
import { enemiesAgainst } from '../bodies/factions.js';
import { type Sweep, touchedBy } from '../bodies/foes.js';
import { isExposedTo } from '../bodies/footing.js';
import { hit } from '../bodies/hit.js';
import type { WorldState } from '../bodies/world-state.js';
import { cached } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import { length, normalize } from '../space/angles.js';
import { firstTouch } from '../space/shapes.js';
import { due, NEVER, TIME_EPSILON } from '../state/clock.js';
import type { List } from '../state/list.js';
import { Course, MissileKind } from '../state/missiles.js';
import { NOBODY } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { linger } from './areas.js';
import { contextAt } from './context.js';
import { deflect, nextVictim, steerShots } from './courses.js';
import type { Payload } from './missiles.js';
import { actorOf, dropSpent, heightOfMissile, pass, pitchToward, scriptOf } from './missiles.js';
import { runLinked } from './run.js';

/** A shot remembers at least this many of those that it has left behind, besides all that it still touches. */
const REMEMBERED = 16;
/** A shot that bounces stops this share of its stride short of the wall. */
const SHORT_OF_WALL = 1e-3;

/** In body heights: how far above or below its aim a shot still hits. */
const TARGET_HEIGHT = 0.75;

/** The box that holds every player in play, as its middle and half its width and height. */
const danger = new Float64Array(4);
/** For each faction, 1 if only players can be in the way of its shots. */
const onlyPlayers = new Uint8Array(LIMITS.factions);
/** The move of the shot that is being flown. It is reused, since V8 allocates for each fraction passed to a call. */
const stride: Sweep = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5, reach: 0.5 };
const payloadsOf = cached((): Payload[] => []);

/** Moves the shots, then the shockwaves and areas. The spent are cleared away once they are a quarter of the table. */
export function moveMissiles(state: WorldState): void {
  if (state.missiles.count === 0) return;
  const { missiles, dt } = state;
  const { kind, faction, x, y, prevX, prevY, velocityX, velocityY, radius, endsAt, count } = missiles;
  const later = state.values.time + TIME_EPSILON;
  const shot = MissileKind.shot;
  let others = 0;
  state.playerIndex.boxOfAll(danger);
  for (let side = 0; side < state.rules.hostile.length; side++) {
    onlyPlayers[side] = Number(!state.terrain.obstructed && enemiesAgainst(state, side) === 0);
  }
  const middleX = danger[0];
  const middleY = danger[1];
  const halfWidth = danger[2];
  const halfHeight = danger[3];
  // Whole arrays are copied, since a view of a part would be garbage.
  prevX.set(x);
  prevY.set(y);
  if (state.terrain.level) {
    // Those in flight may come from a save on flat ground.
    allocateGroup(missiles, 'mesh');
    missiles.prevZ.set(missiles.z);
  }
  steerShots(state);
  for (let at = 0; at < count; at++) {
    if (kind[at] !== shot) {
      others++;
      continue;
    }
    // Most shots can meet nothing in this step, and need only be moved.
    const dx = velocityX[at] * dt;
    const dy = velocityY[at] * dt;
    const toX = x[at] + dx;
    const toY = y[at] + dy;
    const size = radius[at];
    const clear =
      Math.abs(toX - middleX) > halfWidth + size + Math.abs(dx) ||
      Math.abs(toY - middleY) > halfHeight + size + Math.abs(dy);
    if (clear && endsAt[at] > later && onlyPlayers[faction[at]] === 1) {
      x[at] = toX;
      y[at] = toY;
    } else fly(state, at);
  }
  const payloads = payloadsOf(state);
  let spent = 0;
  for (let at = 0; at < count && others > 0; at++) {
    if (kind[at] === MissileKind.shockwave) grow(state, at);
    else if (kind[at] === MissileKind.area) linger(state, at, payloads);
    if (kind[at] === MissileKind.spent) spent++;
  }
  if (4 * spent > count) dropSpent(missiles);
  if (payloads.length > 0)
    for (const { effects, context, depth } of payloads.splice(0)) runLinked(state, effects, context, depth);
}

/** A shot is tested along its whole stride, so that it never skips over a body or a wall. */
function fly(state: WorldState, at: number): void {
  const { missiles, terrain, dt } = state;
  const x = missiles.x[at];
  const y = missiles.y[at];
  const seconds = dt - Math.min(dt, Math.max(0, state.values.time - missiles.endsAt[at]));
  const orbits = at < missiles.course.length && missiles.course[at] === Course.orbits;
  const dx = missiles.velocityX[at] * seconds;
  const dy = missiles.velocityY[at] * seconds;
  const z = heightOfMissile(missiles, at);
  const dz = terrain.level ? missiles.climb[at] * length(dx, dy) : 0;
  const clear = orbits || !terrain.obstructed ? 1 : terrain.sight(x, y, x + dx, y + dy, z, z + dz);
  if (terrain.level) missiles.z[at] = z + dz * clear;
  missiles.x[at] = x + dx * clear;
  missiles.y[at] = y + dy * clear;

  stride.x = x;
  stride.y = y;
  stride.dx = dx * clear;
  stride.dy = dy * clear;
  stride.reach = missiles.radius[at];
  const touched = touchedBy(state, missiles.faction[at], false, stride);
  if (touched.count > 0 && meet(state, at, touched, z)) return;
  if (orbits && touched.count === 0) missiles.passed[at] &&= undefined;
  if (due(state, missiles.endsAt[at])) end(state, at);
  else if (clear < 1) meetWall(state, at, x, y, clear);
}

/**
 * Hits those that a shot touches on its `stride` from height `z`, in the order met. True if one of them stopped it or turned it.
 * One who is safe for the moment by `immunity` still stops a shot. An invulnerable one does not.
 */
function meet(state: WorldState, at: number, { items, count }: List, z: number): boolean {
  const { missiles, terrain, rows } = state;
  const { x, y } = stride;
  const dx = missiles.x[at] - x;
  const dy = missiles.y[at] - y;
  const dz = heightOfMissile(missiles, at) - z;
  const headroom = TARGET_HEIGHT * (terrain.level?.height ?? NEVER);
  const passed = missiles.passed[at];
  const orbits = at < missiles.course.length && missiles.course[at] === Course.orbits;
  let met: { row: number; share: number }[] | undefined;
  let touching = 0;
  for (let index = 0; index < count; index++) {
    const row = items[index];
    // The latest are the likeliest.
    let known = passed ? passed.length - 1 : -1;
    while (known >= 0 && (passed as number[])[known] !== rows.id[row]) known--;
    if (known >= 0) touching++;
    if (known >= 0 || isImmune(state, row) || rows.id[row] === missiles.owner[at]) continue;
    const share = firstTouch(
      xOf(state, row) - x,
      yOf(state, row) - y,
      dx,
      dy,
      missiles.radius[at] + radiusOf(state, row),
    );
    if (Math.abs(z + dz * share - zOf(state, row)) > headroom + Math.abs(dz) + missiles.radius[at]) continue;
    // A wide shot must not reach through a wall that its centre flies beside.
    if (terrain.obstructed && !isSeenFrom(state, row, x + dx * share, y + dy * share, z + dz * share)) continue;
    if (met) met.push({ row, share });
    else met = [{ row, share }];
  }
  // One in orbit forgets each foe as it leaves, and so hits that one again on the next lap.
  if (passed && !missiles.bounce[at] && passed.length - touching > (orbits ? 0 : 2 * REMEMBERED))
    forget(state, at, items.subarray(0, count), orbits ? 0 : REMEMBERED);
  if (!met) return false;
  const script = scriptOf<'shot'>(state, at);
  if (met.length > 1) met.sort((a, b) => a.share - b.share);
  for (const { row, share } of met) {
    const stops = !script || missiles.pierce[at] === 0;
    if (script && stops) {
      missiles.x[at] = x + dx * share;
      missiles.y[at] = y + dy * share;
      if (terrain.level) missiles.z[at] = z + dz * share;
    }
    strike(state, at, row, 'shot', x + dx * share, y + dy * share);
    if (script && !missiles.passed[at]?.push(rows.id[row])) pass(missiles, at, [rows.id[row]]);
    if (!stops) {
      missiles.pierce[at]--;
      continue;
    }
    const bounces = script && missiles.bounce[at] > 0 && !script.orbit;
    const next = bounces ? nextVictim(state, at, true) : NOBODY;
    if (next < 0) end(state, at, row);
    else {
      missiles.bounce[at]--;
      deflect(missiles, at, xOf(state, next) - missiles.x[at], yOf(state, next) - missiles.y[at]);
      if (terrain.level) pitchToward(missiles, at, xOf(state, next), yOf(state, next), zOf(state, next));
      if (missiles.course[at]) missiles.anchor[at] = rows.id[next];
    }
    return true;
  }
  return false;
}

/** Has a shot forget those that it has passed, but for the `latest` few and the rows that it is still `touching`. */
function forget({ missiles, rows }: WorldState, at: number, touching: Int32Array, latest: number): void {
  const held = Array.from(touching, (row) => rows.id[row]);
  const passed = missiles.passed[at] as number[];
  pass(
    missiles,
    at,
    passed.filter((id, index) => index >= passed.length - latest || held.includes(id)),
  );
}

/** A shot that still has a bounce glances off the side of the wall that it met. Any other ends there. */
function meetWall(state: WorldState, at: number, fromX: number, fromY: number, clear: number): void {
  const { missiles, terrain, dt } = state;
  if (!scriptOf(state, at)) {
    end(state, at);
    return;
  }
  const [dx, dy] = [missiles.velocityX[at] * dt, missiles.velocityY[at] * dt];
  const share = Math.max(0, clear - SHORT_OF_WALL);
  const [x, y] = [fromX + dx * share, fromY + dy * share];
  missiles.x[at] = x;
  missiles.y[at] = y;
  const z = terrain.level ? missiles.prevZ[at] + missiles.climb[at] * length(dx, dy) * share : 0;
  if (terrain.level) missiles.z[at] = z;
  if (missiles.bounce[at] === 0) {
    end(state, at);
    return;
  }
  missiles.bounce[at]--;
  const blocksX = terrain.sight(x, y, x + dx * 4 * SHORT_OF_WALL, y, z) < 1;
  const blocksY = terrain.sight(x, y, x, y + dy * 4 * SHORT_OF_WALL, z) < 1;
  const meetsFloor = terrain.level && !blocksX && !blocksY && missiles.climb[at] !== 0;
  if (meetsFloor) missiles.climb[at] *= -1;
  else deflect(missiles, at, blocksX || !blocksY ? -dx : dx, blocksY || !blocksX ? -dy : dy);
  missiles.passed[at] &&= undefined;
}

/** Has effects run from (x, y), aimed the way that the shot flies or, for a shockwave, at its victim. */
function setOff(state: WorldState, at: number, effects: readonly Effect[], target: number, x: number, y: number): void {
  const { missiles } = state;
  const flies = missiles.kind[at] === MissileKind.shot;
  const ahead = normalize(missiles.velocityX[at], missiles.velocityY[at], { x: 0.5, y: 0.5 });
  // The aim point is a hair ahead, so that it gives a direction and yet an area there lies on the spot.
  const hair = missiles.radius[at] / 64;
  // What a shot sets off comes from the floor beneath it. One that has struck the floor has its own height below that.
  const { level } = state.terrain;
  const z = level ? level.footing(x, y, missiles.z[at] + level.height / 2) : 0;
  const aim = flies ? { x: x + ahead.x * hair, y: y + ahead.y * hair, z } : placeOf(state, target);
  const context = contextAt(state, actorOf(missiles, at), { x, y, z }, target, aim);
  context.struck = flies;
  payloadsOf(state).push({ effects, context, depth: missiles.depth[at] + 1 });
}

function strike(state: WorldState, at: number, row: number, cause: 'shot' | 'shockwave', x: number, y: number): void {
  const { missiles } = state;
  const script = scriptOf<'shot' | 'shockwave'>(state, at);
  const blow: Blow = {
    cause,
    source: missiles.owner[at],
    credit: missiles.credit[at],
    skill: missiles.skill[at],
    element: script?.element,
    quiet: missiles.damage[at] === 0,
  };
  if (hit(state, row, missiles.damage[at], blow) !== 'immune' && script?.onHit)
    setOff(state, at, script.onHit, row, x, y);
}

function end(state: WorldState, at: number, victim = NOBODY): void {
  const { missiles } = state;
  const onEnd = scriptOf<'shot'>(state, at)?.onEnd;
  if (onEnd) setOff(state, at, onEnd, victim, missiles.x[at], missiles.y[at]);
  missiles.kind[at] = MissileKind.spent;
}

/** A disc has one chance at each foe. One who is safe by `immunity` as it arrives is not hit by it later. */
function grow(state: WorldState, at: number): void {
  const { missiles, rows } = state;
  const ended = due(state, missiles.endsAt[at]);
  const x = missiles.x[at];
  const y = missiles.y[at];
  const age = state.values.time - missiles.startedAt[at];
  const radius = missiles.fullRadius[at] * (ended ? 1 : age / (missiles.endsAt[at] - missiles.startedAt[at]));
  missiles.radius[at] = radius;
  const { items, count } = touchedBy(state, missiles.faction[at], false, { x, y, dx: 0, dy: 0, reach: radius });
  if (count > 0) {
    const passed = new Set(missiles.passed[at]).add(missiles.owner[at]);
    const reached = [...items.subarray(0, count)].filter((row) => {
      return (
        !passed.has(rows.id[row]) &&
        !isImmune(state, row) &&
        isExposedTo(state, row, x, y, heightOfMissile(missiles, at))
      );
    });
    if (reached.length > 0) pass(missiles, at, (missiles.passed[at] ?? []).concat(reached.map((row) => rows.id[row])));
    for (const row of reached) strike(state, at, row, 'shockwave', x, y);
  }
  if (ended) missiles.kind[at] = MissileKind.spent;
}
