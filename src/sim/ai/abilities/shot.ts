import { launch, roomFor } from '../../combat/projectiles.js';
import type { Shot } from '../../pack/abilities.js';
import type { Point } from '../../pack/values.js';
import { directionOf, normalize } from '../../space/angles.js';
import { emit } from '../../state/emit.js';
import { xOf, yOf } from '../../state/enemy.js';
import type { WorldState } from '../../state/world-state.js';
import type { Ability } from './ability.js';

const ahead: Point = { x: 0, y: 0 };
const turn: Point = { x: 0, y: 0 };

/** A fan of shots, centred on the aim point. */
export const shot: Ability<Shot> = {
  aimed: true,
  fire(state: WorldState, row: number, spec: Shot, aim: Point): void {
    const { shots } = state;
    normalize(aim.x - xOf(state, row), aim.y - yOf(state, row), ahead);
    for (let member = 0, count = roomFor(state, shots, spec.count); member < count; member++) {
      directionOf((member - (spec.count - 1) / 2) * spec.spread, turn);
      const at = launch(state, shots, row, spec.damage, spec.lifetime);
      shots.radius[at] = spec.radius;
      shots.prevX[at] = shots.x[at];
      shots.prevY[at] = shots.y[at];
      shots.velocityX[at] = (ahead.x * turn.x - ahead.y * turn.y) * spec.speed;
      shots.velocityY[at] = (ahead.x * turn.y + ahead.y * turn.x) * spec.speed;
    }
    emit(state, 'fired', { id: state.enemies.id[row], ability: 'shot', x: aim.x, y: aim.y });
  },
};
