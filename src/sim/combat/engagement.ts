import { giveMind } from '../ai/mind.js';
import { rest } from '../ai/wander.js';
import type { StopReason } from '../api/events.js';
import type { AttackResult } from '../api/options.js';
import { due, repeatAfter } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { Activity, Trait } from '../state/enemies.js';
import { distanceTo, has, isImmune, livingRow, sees, wake, wasIssued } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { damageEnemy } from './damage.js';
import { rollPlayerSwing } from './swing.js';

/** Seconds with no swing landed after which an attack ends. */
const ATTACK_TIMEOUT = 30;
/** Seconds between `outOfRange` events. */
const OUT_OF_RANGE_INTERVAL = 0.2;

/** Seconds for which an enemy still stands once its attacker has stepped out of range. */
const HOLD = 1;

/** By enemy id: the last answer of `attackersOf`, which spares a search of all players. It is checked before use. */
const knownAttackers = new WeakMap<WorldState, Map<number, PlayerState[]>>();

export function startAttack(state: WorldState, player: PlayerState, id: number): AttackResult {
  const { enemies, values } = state;
  if (player.hp === 0) return 'player-dead';
  const row = livingRow(state, id);
  if (row < 0) return wasIssued(state, id) ? 'enemy-dead' : 'unknown-enemy';
  if (isImmune(state, row)) return 'immune';
  if (player.attacking === id) return 'ok';
  stopAttack(state, player, 'switched');
  player.attacking = id;
  player.attackUntil = values.time + ATTACK_TIMEOUT;
  giveMind(state, row);
  enemies.attackers[row]++;
  holdIfInRange(state, player, row);
  wake(state, row);
  return 'ok';
}

/** Ends a player's attack, if there is one. With no `reason` there is no event. */
export function stopAttack(state: WorldState, player: PlayerState, reason: StopReason | undefined): void {
  const { enemies } = state;
  const id = player.attacking;
  if (id < 0) return;
  const row = livingRow(state, id);
  player.attacking = -1;
  knownAttackers.get(state)?.delete(id);
  if (--enemies.attackers[row] === 0 && holdIfInRange(state, player, row)) rest(state, row);
  if (reason) emit(state, 'attackStopped', { player: player.id, id, reason });
}

export function canSwingAt(state: WorldState, player: PlayerState, row: number): boolean {
  return distanceTo(state, row, player.x, player.y) <= player.attackRange && sees(state, row, player);
}

/** Keeps an enemy that is not fighting from walking off or healing, if the player's swings can land. True if it does. */
function holdIfInRange(state: WorldState, player: PlayerState, row: number): boolean {
  const { enemies, values } = state;
  if (enemies.fight[row] || isImmune(state, row) || !canSwingAt(state, player, row)) return false;
  if (enemies.activity[row] === Activity.wandering) rest(state, row);
  enemies.activityUntil[row] = Math.max(enemies.activityUntil[row], values.time + HOLD);
  enemies.disturbedAt[row] = values.time;
  return true;
}

export function attackersOf(state: WorldState, row: number): readonly PlayerState[] {
  const engaged = has(state, row, Trait.minded) && state.enemies.attackers[row] > 0;
  if (!engaged) return [];
  const id = state.enemies.id[row];
  const known = knownAttackers.get(state) ?? new Map<number, PlayerState[]>();
  // A restore replaces the players, and leaves their old objects attacking.
  const attacks = (player: PlayerState): boolean => player.attacking === id && state.players[player.index] === player;
  let found = known.get(id);
  if (found?.length !== state.enemies.attackers[row] || !found.every(attacks)) {
    found = state.players.filter(attacks);
    knownAttackers.set(state, known.set(id, found));
  }
  return found;
}

export function releaseAttackers(state: WorldState, row: number, reason: StopReason | undefined): void {
  for (const player of attackersOf(state, row)) stopAttack(state, player, reason);
}

export function runPlayerSwings(state: WorldState): void {
  for (let index = 0; index < state.players.length; index++) {
    const player = state.players[index];
    if (player.attacking >= 0) holdIfInRange(state, player, livingRow(state, player.attacking));
    if (player.attacking >= 0 && due(state, player.swingAt)) swing(state, player);
    if (player.attacking >= 0 && due(state, player.attackUntil)) stopAttack(state, player, 'timeout');
  }
}

function swing(state: WorldState, player: PlayerState): void {
  const id = player.attacking;
  const row = livingRow(state, id);
  const distance = distanceTo(state, row, player.x, player.y);
  if (!canSwingAt(state, player, row)) {
    if (!due(state, player.outOfRangeAt)) return;
    player.outOfRangeAt = state.values.time + OUT_OF_RANGE_INTERVAL;
    emit(state, 'outOfRange', { player: player.id, id, distance });
  } else if (!isImmune(state, row)) {
    player.swingAt = repeatAfter(state, player.swingAt, player.attackInterval);
    player.attackUntil = state.values.time + ATTACK_TIMEOUT;
    const { amount, critical } = rollPlayerSwing(state, player, row);
    damageEnemy(state, row, amount, { by: player.id, critical, swing: true });
  }
}
