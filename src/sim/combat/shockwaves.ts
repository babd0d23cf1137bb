import { length } from '../space/angles.js';
import { due } from '../state/clock.js';
import type { WorldState } from '../state/world-state.js';
import { strikePlayer } from './player-health.js';
import { dropSpent } from './projectiles.js';

/** A disc has one chance at each player: one who is immune as it arrives is not hit by it later. */
export function growShockwaves(state: WorldState): void {
  const { shockwaves: waves, playerIndex } = state;
  for (let at = 0; at < waves.count; at++) {
    if (waves.spent[at]) continue;
    const ended = due(state, waves.endsAt[at]);
    const grown = ended ? 1 : (state.values.time - waves.startedAt[at]) / (waves.endsAt[at] - waves.startedAt[at]);
    const x = waves.x[at];
    const y = waves.y[at];
    waves.radius[at] = waves.fullRadius[at] * grown;
    for (let index = 0, count = playerIndex.near(x, y, waves.radius[at]); index < count; index++) {
      const player = playerIndex.found[index];
      if (player.invulnerable || length(player.x - x, player.y - y) > waves.radius[at] + player.radius) continue;
      if (waves.reached[at]?.includes(player.id) || state.terrain.sight(x, y, player.x, player.y) < 1) continue;
      waves.reached[at] = [...(waves.reached[at] ?? []), player.id];
      strikePlayer(state, player, waves.owner[at], waves.damage[at], 'shockwave');
    }
    if (ended) waves.spent[at] = 1;
  }
  dropSpent(waves);
}
