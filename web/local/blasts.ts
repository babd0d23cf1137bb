import type { Pack, Point, Shape } from 'mobwright';
import { angleTo, TAU } from '../geometry.js';

/**
 * The areas that a skill strikes as it is released, given where its caster stands and aims. An area with no `seconds`
 * is never among the world's columns, and `fired` has no shape, so they are worked out from the pack.
 */
export function blastsOf({ do: effects }: Pack['skills'][number], caster: Point, aim: Point): Shape[] {
  const pause = effects.findIndex(({ effect }) => effect === 'wait');
  const heading = angleTo(caster, aim);
  return effects.slice(0, pause < 0 ? undefined : pause).flatMap((area) => {
    if (area.effect !== 'area' || area.seconds !== undefined) return [];
    const { x, y } = area.at === 'target' ? aim : caster;
    const radius = (area.shape === 'line' ? (area.length ?? area.radius) : area.radius) as number;
    return {
      kind: area.shape,
      x,
      y,
      radius,
      innerRadius: area.shape === 'ring' ? (area.innerRadius ?? radius / 2) : 0,
      angle: area.shape === 'cone' ? Math.min(TAU, area.angle ?? TAU / 4) : 0,
      width: area.shape === 'line' ? (area.width ?? radius / 10) : 0,
      directionX: Math.cos(heading),
      directionY: Math.sin(heading),
    };
  });
}
