import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { FloorPlan } from '../floor-plan.js';
import { angleTo, distance, lerp, pointAt, TAU } from '../geometry.js';
import { forCellsInView } from './dungeon.js';
import type { SpriteBatch } from './sprite-batch.js';

/** What the debug overlay shows about one enemy. */
export interface AiDebugInfo {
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
export function paintWalls(batch: SpriteBatch, plan: FloorPlan, walls: Pick<FloorPlan, 'isBlocked'> = plan): void {
  forCellsInView(batch.camera, plan, (column, row) => {
    if (!walls.isBlocked(column, row)) return;
    for (let side = 0; side < TAU; side += TAU / 4) {
      if (walls.isBlocked(column + Math.round(Math.cos(side)), row + Math.round(Math.sin(side)))) continue;
      const [from, to] = [-1, 1].map((end) =>
        pointAt(plan.centreOf(column, row), side + (end * TAU) / 8, plan.cell * Math.SQRT1_2),
      );
      batch.line(from, to, 1.5, PALETTE.violet, 0.9);
    }
  });
}

export function paintAiDebugInfo(batch: SpriteBatch, info: AiDebugInfo): void {
  const { at, home, wanderRadius, aggroRange, goal, target, route = [], threat = [] } = info;
  const { pixel } = batch.camera;
  if (home) {
    if (wanderRadius) batch.ring(home.x, home.y, wanderRadius, 1.2, PALETTE.sky, 0.55);
    batch.line(home, at, 1, PALETTE.sky, 0.3);
    batch.sprite(PROPS.gem, home.x, home.y, 7 * pixel, PALETTE.sky);
  }
  if (aggroRange) {
    batch.disc(at.x, at.y, aggroRange, PALETTE.ember, 0.04);
    batch.ring(at.x, at.y, aggroRange, 1.2, PALETTE.ember, 0.75);
  }
  for (const [index, corner] of route.entries()) {
    batch.line(route[index - 1] ?? at, corner, 2, PALETTE.mint, 0.85);
    batch.disc(corner.x, corner.y, 4 * pixel, PALETTE.mint, 1);
  }
  for (const player of threat) {
    batch.line(at, player, 1 + (4 * player.threat) / (threat[0].threat || 1), PALETTE.gold, 0.45);
    // Skip the number when the two are close, or it would cover the fight.
    if (distance(at, player) < 130 * pixel) continue;
    batch.number(player.threat, lerp(at.x, player.x, 0.55), lerp(at.y, player.y, 0.55), 14, PALETTE.gold, 1);
  }
  // Target lines stop short of the player, or a crowd's lines would cover it.
  if (target && distance(at, target) > 30 * pixel) {
    batch.line(at, pointAt(target, angleTo(target, at), 30 * pixel), 1, PALETTE.rose, 0.4);
  }
  if (goal && (goal.x !== target?.x || goal.y !== target.y)) {
    const last = route.findLast((corner) => distance(corner, goal) > 0) ?? at;
    batch.line(last, goal, 1.2, PALETTE.lime, 0.7);
    batch.sprite(PROPS.pointer, goal.x, goal.y, 8 * pixel, PALETTE.lime, { angle: angleTo(last, goal) });
  }
}
