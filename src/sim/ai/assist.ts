import { rowsInCircle } from '../space/queries.js';
import { fightOf, sees, targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { provoke } from './threat.js';

/**
 * Brings the idle and the wandering who are within `range` of an enemy, and can see it, into its fight with a player.
 * They call nobody in turn, so a pull never cascades.
 */
export function callForHelp(
  state: WorldState,
  row: number,
  player: PlayerState,
  range: number,
  kinOnly: boolean,
): void {
  const caller = { x: xOf(state, row), y: yOf(state, row) };
  const near = rowsInCircle(state, caller.x, caller.y, range, true);
  for (let at = 0; at < near.count; at++) {
    const other = near.rows[at];
    if (other === row || fightOf(state, other) || targetOf(state, other)) continue;
    if (kinOnly && typeOf(state, other) !== typeOf(state, row)) continue;
    if (sees(state, other, caller)) provoke(state, other, player, 0);
  }
}
