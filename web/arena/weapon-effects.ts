import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Effects } from '../draw/effects.js';
import { along, distance, lerp, TURN } from '../geometry.js';
import type { Cue } from './rules/cues.js';

/** The path, broken into short strokes that stray from it. */
function jagged(path: Point[]): Point[] {
  return path.flatMap((to, at) => {
    if (at === 0) return to;
    const from = path[at - 1];
    const strokes = Math.ceil(distance(from, to) / 5);
    return Array.from({ length: strokes }, (_, stroke) => {
      const share = (stroke + 1) / strokes;
      const straight = { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
      return along(straight, Math.random() * TURN, share < 1 ? 2.2 : 0);
    });
  });
}

/** What each of the game's cues looks like. */
export function showCue(cue: Cue, ship: Point, effects: Effects): void {
  if (cue.kind === 'arc') {
    const corners = jagged(cue.path);
    effects.add(0.35, (brush, age) => {
      for (let at = 1; at < corners.length; at++) {
        brush.beam(corners[at - 1], corners[at], 5, 0x8f8bff, 1 - age);
        brush.line(corners[at - 1], corners[at], 2 * (1 - age), PALETTE.white, 1 - age * age);
      }
      for (const { x, y } of cue.path) brush.glow(x, y, 8, PALETTE.violet, 0.4 * (1 - age));
    });
  } else if (cue.kind === 'lance') {
    effects.add(0.45, (brush, age) => {
      brush.beam(cue.from, cue.to, cue.width * 2.4 * (1 - age * 0.5), PALETTE.ember, 0.8 * (1 - age));
      brush.beam(cue.from, cue.to, cue.width * (1 - age), PALETTE.gold, 1);
      brush.beam(cue.from, cue.to, cue.width * 0.4 * (1 - age), PALETTE.white, 1);
    });
  } else if (cue.kind === 'nova') {
    effects.ripple(cue, 0, cue.radius, PALETTE.sky, 0.6);
    effects.add(0.6, (brush, age) => {
      const radius = cue.radius * (1 - (1 - age) ** 3);
      brush.disc(cue.x, cue.y, radius, PALETTE.sky, 0.16 * (1 - age));
      for (let flake = 0; flake < 20; flake++) {
        const { x, y } = along(cue, (flake * TURN) / 20, radius * (flake % 2 ? 1 : 0.8));
        brush.figure(PROPS.sparkle, x, y, 2.2 * (1 - age), PALETTE.sky, { angle: age * 3 });
      }
    });
  } else if (cue.kind === 'blast') {
    effects.burst(cue, cue.radius / 5, PALETTE.ember, 14);
    effects.add(0.8, (brush, age) => brush.glow(cue.x, cue.y, cue.radius * 1.6, PALETTE.ember, 0.8 * (1 - age)));
  } else if (cue.kind === 'levelled') {
    effects.ripple(ship, 0, 34, PALETTE.lime, 0.8);
  } else if (cue.kind === 'collected') {
    const color = cue.pickup === 'gem' ? PALETTE.mint : PALETTE.lime;
    effects.add(0.25, (brush, age) => brush.ring(ship.x, ship.y, 4 + 3 * age, 1.5, color, 0.5 * (1 - age)));
    if (cue.pickup !== 'gem') effects.ripple(ship, 0, 18, color);
  }
}
