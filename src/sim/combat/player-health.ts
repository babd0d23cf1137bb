import type { HitCause } from '../api/events.js';
import { withdrawFromPlay } from '../population/roster.js';
import { due } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { fightOf, livingRow } from '../state/enemy.js';
import { inPlay, type PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { stopAttack } from './engagement.js';

/** Seconds with no hit either way before a player regenerates. */
const REGEN_DELAY = 5;

/** Swings neither heed nor start the immunity that contact, shots and shockwaves share. */
export function canBeStruck(state: WorldState, player: PlayerState, cause: HitCause): boolean {
  return inPlay(player) && !player.invulnerable && (cause === 'melee' || due(state, player.immuneUntil));
}

/** A hit on a player by the enemy `id`. */
export function strikePlayer(
  state: WorldState,
  player: PlayerState,
  id: number,
  amount: number,
  cause: HitCause,
  critical = false,
): void {
  if (amount <= 0 || !canBeStruck(state, player, cause)) return;
  if (cause !== 'melee') player.immuneUntil = state.values.time + player.immunity;
  const row = livingRow(state, id);
  if (row >= 0) noteBlow(state, row);
  wound(state, player, amount);
  emit(state, 'playerHit', { player: player.id, id, amount, hp: player.hp, critical, cause });
  if (player.hp === 0) killPlayer(state, player, id);
}

export function wound(state: WorldState, player: PlayerState, amount: number): void {
  player.hp = amount >= player.hp ? 0 : player.hp - amount;
  delayRegeneration(state, player);
}

export function killPlayer(state: WorldState, player: PlayerState, killer?: number): void {
  player.hp = 0;
  emit(state, 'playerDied', killer === undefined ? { player: player.id } : { player: player.id, id: killer });
  stopAttack(state, player, 'player-died');
  withdrawFromPlay(state, player);
}

/** This enemy has hurt a player. */
export function noteBlow(state: WorldState, row: number): void {
  const fight = fightOf(state, row);
  if (!fight) return;
  fight.lastBlowAt = state.values.time;
  fight.unansweredAt = fight.unansweredHp = 0;
}

export function delayRegeneration(state: WorldState, player: PlayerState): void {
  player.calmAt = state.values.time + REGEN_DELAY;
}

export function regeneratePlayers({ players, values, dt }: WorldState): void {
  for (let index = 0; index < players.length; index++) {
    const player = players[index];
    const seconds = Math.min(dt, values.time - player.calmAt);
    if (player.hp > 0 && seconds > 0) player.hp = Math.min(player.maxHp, player.hp + player.regen * seconds);
  }
}
