import { strikePlayer } from '../../combat/player-health.js';
import { rollEnemySwing } from '../../combat/swing.js';
import type { AbilityTiming } from '../../pack/abilities.js';
import type { Point } from '../../pack/values.js';
import { emit } from '../../state/emit.js';
import { distanceTo, sees, typeOf } from '../../state/enemy.js';
import { inPlay, type PlayerState } from '../../state/players.js';
import type { WorldState } from '../../state/world-state.js';
import type { Ability } from './ability.js';

/** A swing. After a wind-up it misses a victim who has left its range or its sight. */
export const melee: Ability = {
  aimed: true,
  braces: true,
  fire(state: WorldState, row: number, spec: AbilityTiming, aim: Point, victim: PlayerState | undefined): void {
    const id = state.enemies.id[row];
    if (spec.telegraph) emit(state, 'fired', { id, ability: 'melee', x: aim.x, y: aim.y });
    if (!victim || !inPlay(victim)) return;
    if (distanceTo(state, row, victim.x, victim.y) > typeOf(state, row).attackRange || !sees(state, row, victim)) {
      emit(state, 'playerMissed', { player: victim.id, id, reason: 'dodged' });
      return;
    }
    const { amount, critical } = rollEnemySwing(state, row, victim);
    if (amount > 0) strikePlayer(state, victim, id, amount, 'melee', critical);
    else emit(state, 'playerMissed', { player: victim.id, id, reason: 'miss' });
  },
};
