import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import { along, bearing, distance } from '../geometry.js';
import type { Brush } from './brush.js';

/** What is known of an enemy's mind. */
export interface Intent {
  at: Point;
  home?: Point;
  wanderRadius?: number;
  aggroRange?: number;
  goal?: Point;
  /** Where the player that it fights stands. */
  target?: Point;
}

export const OVERLAY_KEY = {
  'Home and wander radius': PALETTE.sky,
  'Aggro range': PALETTE.ember,
  Goal: PALETTE.lime,
  Target: PALETTE.rose,
} as const;

export function paintIntent(brush: Brush, { at, home, wanderRadius, aggroRange, goal, target }: Intent): void {
  const { pixel } = brush.camera;
  if (home) {
    if (wanderRadius) brush.ring(home.x, home.y, wanderRadius, 1.2, PALETTE.sky, 0.55);
    brush.line(home, at, 1, PALETTE.sky, 0.3);
    brush.figure(PROPS.gem, home.x, home.y, 7 * pixel, PALETTE.sky);
  }
  if (aggroRange) {
    brush.disc(at.x, at.y, aggroRange, PALETTE.ember, 0.07);
    brush.ring(at.x, at.y, aggroRange, 1.2, PALETTE.ember, 0.75);
  }
  // The lines stop short, or together they would bury the player.
  if (target && distance(at, target) > 30 * pixel) {
    brush.line(at, along(target, bearing(target, at), 30 * pixel), 1, PALETTE.rose, 0.4);
  }
  if (goal && (goal.x !== target?.x || goal.y !== target.y)) {
    brush.line(at, goal, 1.2, PALETTE.lime, 0.7);
    brush.figure(PROPS.pointer, goal.x, goal.y, 8 * pixel, PALETTE.lime, { angle: bearing(at, goal) });
  }
}
