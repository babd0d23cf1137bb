// What a game sees of one enemy, through `enemy(id)` and in a custom behaviour's `self`.
import {
  heightOf,
  hpOf,
  maxHpOf,
  placeOf,
  playerAt,
  radiusOf,
  targetOf,
  typeOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { activityOf, isDashing, keyOf } from '../bodies/enemy.js';
import { damageOf, speedOf, xpOf } from '../bodies/stats.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Enemy, EnemyState } from '../pack/enemy-view.js';
import type { Point } from '../pack/values.js';
import { PURSUING } from '../space/crowd/flags.js';
import { Activity } from '../state/rows.js';
import { attackersOf } from './player-attacks.js';

export function stateOf(state: WorldState, row: number): EnemyState {
  const activity = activityOf(state, row);
  if (activity === Activity.returning) return 'returning';
  if (targetOf(state, row) >= 0) return 'fighting';
  return activity === Activity.wandering ? 'wandering' : 'idle';
}

export function goalOf(state: WorldState, row: number): Point | undefined {
  const { rows } = state;
  const doing = stateOf(state, row);
  const cast = rows.cast[row];
  if (doing === 'wandering' || doing === 'returning') return { x: rows.goalX[row], y: rows.goalY[row] };
  if (cast && isDashing(state, row)) return { x: cast.x, y: cast.y };
  return state.crowd.slots.flags[rows.slot[row]] & PURSUING ? placeOf(state, targetOf(state, row)) : undefined;
}

export function viewEnemy(state: WorldState, row: number): Enemy {
  const { rows } = state;
  return {
    id: rows.id[row],
    type: typeOf(state, row).id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    speed: speedOf(state, row),
    damage: damageOf(state, row),
    radius: radiusOf(state, row),
    xp: xpOf(state, row),
    state: stateOf(state, row),
    target: playerAt(state, targetOf(state, row))?.id,
    engagedBy: attackersOf(state, row).map((player) => player.id),
    goal: goalOf(state, row),
    home: { x: rows.homeX[row], y: rows.homeY[row] },
    key: keyOf(state, row),
    phase: rows.phase[row],
  };
}
