import type { PlayerId } from '../pack/values.js';
import { NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { countLife } from './census.js';
import { has, hpOf, isAlive, isPlayer, maxHpOf } from './combatant.js';
import { setTrait } from './edit.js';
import type { WorldState } from './world-state.js';

/** Who or what took a combatant's last HP. */
export interface Killer {
  /** A combatant's id, or `NOBODY`. */
  readonly source: number;
  readonly by?: PlayerId;
  readonly tag?: string;
}

/**
 * Sets a combatant's HP, up to its maximum. At 0 it stops counting as alive at once, but keeps its body until the
 * `died` fact is dealt with. So two who strike each other in one step both land their blows, whatever their ids.
 */
export function setHp(state: WorldState, row: number, hp: number, killer?: Killer): void {
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).hp[slot] = Math.min(hp, maxHpOf(state, row));
  const dead = hp === 0;
  if (dead === has(state, row, Trait.dead)) return;
  setTrait(state, row, Trait.dead, dead);
  if (isPlayer(state, row)) notePlayersChanged(state);
  else countLife(state, row, -1);
  if (dead) state.facts.push({ kind: 'died', row, source: killer?.source ?? NOBODY, by: killer?.by, tag: killer?.tag });
}

/** A lower maximum takes HP down with it, and a higher one heals nothing. */
export function setMaxHp(state: WorldState, row: number, maxHp: number): void {
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).maxHp[slot] = maxHp;
  setHp(state, row, hpOf(state, row));
}

/** Does nothing for the dead. */
export function heal(state: WorldState, row: number, amount: number): void {
  const before = hpOf(state, row);
  if (!isAlive(state, row) || amount === 0 || before === maxHpOf(state, row)) return;
  setHp(state, row, before + amount);
  if (!isPlayer(state, row)) emit(state, 'healed', { id: state.rows.id[row], hp: hpOf(state, row) });
}

/** Call after any change to which players are in play, or to how large they are. */
export function notePlayersChanged(state: WorldState): void {
  state.playerIndex.refresh();
  state.huntersStale = true;
}
