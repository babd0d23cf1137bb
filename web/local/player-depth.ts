import type { Point } from 'mobwright';
import { distance } from '../geometry.js';

/** How near, in radii, two players' sprites can overlap. */
const OVERLAP = 5;

/** The y by which to sort a player for drawing, so that it never covers `own`, the one that the visitor follows. */
export function depthBehind(own: Point | undefined, player: Point, radius: number): number {
  if (!own || own === player || distance(own, player) > radius * OVERLAP) return player.y;
  return Math.min(player.y, own.y - radius / 100);
}
