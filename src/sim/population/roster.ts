import { forgetPlayer } from '../ai/threat.js';
import { dropClaims } from '../combat/claims.js';
import { stopAttack } from '../combat/engagement.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId } from '../pack/values.js';
import { comparePlayerIds, type PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';

/** Call after any change to who is here, who is in play, or how large they are. */
export function rosterChanged(state: WorldState): void {
  state.players.forEach((player, index) => {
    player.index = index;
  });
  state.playerIndex.refresh();
  state.huntersStale = true;
}

/** Slots name their targets by index, so those from `first` on follow the list when it shifts. */
function shiftTargets(state: WorldState, first: number, shift: 1 | -1): void {
  const { target } = state.crowd.slots;
  for (let slot = state.crowd.counters.count - 1; slot >= 0; slot--) if (target[slot] >= first) target[slot] += shift;
}

export function admitPlayer(state: WorldState, player: PlayerState): void {
  const { players, values } = state;
  const index = players.findLastIndex((other) => comparePlayerIds(other.id, player.id) < 0) + 1;
  if (index < players.length) shiftTargets(state, index, 1);
  players.splice(index, 0, player);
  state.playerById.set(player.id, player);
  values.departed &&= values.departed.filter((id) => id !== player.id);
  rosterChanged(state);
}

export function dismissPlayer(state: WorldState, player: PlayerState): void {
  const { players, values } = state;
  stopAttack(state, player, 'player-left');
  player.targetable = false;
  withdrawFromPlay(state, player);
  dropClaims(state, player.id);
  players.splice(player.index, 1);
  shiftTargets(state, player.index + 1, -1);
  state.playerById.delete(player.id);
  if (values.departed && values.departed.push(player.id) > LIMITS.players) values.departed = null;
  rosterChanged(state);
}

/** Call when a player has died or stopped being targetable: every enemy forgets them at once. */
export function withdrawFromPlay(state: WorldState, player: PlayerState): void {
  rosterChanged(state);
  forgetPlayer(state, player);
}

/** True if this id may belong to a player who has left. */
export function hasDeparted({ values }: WorldState, id: PlayerId): boolean {
  return values.departed?.includes(id) ?? true;
}
