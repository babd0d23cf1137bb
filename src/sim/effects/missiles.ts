// Launching and removing missiles. `flight.ts` moves them.
import { xOf, yOf } from '../bodies/combatant.js';
import { powerOf } from '../bodies/stats.js';
import type { EffectContext, WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import { scaled } from '../pack/scaling.js';
import type { Point } from '../pack/values.js';
import { directionOf, normalize } from '../space/angles.js';
import { EVERY_SLOT } from '../space/crowd/crowd.js';
import { createList, makeRoom } from '../state/list.js';
import { MissileKind, type Missiles } from '../state/missiles.js';
import { addRow, allocateGroup, findRow, keepRows } from '../state/table.js';

/** The share of `LIMITS.shots` that stays when the oldest make room. */
const KEPT_SHARE = 0.75;

const kept = createList();
const ahead: Point = { x: 0.5, y: 0.5 };
const turn: Point = { x: 0.5, y: 0.5 };

export const MISSILE_EFFECTS = { shot, shockwave };

/** A fan of shots, centred on the aim point. */
function shot(state: WorldState, effect: Effect<'shot'>, { caster, x, y }: EffectContext): void {
  const { missiles } = state;
  normalize(x - xOf(state, caster), y - yOf(state, caster), ahead);
  for (let member = 0, count = roomFor(state, effect.count); member < count; member++) {
    directionOf((member - (effect.count - 1) / 2) * effect.spread, turn);
    const at = launch(state, MissileKind.shot, caster, effect.damage, effect.lifetime);
    missiles.radius[at] = effect.radius;
    missiles.velocityX[at] = (ahead.x * turn.x - ahead.y * turn.y) * effect.speed;
    missiles.velocityY[at] = (ahead.x * turn.y + ahead.y * turn.x) * effect.speed;
  }
}

/** A disc that grows from where the caster stands. */
function shockwave(state: WorldState, effect: Effect<'shockwave'>, { caster }: EffectContext): boolean {
  const { missiles } = state;
  if (roomFor(state, 1) === 0) return false;
  allocateGroup(missiles, 'growth');
  const at = launch(state, MissileKind.shockwave, caster, effect.damage, effect.duration);
  missiles.startedAt[at] = state.values.time;
  missiles.fullRadius[at] = effect.radius;
  return true;
}

/** Starts a missile at its owner's place, and returns its row. */
function launch(state: WorldState, kind: number, owner: number, damage: number, seconds: number): number {
  const { missiles, rows, values } = state;
  const at = addRow(missiles);
  missiles.id[at] = values.nextMissileId++;
  missiles.kind[at] = kind;
  missiles.owner[at] = rows.id[owner];
  missiles.type[at] = rows.type[owner];
  missiles.x[at] = missiles.prevX[at] = xOf(state, owner);
  missiles.y[at] = missiles.prevY[at] = yOf(state, owner);
  missiles.damage[at] = scaled(damage, powerOf(state, owner));
  missiles.endsAt[at] = values.time + seconds;
  return at;
}

/**
 * How many of `wanted` new missiles fit. In a full table the oldest end early, but only once a step, so that the work
 * of a step is bounded too.
 */
function roomFor({ missiles, values, crowd }: WorldState, wanted: number): number {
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

/** Closes the gaps that spent missiles leave. */
export function dropSpent(missiles: Missiles): void {
  const rows = makeRoom(kept, missiles.count);
  for (let at = 0; at < missiles.count; at++) if (missiles.kind[at] !== MissileKind.spent) rows[kept.count++] = at;
  keepRows(missiles, rows, kept.count);
}
