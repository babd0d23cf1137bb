import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Effects } from '../draw/effects.js';
import { distance, lerp, pointAt, TAU } from '../geometry.js';
import type { ArenaEvent } from './rules/events.js';

/** Splits a path into short segments with random offsets, so that it looks like lightning. */
function jagged(path: Point[]): Point[] {
  return path.flatMap((to, at) => {
    if (at === 0) return to;
    const from = path[at - 1];
    const strokes = Math.ceil(distance(from, to) / 5);
    return Array.from({ length: strokes }, (_, stroke) => {
      const share = (stroke + 1) / strokes;
      const straight = { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
      return pointAt(straight, Math.random() * TAU, share < 1 ? 2.2 : 0);
    });
  });
}

/** Adds the visual effect for one of the arena's own events. */
export function showArenaEvent(event: ArenaEvent, ship: Point, effects: Effects): void {
  if (event.kind === 'arc') {
    const corners = jagged(event.path);
    effects.add(0.35, (batch, age) => {
      for (let at = 1; at < corners.length; at++) {
        batch.beam(corners[at - 1], corners[at], 5, 0x8f8bff, 1 - age);
        batch.line(corners[at - 1], corners[at], 2 * (1 - age), PALETTE.white, 1 - age * age);
      }
      for (const { x, y } of event.path) batch.glow(x, y, 8, PALETTE.violet, 0.4 * (1 - age));
    });
  } else if (event.kind === 'lance') {
    effects.add(0.45, (batch, age) => {
      batch.beam(event.from, event.to, event.width * 2.4 * (1 - age * 0.5), PALETTE.ember, 0.8 * (1 - age));
      batch.beam(event.from, event.to, event.width * (1 - age), PALETTE.gold, 1);
      batch.beam(event.from, event.to, event.width * 0.4 * (1 - age), PALETTE.white, 1);
    });
  } else if (event.kind === 'nova') {
    effects.ripple(event, 0, event.radius, PALETTE.sky, 0.6);
    effects.add(0.6, (batch, age) => {
      const radius = event.radius * (1 - (1 - age) ** 3);
      batch.disc(event.x, event.y, radius, PALETTE.sky, 0.16 * (1 - age));
      for (let flake = 0; flake < 20; flake++) {
        const { x, y } = pointAt(event, (flake * TAU) / 20, radius * (flake % 2 ? 1 : 0.8));
        batch.sprite(PROPS.sparkle, x, y, 2.2 * (1 - age), PALETTE.sky, { angle: age * 3 });
      }
    });
  } else if (event.kind === 'blast') {
    effects.burst(event, event.radius / 5, PALETTE.ember, 14);
    effects.add(0.8, (batch, age) => batch.glow(event.x, event.y, event.radius * 1.6, PALETTE.ember, 0.8 * (1 - age)));
  } else if (event.kind === 'levelled') {
    effects.ripple(ship, 0, 34, PALETTE.lime, 0.8);
  } else if (event.kind === 'collected') {
    const color = event.pickup === 'gem' ? PALETTE.mint : PALETTE.lime;
    effects.add(0.25, (batch, age) => batch.ring(ship.x, ship.y, 4 + 3 * age, 1.5, color, 0.5 * (1 - age)));
    if (event.pickup !== 'gem') effects.ripple(ship, 0, 18, color);
  }
}
