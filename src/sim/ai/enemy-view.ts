// What a game sees of one enemy, through `enemy(id)` and in a custom behaviour's `self`.

import {
  creditOf,
  dataOf,
  heightOf,
  hpOf,
  isPlayer,
  maxHpOf,
  placeOf,
  playerAt,
  playerWithId,
  radiusOf,
  targetOf,
  typeOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { laneLeft } from '../bodies/duties.js';
import { activityOf, dutyOf, isDashing, keyOf } from '../bodies/enemy.js';
import { factionOf } from '../bodies/factions.js';
import { homeOf, spotAt, walkGoalOf } from '../bodies/footing.js';
import { affixesIn } from '../bodies/kits.js';
import { damageOf, speedOf, xpOf } from '../bodies/stats.js';
import { viewStatuses } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Enemy, EnemyState, Order } from '../pack/enemy-view.js';
import type { Spot } from '../pack/values.js';
import { PURSUING } from '../space/crowd/flags.js';
import type { Duty } from '../state/rows.js';
import { Activity, NOBODY } from '../state/rows.js';
import { attackersOf } from './player-attacks.js';

export function stateOf(state: WorldState, row: number): EnemyState {
  const activity = activityOf(state, row);
  if (activity === Activity.returning) return 'returning';
  if (targetOf(state, row) >= 0) return 'fighting';
  return activity === Activity.wandering ? 'wandering' : 'idle';
}

export function goalOf(state: WorldState, row: number): Spot | undefined {
  const { rows } = state;
  const doing = stateOf(state, row);
  const cast = rows.cast[row];
  if (doing === 'wandering' || doing === 'returning') return walkGoalOf(state, row);
  if (cast && isDashing(state, row)) return { x: cast.x, y: cast.y };
  return state.crowd.slots.flags[rows.slot[row]] & PURSUING ? placeOf(state, targetOf(state, row)) : undefined;
}

/** The id of the enemy in a row, unless that holds a player or is `NOBODY`. */
export function enemyIdOf(state: WorldState, row: number): number | undefined {
  return isPlayer(state, row) ? undefined : state.rows.id[row];
}

export function affixIdsOf(state: WorldState, row: number): string[] {
  return affixesIn(state.pack, state.rows.affixes[row] ?? 0).map(({ id }) => id);
}

function viewOrder(state: WorldState, { kind, x, y, z, fights, target }: Duty): Order | undefined {
  if (kind === 'lane' || kind === 'escort') return undefined;
  if (kind === 'walk') return { kind, ...spotAt(state, x, y, z), fight: fights };
  if (kind === 'hold') return { kind };
  return target < NOBODY ? { kind, player: playerWithId(state, target)?.id } : { kind, enemy: target };
}

export function viewEnemy(state: WorldState, row: number): Enemy {
  const { rows } = state;
  const duty = dutyOf(state, row);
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
    targetEnemy: enemyIdOf(state, targetOf(state, row)),
    engagedBy: attackersOf(state, row).map((player) => player.id),
    goal: goalOf(state, row),
    home: homeOf(state, row),
    key: keyOf(state, row),
    phase: rows.phase[row],
    statuses: viewStatuses(state, row),
    affixes: affixIdsOf(state, row),
    faction: state.rules.factionIds[factionOf(state, row)],
    owner: playerWithId(state, creditOf(state, row))?.id,
    stance: rows.stance[row],
    order: duty && viewOrder(state, duty),
    lane: duty?.kind === 'lane' ? duty.lane : undefined,
    laneLeft: duty?.kind === 'lane' ? laneLeft(state, row) : undefined,
    data: dataOf(state, row),
  };
}
