// Making the context in which effects run.

import { NO_TYPE } from '../api/views.js';
import { livingAdds } from '../bodies/adds.js';
import { creditOf, hasBody, isPlayer, playerWithId, rowOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { factionOf, loyaltyOf } from '../bodies/factions.js';
import { spotAt } from '../bodies/footing.js';
import { damageOf, powerOf } from '../bodies/stats.js';
import type { WorldState } from '../bodies/world-state.js';
import type { PlayerId, Point, Spot } from '../pack/values.js';
import { directionOf, normalize } from '../space/angles.js';
import { valueOr } from '../state/columns.js';
import type { Actor, EffectContext } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';

/** The context of a skill whose caster aims at (x, y, z). `skill` is an index into `pack.skills`. */
export function contextOf(
  state: WorldState,
  caster: number,
  skill: number,
  target: number,
  x: number,
  y: number,
  z: number,
  promised = false,
): EffectContext {
  return {
    source: state.rows.id[caster],
    credit: loyaltyOf(state, caster),
    skill,
    type: isPlayer(state, caster) ? NO_TYPE : state.rows.type[caster],
    faction: factionOf(state, caster),
    power: powerOf(state, caster),
    damage: damageOf(state, caster),
    caster,
    target,
    attacker: NOBODY,
    fromX: xOf(state, caster),
    fromY: yOf(state, caster),
    fromZ: zOf(state, caster),
    detached: false,
    x,
    y,
    z,
    turn: 0,
    promised,
    struck: false,
    cause: 'skill',
  };
}

/** The context of effects that come from a place, for an actor who may be gone. They are aimed at another. */
export function contextAt(
  state: WorldState,
  actor: Actor,
  from: Spot,
  target: number,
  { x, y, z = 0 }: Spot,
  cause: EffectContext['cause'] = 'skill',
): EffectContext {
  const { source, credit, skill, type, faction, power, damage } = actor;
  const caster = rowOf(state, source);
  return {
    source,
    credit,
    skill,
    type,
    faction,
    power,
    damage,
    caster,
    target,
    attacker: NOBODY,
    fromX: from.x,
    fromY: from.y,
    fromZ: from.z ?? 0,
    detached: true,
    x,
    y,
    z,
    turn: 0,
    promised: true,
    struck: false,
    cause,
  };
}

/** The aim point of some effects or, if they are not `aimed`, where they come from. */
export function placeIn(state: WorldState, { x, y, z, fromX, fromY, fromZ }: EffectContext, aimed: boolean): Spot {
  return aimed ? spotAt(state, x, y, z) : spotAt(state, fromX, fromY, fromZ);
}

/** A pet's player, or else an add's summoner. `NOBODY` if it has neither. */
export function ownerOf(state: WorldState, row: number): number {
  if (!hasBody(state, row) || isPlayer(state, row)) return NOBODY;
  return rowOf(
    state,
    creditOf(state, row) === NOBODY ? valueOr(state.rows.summoner, row, NOBODY) : creditOf(state, row),
  );
}

/** Whom an effect's `to` names. Some may have no body. */
export function namedBy(state: WorldState, { caster, target, attacker }: EffectContext, to: string): readonly number[] {
  if (to === 'adds') return hasBody(state, caster) ? livingAdds(state, caster) : [];
  return [to === 'self' ? caster : to === 'attacker' ? attacker : to === 'owner' ? ownerOf(state, caster) : target];
}

/** The same context, turned on another target. */
export function redirect(state: WorldState, context: EffectContext, target: number): EffectContext {
  // The caster is no place to aim at, and an announced aim point stands.
  if (target === context.caster || target === context.target) return { ...context, target };
  return { ...context, target, x: xOf(state, target), y: yOf(state, target), z: zOf(state, target) };
}

const turning: Point = { x: 0.5, y: 0.5 };

/** Turns a vector by an angle, in place. */
export function rotate(vector: Point, angle: number): Point {
  if (angle === 0) return vector;
  const { x, y } = vector;
  directionOf(angle, turning);
  vector.x = x * turning.x - y * turning.y;
  vector.y = x * turning.y + y * turning.x;
  return vector;
}

/** Sets `out` to the unit vector toward the aim point, turned by `repeat`. */
export function aimOf({ fromX, fromY, x, y, turn }: EffectContext, out: Point): Point {
  return rotate(normalize(x - fromX, y - fromY, out), turn);
}

/** The combatant that an effect on oneself falls on. */
export function selfOr({ to }: { readonly to?: string }, { caster, target }: EffectContext): number {
  return to ? target : caster;
}

/** How an event names whoever is behind some effects. */
export function casterFields(state: WorldState, source: number): { id: number; player?: PlayerId } {
  const player = playerWithId(state, source);
  return player ? { id: NOBODY, player: player.id } : { id: source };
}
