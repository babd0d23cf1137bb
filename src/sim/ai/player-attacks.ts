// The automatic swings that `startAttack` begins.

import type { StopReason } from '../api/events.js';
import type { AttackResult } from '../api/options.js';
import { distanceBetween, enemyRow, has, isAlive, isPrevented, livingRow, sees } from '../bodies/combatant.js';
import { edit, setDeadline } from '../bodies/edit.js';
import { dutyOf, isImmune, wasIssued } from '../bodies/enemy.js';
import { areFoes } from '../bodies/factions.js';
import { blowBy, hit } from '../bodies/hit.js';
import { statusFactor } from '../bodies/statuses.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { due, repeatAfter } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import { Activity, NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { enableThreatTracking } from './aggro.js';
import { callEscorts } from './assist.js';
import { rest } from './wander.js';

/** Seconds with no swing landed after which an attack ends. */
const ATTACK_TIMEOUT = 30;
/** Seconds between `outOfRange` events. */
const OUT_OF_RANGE_INTERVAL = 0.2;
/** Seconds for which an enemy still stands once its attacker has stepped out of range. */
const HOLD = 1;

/** By enemy id: the last answer of `attackersOf`, which spares a search of all the players. */
const knownAttackers = cached(() => new Map<number, PlayerState[]>());

export function startAttack(state: WorldState, player: PlayerState, id: number): AttackResult {
  if (!isAlive(state, player.row)) return 'player-dead';
  const row = livingRow(state, id);
  if (row < 0) return wasIssued(state, id) ? 'enemy-dead' : 'unknown-enemy';
  if (isImmune(state, row) || !areFoes(state, player.row, row)) return 'immune';
  if (player.attacking === id) return 'ok';
  stopAttack(state, player, 'switched');
  player.attacking = id;
  player.attackUntil = state.values.time + ATTACK_TIMEOUT;
  knownAttackers(state).delete(id);
  enableThreatTracking(state, row);
  edit(state, row).attackers[row]++;
  holdIfInRange(state, player, row);
  callEscorts(state, player.row, row, true);
  return 'ok';
}

/** Ends a player's attack, if there is one. With no `reason` there is no event. */
export function stopAttack(state: WorldState, player: PlayerState, reason: StopReason | undefined): void {
  const id = player.attacking;
  if (id === NOBODY) return;
  const row = enemyRow(state, id);
  player.attacking = NOBODY;
  knownAttackers(state).delete(id);
  if (--edit(state, row).attackers[row] === 0 && holdIfInRange(state, player, row)) rest(state, row);
  if (reason) emit(state, 'attackStopped', { player: player.id, id, reason });
}

export function canSwingAt(state: WorldState, player: PlayerState, row: number): boolean {
  return distanceBetween(state, row, player.row) <= player.attackRange && sees(state, row, player.row);
}

/** Keeps an enemy that is not fighting from walking off or healing, if the player's swings can land. True if it does. */
function holdIfInRange(state: WorldState, player: PlayerState, row: number): boolean {
  const { rows, values } = state;
  if (rows.fight[row] || isImmune(state, row) || dutyOf(state, row) || !canSwingAt(state, player, row)) return false;
  if (rows.activity[row] === Activity.wandering) rest(state, row);
  setDeadline(state, row, rows.activityUntil, Math.max(rows.activityUntil[row], values.time + HOLD));
  setDeadline(state, row, rows.disturbedAt, values.time);
  return true;
}

export function attackersOf(state: WorldState, row: number): readonly PlayerState[] {
  if (!has(state, row, Trait.tracksThreat) || state.rows.attackers[row] === 0) return [];
  const id = state.rows.id[row];
  const found = knownAttackers(state).get(id) ?? state.players.filter((player) => player.attacking === id);
  knownAttackers(state).set(id, found);
  return found;
}

export function releaseAttackers(state: WorldState, row: number, reason: StopReason | undefined): void {
  for (const player of attackersOf(state, row)) stopAttack(state, player, reason);
}

/** A player's turn to swing at the enemy that it is attacking. */
export function runAttack(state: WorldState, player: PlayerState): void {
  const { time } = state.values;
  const id = player.attacking;
  const row = livingRow(state, id);
  holdIfInRange(state, player, row);
  if (due(state, player.swingAt) && !isPrevented(state, player.row, Prevent.attack)) {
    if (!canSwingAt(state, player, row)) {
      if (due(state, player.outOfRangeAt)) {
        player.outOfRangeAt = time + OUT_OF_RANGE_INTERVAL;
        emit(state, 'outOfRange', { player: player.id, id, distance: distanceBetween(state, row, player.row) });
      }
    } else if (!isImmune(state, row)) {
      player.swingAt = repeatAfter(
        state,
        player.swingAt,
        player.attackInterval / statusFactor(state, player.row, 'attackSpeed'),
      );
      player.attackUntil = time + ATTACK_TIMEOUT;
      hit(state, row, 0, blowBy(state, player.row, 'melee'));
    }
  }
  if (due(state, player.attackUntil)) stopAttack(state, player, 'timeout');
}
