// A combatant's speed, damage and XP, with its scaling, its rage and whatever the game has set.

import { scaled, scaledSpeed } from '../pack/scaling.js';
import type { Scaling } from '../pack/values.js';
import { valueOr } from '../state/columns.js';
import { amountWithin } from '../state/random.js';
import { Trait } from '../state/rows.js';
import { baseStatsOf, has, isPlayer, typeOf } from './combatant.js';
import { kitOf } from './enemy.js';
import { statusFactor, statusSum } from './statuses.js';
import type { WorldState } from './world-state.js';

export function scalingOf({ rows }: WorldState, row: number): Scaling {
  return {
    hp: valueOr(rows.hpScale, row, 1),
    damage: valueOr(rows.damageScale, row, 1),
    speed: valueOr(rows.speedScale, row, 1),
    xp: valueOr(rows.xpScale, row, 1),
  };
}

/** What its type, phase and scaling alone make of an enemy's speed. */
export function naturalSpeed(state: WorldState, row: number): number {
  return scaledSpeed(kitOf(state, row).speed, valueOr(state.rows.speedScale, row, 1));
}

export function naturalDamage(state: WorldState, row: number): number {
  return scaled(baseStatsOf(state, row).damage, valueOr(state.rows.damageScale, row, 1));
}

/** An enemy's speed in units a second, before statuses. */
export function speedOf(state: WorldState, row: number): number {
  const set = valueOr(state.rows.speedOverride, row, -1);
  return scaledSpeed(set < 0 ? naturalSpeed(state, row) : set, valueOr(state.rows.rageSpeed, row, 1));
}

/** The damage of its touch or its swing. */
export function damageOf(state: WorldState, row: number): number {
  const set = valueOr(state.rows.damageOverride, row, -1);
  const own = scaled(set < 0 ? naturalDamage(state, row) : set, valueOr(state.rows.rageDamage, row, 1));
  return own * statusFactor(state, row, 'damage') || 0;
}

/** The same for one touch or swing, which differs from the mean if its type's damage is a range. */
export function rollDamage(state: WorldState, row: number): number {
  const type = isPlayer(state, row) ? undefined : typeOf(state, row);
  const mean = damageOf(state, row);
  return type?.damageRange ? amountWithin(state.streams.combat, type.damageRange) * (mean / type.damage) : mean;
}

/** What its armour and its defence leave of a hit. Nobody is proof against one: 1 always gets through. */
export function defended(state: WorldState, row: number, amount: number): number {
  const armor = isPlayer(state, row) ? 0 : typeOf(state, row).armor;
  return Math.max(1, (armor > 0 ? Math.floor(amount * (1 - armor)) || 0 : amount) - defenseOf(state, row));
}

export function defenseOf(state: WorldState, row: number): number {
  return baseStatsOf(state, row).defense + statusSum(state, row, 'defense');
}

/** The factor on the damage of its skills. */
export function powerOf(state: WorldState, row: number): number {
  const { damageScale, rageDamage } = state.rows;
  const own = isPlayer(state, row)
    ? 1
    : typeOf(state, row).power * valueOr(damageScale, row, 1) * valueOr(rageDamage, row, 1);
  return own * statusFactor(state, row, 'damage');
}

export function xpOf(state: WorldState, row: number): number {
  return has(state, row, Trait.rewards) ? scaled(typeOf(state, row).xp, valueOr(state.rows.xpScale, row, 1)) : 0;
}

/** True if neither the crowd nor knockback can shift this enemy. */
export function isAnchored(state: WorldState, row: number): boolean {
  return typeOf(state, row).movement === 'fixed' || (has(state, row, Trait.resident) && speedOf(state, row) === 0);
}
