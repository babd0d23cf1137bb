import { EnemyFlag, type Point } from 'mobwright';
import { angleTo, distance, pointAt } from '../../geometry.js';
import { findBoss } from './boss.js';
import type { Pilot, Run } from './run.js';
import { isWeapon, type UpgradeId } from './upgrades.js';

const ORIGIN: Point = { x: 0, y: 0 };

/**
 * The autopilot's choice of upgrade: hull or repair when hurt, then a new weapon, then whichever has the lowest rank.
 */
function pick({ ranks, player }: Run, offer: UpgradeId[]): UpgradeId {
  const appeal = (id: UpgradeId): number => {
    if (id === 'hull' || id === 'repair') return player.hp < player.maxHp * 0.6 ? 9 : -ranks[id];
    return isWeapon(id) ? (ranks[id] === 0 ? 8 : 2 - ranks[id]) : -ranks[id];
  };
  return offer.reduce((best, id) => (appeal(id) > appeal(best) ? id : best));
}

/** Adds to `direction` a push away from nearby enemies and shots, and limits the result to length 1. */
function withDodging({ world, ship }: Run, direction: Point): Point {
  let { x, y } = direction;
  const avoid = (fromX: number, fromY: number, margin: number, weight: number): void => {
    const gap = Math.sqrt((ship.x - fromX) ** 2 + (ship.y - fromY) ** 2) || 1;
    const push = (Math.max(0, 1 - gap / margin) * weight) / gap;
    x += (ship.x - fromX) * push;
    y += (ship.y - fromY) * push;
  };
  const { columns, shots } = world;
  for (let at = 0; at < columns.count; at++) {
    const elite = columns.flags[at] & EnemyFlag.protected;
    avoid(columns.x[at], columns.y[at], elite ? 32 : 15 + columns.radius[at], elite ? 5 : 3);
  }
  for (let at = 0; at < shots.count; at++) {
    const aheadX = shots.x[at] + (shots.x[at] - shots.prevX[at]) * 8;
    const aheadY = shots.y[at] + (shots.y[at] - shots.prevY[at]) * 8;
    avoid(aheadX, aheadY, 12, 3);
  }
  const length = Math.max(1, Math.sqrt(x * x + y * y));
  return { x: x / length, y: y / length };
}

/** Plays to win: gathers gems, circles a boss, and keeps just out of reach. */
export const fighter: Pilot = {
  pick,
  direction(run) {
    const { ship, pickups, world } = run;
    let goal: Point | undefined;
    for (const pickup of pickups.all) {
      if (pickup.speed === 0 && (!goal || distance(ship, pickup) < distance(ship, goal))) goal = pickup;
    }
    const { columns } = world;
    const boss = findBoss(columns);
    if (boss >= 0) {
      const centre = { x: columns.x[boss], y: columns.y[boss] };
      goal = pointAt(centre, angleTo(centre, ship) + 0.6, 38);
    }
    const heading = goal ? angleTo(ship, goal) : world.time * 0.7;
    return withDodging(run, pointAt(ORIGIN, heading, 0.7));
  },
};

/** Only flees, in a wide circle. This is the kind of player that the leash exists for. */
export const runaway: Pilot = {
  pick,
  direction(run) {
    const { minX, minY, maxX, maxY } = run.world.pack.bounds;
    const centre = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
    const radius = Math.min(maxX - minX, maxY - minY) * 0.4;
    const goal = pointAt(centre, angleTo(centre, run.ship) + 0.3, radius);
    return withDodging(run, pointAt(ORIGIN, angleTo(run.ship, goal), 4));
  },
};
