import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { emit } from '../state/state.js';
import { countLife } from './census.js';
import { has, hpOf, isAlive, isPlayer, maxHpOf, playerAt } from './combatant.js';
import { setTrait } from './edit.js';
import { statusFactor } from './statuses.js';
import type { WorldState } from './world-state.js';

/** Stands for the game itself, in a hit or a death that nobody is behind. */
export const BY_NOBODY: Blow = { cause: 'command', source: NOBODY, credit: NOBODY, skill: -1 };

/**
 * Sets a combatant's HP, up to its maximum. At 0 it stops counting as alive at once, but keeps its body until the
 * `died` fact is dealt with. So two who strike each other in one step both land their blows, whatever their ids.
 */
export function setHp(state: WorldState, row: number, hp: number, blow = BY_NOBODY): void {
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).hp[slot] = Math.min(hp, maxHpOf(state, row));
  const dead = hp === 0;
  if (dead === has(state, row, Trait.dead)) return;
  setTrait(state, row, Trait.dead, dead);
  if (isPlayer(state, row)) notePlayersChanged(state);
  else countLife(state, row, -1);
  if (dead) state.facts.push({ kind: 'died', row, depth: state.depth, blow });
}

/** A lower maximum takes HP down with it, and a higher one heals nothing. */
export function setMaxHp(state: WorldState, row: number, maxHp: number): void {
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).maxHp[slot] = maxHp;
  setHp(state, row, hpOf(state, row));
}

/** Does nothing for the dead. The game hears of a player's healing only if it did not ask for that itself. */
export function heal(state: WorldState, row: number, amount: number, asked = false): void {
  const before = hpOf(state, row);
  if (!isAlive(state, row) || amount === 0 || before === maxHpOf(state, row)) return;
  setHp(state, row, before + (amount * statusFactor(state, row, 'healing') || 0));
  const hp = hpOf(state, row);
  const player = playerAt(state, row);
  if (!player) emit(state, 'healed', { id: state.rows.id[row], hp });
  else if (!asked) emit(state, 'playerHealed', { player: player.id, amount: hp - before, hp });
}

/** Call after any change to which players are in play, or to how large they are. */
export function notePlayersChanged(state: WorldState): void {
  state.playerIndex.refresh();
  state.huntersStale = true;
}
