import { checkAmount, checkKeys } from '../api/checks.js';
import type { Combatant, DamageFormula } from '../api/options.js';
import { between, random, roll } from '../state/random.js';
import { runCallback } from './callback.js';
import { baseStatsOf, hpOf, maxHpOf, playerAt, typeOf } from './combatant.js';
import { damageOf } from './stats.js';
import type { WorldState } from './world-state.js';

interface Swing {
  amount: number;
  critical: boolean;
}

const MISS: Swing = { amount: 0, critical: false };
/** Keeps a product such as 45 × 1.4 from rounding down to 62. */
const ROUNDING_SLACK = 1e-9;

/** Rolls one combatant's swing against another's defence, by the game's formula if it gave one. */
export function rollSwing(state: WorldState, attacker: number, defender: number): Swing {
  const stream = state.streams.combat;
  if (state.damageFormula) {
    const swing = {
      attacker: sideOf(state, attacker),
      defender: sideOf(state, defender),
      random: () => random(stream),
    };
    const ask = (formula: DamageFormula): Swing => {
      const result = checkKeys(formula(swing), ['amount', 'critical'], 'damageFormula: the result');
      return { amount: checkAmount(result.amount, 'damageFormula: amount'), critical: Boolean(result.critical) };
    };
    state.version++;
    return runCallback(state, ask, state.damageFormula) ?? MISS;
  }
  const { spread, critChance, critMultiplier } = state.pack.combat;
  const rolled = Math.floor(damageOf(state, attacker) * between(stream, 1 - spread, 1));
  const amount = Math.max(1, rolled - baseStatsOf(state, defender).defense);
  const critical = roll(stream, critChance);
  return { amount: critical ? Math.floor(amount * critMultiplier + ROUNDING_SLACK) : amount, critical };
}

function sideOf(state: WorldState, row: number): Combatant {
  const { level, defense, data = {} } = baseStatsOf(state, row);
  const stats = {
    level,
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    damage: damageOf(state, row),
    defense,
    data,
  };
  const player = playerAt(state, row);
  if (player) return { kind: 'player', id: player.id, ...stats };
  return { kind: 'enemy', id: state.rows.id[row], type: typeOf(state, row).id, ...stats };
}
