import type { Charge } from '../../pack/abilities.js';
import type { Point } from '../../pack/values.js';
import { normalize } from '../../space/angles.js';
import { emit } from '../../state/emit.js';
import { xOf, yOf } from '../../state/enemy.js';
import { allocateGroup } from '../../state/table.js';
import type { WorldState } from '../../state/world-state.js';
import { steer } from '../steering.js';
import type { Ability } from './ability.js';

const ahead: Point = { x: 0, y: 0 };

/** A dash in a straight line, through the aim point, as far as `distance` or the first wall or bound. */
export const charge: Ability<Charge> = {
  aimed: true,
  braces: true,
  fire(state: WorldState, row: number, spec: Charge, aim: Point): void {
    const { time } = state.values;
    const x = xOf(state, row);
    const y = yOf(state, row);
    normalize(aim.x - x, aim.y - y, ahead);
    const { minX, minY, maxX, maxY } = state.pack.bounds;
    const toBoundX = ahead.x === 0 ? spec.distance : ((ahead.x > 0 ? maxX : minX) - x) / ahead.x;
    const toBoundY = ahead.y === 0 ? spec.distance : ((ahead.y > 0 ? maxY : minY) - y) / ahead.y;
    let distance = Math.max(0, Math.min(spec.distance, toBoundX, toBoundY));
    distance *= state.terrain.sight(x, y, x + ahead.x * distance, y + ahead.y * distance);
    allocateGroup(state.enemies, 'acting');
    state.enemies.action[row] = {
      attack: 'charge',
      startedAt: time,
      endsAt: time + distance / spec.speed,
      x: x + ahead.x * distance,
      y: y + ahead.y * distance,
      victim: null,
      dashSpeed: spec.speed,
    };
    steer(state, row);
    emit(state, 'fired', { id: state.enemies.id[row], ability: 'charge', x: aim.x, y: aim.y });
  },
};
