import type { Point } from '../pack/values.js';
import { directionOf, FULL_TURN, length, normalize } from '../space/angles.js';
import { targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { drift } from './steering.js';

/** Seconds of running that it looks ahead for walls. */
const FORESIGHT = 0.5;
const COMPASS_POINTS = 8;

const away: Point = { x: 0, y: 0 };
const course: Point = { x: 0, y: 0 };
const end: Point = { x: 0, y: 0 };

/**
 * Sets a fleeing enemy's velocity: straight away from its target or, with a wall there, toward the point of the compass
 * that gains the most ground. One that is cornered stands.
 */
export function flee(state: WorldState, row: number): void {
  const target = targetOf(state, row);
  if (!target || typeOf(state, row).movement === 'sweep') return;
  const x = xOf(state, row);
  const y = yOf(state, row);
  const speed = state.crowd.slots.speed[state.enemies.slot[row]];
  normalize(x - target.x, y - target.y, away);
  drift(state, row, away.x * speed, away.y * speed);
  if (!state.terrain.walls) return;
  const seconds = Math.max(FORESIGHT, state.dt);
  // It looks a body's length farther than it runs, and so stops with its body clear of the wall.
  const { radius } = typeOf(state, row);
  const sought = speed * seconds + radius;
  let best = 0;
  for (let point = -1; point < COMPASS_POINTS; point++) {
    const { x: dx, y: dy } = point < 0 ? away : directionOf((point * FULL_TURN) / COMPASS_POINTS, course);
    if (dx * away.x + dy * away.y < 0) continue;
    end.x = x + dx * sought;
    end.y = y + dy * sought;
    state.terrain.slide(x, y, end);
    const room = Math.max(0, (end.x - x) * dx + (end.y - y) * dy - radius);
    const distance = length(x + dx * room - target.x, y + dy * room - target.y);
    if (distance <= best) continue;
    best = distance;
    const pace = Math.min(speed, room / state.dt || 0);
    drift(state, row, dx * pace, dy * pace);
  }
}
