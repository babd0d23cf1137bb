import { radiusOf } from '../bodies/combatant.js';
import { isImmune } from '../bodies/enemy.js';
import { hit } from '../bodies/hit.js';
import type { WorldState } from '../bodies/world-state.js';
import { length } from '../space/angles.js';
import { firstTouch } from '../space/shapes.js';
import { due, TIME_EPSILON } from '../state/clock.js';
import { MissileKind } from '../state/missiles.js';
import { NOBODY } from '../state/rows.js';
import { dropSpent } from './missiles.js';

/** The box that holds every player in play, as its middle and half its width and height. */
const danger = new Float64Array(4);

/** Moves the shots, then grows the shockwaves. The spent are cleared away once they are a quarter of the table. */
export function moveMissiles(state: WorldState): void {
  const { missiles, dt } = state;
  if (missiles.count === 0) return;
  const { kind, x, y, prevX, prevY, velocityX, velocityY, radius, endsAt } = missiles;
  const later = state.values.time + TIME_EPSILON;
  const shot = MissileKind.shot;
  let others = 0;
  state.playerIndex.boxOfAll(danger);
  if (state.terrain.walls) danger[2] = danger[3] = Number.POSITIVE_INFINITY;
  const middleX = danger[0];
  const middleY = danger[1];
  const halfWidth = danger[2];
  const halfHeight = danger[3];
  const { count } = missiles;
  // Whole arrays are copied, since a view of a part would be garbage.
  prevX.set(x);
  prevY.set(y);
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
    if (clear && endsAt[at] > later) {
      x[at] = toX;
      y[at] = toY;
    } else fly(state, at);
  }
  let spent = 0;
  for (let at = 0; at < missiles.count && others > 0; at++) {
    if (kind[at] === MissileKind.shockwave) grow(state, at);
    if (kind[at] === MissileKind.spent) spent++;
  }
  if (4 * spent > missiles.count) dropSpent(missiles);
}

/** A shot is tested along its whole stride, so that it never skips over a body or a wall. */
function fly(state: WorldState, at: number): void {
  const { missiles, dt } = state;
  const x = missiles.x[at];
  const y = missiles.y[at];
  const seconds = dt - Math.min(dt, Math.max(0, state.values.time - missiles.endsAt[at]));
  const dx = missiles.velocityX[at] * seconds;
  const dy = missiles.velocityY[at] * seconds;
  const clear = state.terrain.sight(x, y, x + dx, y + dy);
  missiles.x[at] = x + dx * clear;
  missiles.y[at] = y + dy * clear;
  const victim = firstInPath(state, at);
  if (victim >= 0) hit(state, victim, missiles.damage[at], { cause: 'shot', source: missiles.owner[at] });
  if (victim >= 0 || clear < 1 || due(state, missiles.endsAt[at])) missiles.kind[at] = MissileKind.spent;
}

/** One who is safe for the moment by `immunity` still stops a shot. An invulnerable one does not. */
function firstInPath(state: WorldState, at: number): number {
  const { missiles, playerIndex, terrain } = state;
  const x = missiles.prevX[at];
  const y = missiles.prevY[at];
  const dx = missiles.x[at] - x;
  const dy = missiles.y[at] - y;
  let first = NOBODY;
  let earliest = Number.POSITIVE_INFINITY;
  for (let index = 0, count = playerIndex.near(x, y, length(dx, dy) + missiles.radius[at]); index < count; index++) {
    const foe = playerIndex.found[index];
    const share = firstTouch(foe.x - x, foe.y - y, dx, dy, missiles.radius[at] + radiusOf(state, foe.row));
    if (share < 0 || share >= earliest || isImmune(state, foe.row)) continue;
    // A wide shot must not reach through a wall that its centre flies beside.
    if (terrain.sight(x + dx * share, y + dy * share, foe.x, foe.y) < 1) continue;
    first = foe.row;
    earliest = share;
  }
  return first;
}

/** A disc has one chance at each foe. One who is safe by `immunity` as it arrives is not hit by it later. */
function grow(state: WorldState, at: number): void {
  const { missiles, playerIndex } = state;
  const ended = due(state, missiles.endsAt[at]);
  const x = missiles.x[at];
  const y = missiles.y[at];
  const age = state.values.time - missiles.startedAt[at];
  const radius = missiles.fullRadius[at] * (ended ? 1 : age / (missiles.endsAt[at] - missiles.startedAt[at]));
  missiles.radius[at] = radius;
  for (let index = 0, count = playerIndex.near(x, y, radius); index < count; index++) {
    const foe = playerIndex.found[index];
    const id = state.rows.id[foe.row];
    if (isImmune(state, foe.row) || length(foe.x - x, foe.y - y) > radius + radiusOf(state, foe.row)) continue;
    if (missiles.passed[at]?.includes(id) || state.terrain.sight(x, y, foe.x, foe.y) < 1) continue;
    missiles.passed[at] = [...(missiles.passed[at] ?? []), id];
    hit(state, foe.row, missiles.damage[at], { cause: 'shockwave', source: missiles.owner[at] });
  }
  if (ended) missiles.kind[at] = MissileKind.spent;
}
