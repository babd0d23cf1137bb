import type { Enemy, EnemyState, Player } from '../api/views.js';
import { attackersOf } from '../combat/engagement.js';
import type { PlayerId, Point } from '../pack/values.js';
import { keyOf } from '../population/keys.js';
import { PURSUING } from '../space/crowd/slots.js';
import { secondsUntil } from '../state/clock.js';
import { Activity } from '../state/enemies.js';
import {
  activityOf,
  damageOf,
  heightOf,
  isDashing,
  speedOf,
  targetOf,
  typeOf,
  xOf,
  xpOf,
  yOf,
} from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';

export function stateOf(state: WorldState, row: number): EnemyState {
  const activity = activityOf(state, row);
  if (activity === Activity.returning) return 'returning';
  if (targetOf(state, row)) return 'fighting';
  return activity === Activity.wandering ? 'wandering' : 'idle';
}

export function goalOf(state: WorldState, row: number): Point | undefined {
  const { enemies } = state;
  const doing = stateOf(state, row);
  if (doing === 'wandering' || doing === 'returning') return { x: enemies.goalX[row], y: enemies.goalY[row] };
  const pursuing = state.crowd.slots.flags[enemies.slot[row]] & PURSUING;
  const goal = isDashing(state, row) ? enemies.action[row] : pursuing ? targetOf(state, row) : undefined;
  return goal && { x: goal.x, y: goal.y };
}

export function engagedBy(state: WorldState, row: number): PlayerId[] {
  return attackersOf(state, row).map((player) => player.id);
}

export function viewEnemy(state: WorldState, row: number): Enemy {
  const { enemies } = state;
  const type = typeOf(state, row);
  return {
    id: enemies.id[row],
    type: type.id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    hp: enemies.hp[row],
    maxHp: enemies.maxHp[row],
    speed: speedOf(state, row),
    damage: damageOf(state, row),
    radius: type.radius,
    xp: xpOf(state, row),
    state: stateOf(state, row),
    target: targetOf(state, row)?.id,
    engagedBy: engagedBy(state, row),
    goal: goalOf(state, row),
    home: { x: enemies.homeX[row], y: enemies.homeY[row] },
    key: keyOf(state, row),
    phase: enemies.phase[row],
  };
}

export function viewPlayer(state: WorldState, player: PlayerState): Player {
  return {
    id: player.id,
    x: player.x,
    y: player.y,
    z: player.z,
    alive: player.hp > 0,
    hp: player.hp,
    maxHp: player.maxHp,
    level: player.level,
    radius: player.radius,
    speed: player.speed,
    damage: player.damage,
    defense: player.defense,
    attackRange: player.attackRange,
    attackInterval: player.attackInterval,
    immunity: player.immunity,
    regen: player.regen,
    dropRate: player.dropRate,
    invulnerable: player.invulnerable,
    targetable: player.targetable,
    // `trunc` unboxes the id. V8 would otherwise type this field as boxed, and deoptimise each caller again and again.
    target: player.attacking < 0 ? undefined : Math.trunc(player.attacking),
    cooldown: secondsUntil(state, player.swingAt),
    data: player.data,
  };
}
