import type { Combatant, DamageFormula } from '../api/options.js';
import { checkAmount, checkObject } from '../commands/checks.js';
import { runCallback } from '../state/callback.js';
import { damageOf, typeOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { between, random, roll } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';

export interface Swing {
  amount: number;
  critical: boolean;
}

const MISS: Swing = { amount: 0, critical: false };
/** Keeps a product such as 45 × 1.4 from rounding down to 62. */
const ROUNDING_SLACK = 1e-9;

export function rollPlayerSwing(state: WorldState, player: PlayerState, row: number): Swing {
  return rollSwing(state, playerSide(player), enemySide(state, row));
}

export function rollEnemySwing(state: WorldState, row: number, player: PlayerState): Swing {
  return rollSwing(state, enemySide(state, row), playerSide(player));
}

function playerSide({ id, level, hp, maxHp, damage, defense, data }: PlayerState): Combatant {
  return { kind: 'player', id, level, hp, maxHp, damage, defense, data: data ?? {} };
}

function enemySide(state: WorldState, row: number): Combatant {
  const { id: type, level, defense, data } = typeOf(state, row);
  const { id, hp, maxHp } = state.enemies;
  const damage = damageOf(state, row);
  return { kind: 'enemy', id: id[row], type, level, hp: hp[row], maxHp: maxHp[row], damage, defense, data };
}

function rollSwing(state: WorldState, attacker: Combatant, defender: Combatant): Swing {
  const stream = state.streams.combat;
  if (state.damageFormula) {
    const ask = (formula: DamageFormula): Swing => {
      const result = formula({ attacker, defender, random: () => random(stream) });
      checkObject(result, 'damageFormula: the result');
      return { amount: checkAmount(result.amount, 'damageFormula: amount'), critical: Boolean(result.critical) };
    };
    // The formula may read the columns.
    state.copies.invalidate(true);
    return runCallback(state, ask, state.damageFormula) ?? MISS;
  }
  const { spread, critChance, critMultiplier } = state.pack.combat;
  const amount = Math.max(1, Math.floor(attacker.damage * between(stream, 1 - spread, 1)) - defender.defense);
  const critical = roll(stream, critChance);
  return { amount: critical ? Math.floor(amount * critMultiplier + ROUNDING_SLACK) : amount, critical };
}
