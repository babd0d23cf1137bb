import { checkAmount, checkKeys } from '../api/checks.js';
import type { Combatant, DamageFormula } from '../api/options.js';
import type { Range } from '../pack/values.js';
import { between, random, roll } from '../state/random.js';
import { runCallback } from './callback.js';
import { baseStatsOf, dataOf, hpOf, maxHpOf, playerAt, typeOf } from './combatant.js';
import { damageOf, defended, defenseOf, rollDamage } from './stats.js';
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
  const rolled = Math.floor(rollDamage(state, attacker) * between(stream, 1 - spread, 1));
  const amount = defended(state, defender, rolled);
  const critical = roll(stream, critChance);
  return { amount: critical ? Math.floor(amount * critMultiplier + ROUNDING_SLACK) : amount, critical };
}

function sideOf(state: WorldState, row: number): Combatant {
  const damage = damageOf(state, row);
  const { level } = baseStatsOf(state, row);
  const stats = {
    level,
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    damage,
    defense: defenseOf(state, row),
    data: dataOf(state, row),
  };
  const player = playerAt(state, row);
  if (player) return { kind: 'player', id: player.id, ...stats };
  const type = typeOf(state, row);
  const damageRange = type.damageRange?.map((end) => end * (damage / type.damage)) as Range | undefined;
  return { kind: 'enemy', id: state.rows.id[row], type: type.id, ...stats, ...(damageRange && { damageRange }) };
}
