import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { FloorPlan } from '../floor-plan.js';
import { along, bearing, distance, lerp, TURN } from '../geometry.js';
import type { Brush } from './brush.js';
import { forCellsInView } from './dungeon.js';

/** What is known of an enemy's mind. */
export interface Intent {
  at: Point;
  home?: Point;
  wanderRadius?: number;
  aggroRange?: number;
  goal?: Point;
  /** Where the player that it fights stands. */
  target?: Point;
  /** The corners ahead, on its way round walls. */
  route?: readonly Point[];
  /** Where each player on its threat list stands, highest first. */
  threat?: readonly (Point & { threat: number })[];
}

export const OVERLAY_KEY = {
  'Home and wander radius': PALETTE.sky,
  'Aggro range': PALETTE.ember,
  Goal: PALETTE.lime,
  Target: PALETTE.rose,
} as const;

/** What the overlay adds in a world with walls. */
export const DUNGEON_KEY = {
  'Walls and shut doors': PALETTE.violet,
  Route: PALETTE.mint,
  Threat: PALETTE.gold,
} as const;

/** Outlines the blocked cells. */
export function paintWalls(brush: Brush, plan: FloorPlan, walls: Pick<FloorPlan, 'isBlocked'> = plan): void {
  forCellsInView(brush.camera, plan, (column, row) => {
    if (!walls.isBlocked(column, row)) return;
    for (let side = 0; side < TURN; side += TURN / 4) {
      if (walls.isBlocked(column + Math.round(Math.cos(side)), row + Math.round(Math.sin(side)))) continue;
      const [from, to] = [-1, 1].map((end) =>
        along(plan.middleOf(column, row), side + (end * TURN) / 8, plan.cell * Math.SQRT1_2),
      );
      brush.line(from, to, 1.5, PALETTE.violet, 0.9);
    }
  });
}

export function paintIntent(brush: Brush, intent: Intent): void {
  const { at, home, wanderRadius, aggroRange, goal, target, route = [], threat = [] } = intent;
  const { pixel } = brush.camera;
  if (home) {
    if (wanderRadius) brush.ring(home.x, home.y, wanderRadius, 1.2, PALETTE.sky, 0.55);
    brush.line(home, at, 1, PALETTE.sky, 0.3);
    brush.figure(PROPS.gem, home.x, home.y, 7 * pixel, PALETTE.sky);
  }
  if (aggroRange) {
    brush.disc(at.x, at.y, aggroRange, PALETTE.ember, 0.04);
    brush.ring(at.x, at.y, aggroRange, 1.2, PALETTE.ember, 0.75);
  }
  for (const [index, corner] of route.entries()) {
    brush.line(route[index - 1] ?? at, corner, 2, PALETTE.mint, 0.85);
    brush.disc(corner.x, corner.y, 4 * pixel, PALETTE.mint, 1);
  }
  for (const player of threat) {
    brush.line(at, player, 1 + (4 * player.threat) / (threat[0].threat || 1), PALETTE.gold, 0.45);
    // At close quarters, figures would bury the fight.
    if (distance(at, player) < 130 * pixel) continue;
    brush.number(player.threat, lerp(at.x, player.x, 0.55), lerp(at.y, player.y, 0.55), 14, PALETTE.gold, 1);
  }
  // The lines stop short, or together they would bury the player.
  if (target && distance(at, target) > 30 * pixel) {
    brush.line(at, along(target, bearing(target, at), 30 * pixel), 1, PALETTE.rose, 0.4);
  }
  if (goal && (goal.x !== target?.x || goal.y !== target.y)) {
    const last = route.findLast((corner) => distance(corner, goal) > 0) ?? at;
    brush.line(last, goal, 1.2, PALETTE.lime, 0.7);
    brush.figure(PROPS.pointer, goal.x, goal.y, 8 * pixel, PALETTE.lime, { angle: bearing(last, goal) });
  }
}
