import { length } from '../space/angles.js';
import { firstTouch } from '../space/shapes.js';
import { due } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { strikePlayer } from './player-health.js';
import { dropSpent } from './projectiles.js';

/** Each shot is tested along its whole stride, so that none skips over a player or a wall. */
export function flyShots(state: WorldState): void {
  const { shots, dt } = state;
  for (let at = 0; at < shots.count; at++) {
    if (shots.spent[at]) continue;
    const x = shots.x[at];
    const y = shots.y[at];
    const seconds = dt - Math.min(dt, Math.max(0, state.values.time - shots.endsAt[at]));
    const dx = shots.velocityX[at] * seconds;
    const dy = shots.velocityY[at] * seconds;
    const clear = state.terrain.sight(x, y, x + dx, y + dy);
    shots.prevX[at] = x;
    shots.prevY[at] = y;
    shots.x[at] = x + dx * clear;
    shots.y[at] = y + dy * clear;
    const victim = firstInPath(state, at);
    if (victim) strikePlayer(state, victim, shots.owner[at], shots.damage[at], 'shot');
    if (victim || clear < 1 || due(state, shots.endsAt[at])) shots.spent[at] = 1;
  }
  dropSpent(shots);
}

/** A player who is immune for the moment still stops a shot; an invulnerable one does not. */
function firstInPath({ shots, playerIndex, terrain }: WorldState, at: number): PlayerState | undefined {
  const x = shots.prevX[at];
  const y = shots.prevY[at];
  const dx = shots.x[at] - x;
  const dy = shots.y[at] - y;
  const count = playerIndex.near(x, y, length(dx, dy) + shots.radius[at]);
  let first: PlayerState | undefined;
  let earliest = Number.POSITIVE_INFINITY;
  for (let index = 0; index < count; index++) {
    const player = playerIndex.found[index];
    const share = firstTouch(player.x - x, player.y - y, dx, dy, shots.radius[at] + player.radius);
    if (player.invulnerable || share < 0 || share >= earliest) continue;
    // A wide shot must not reach through a wall that its centre flies beside.
    if (terrain.sight(x + dx * share, y + dy * share, player.x, player.y) < 1) continue;
    first = player;
    earliest = share;
  }
  return first;
}
