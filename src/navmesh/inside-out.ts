/** Tells a level whose faces all point the wrong way, as after an export that mirrored an axis and kept their winding. */
import type { Agent } from '../sim/pack/level.js';
import { doubleArea, type Outline } from '../sim/space/mesh/outlines.js';
import { Solid } from '../sim/space/mesh/solid.js';

/** Its floors face down if it has this many times as much room to stand on when they are turned over. */
const INSIDE_OUT = 4;
/** How many faces are looked up from, for each way round. */
const SAMPLES = 500;

const middleOf = (triangle: Outline, axis: number): number =>
  (triangle[axis] + triangle[axis + 3] + triangle[axis + 6]) / 3;

export function isInsideOut(triangles: readonly Outline[], { height }: Agent): boolean {
  const areaFacing = (side: number) => triangles.reduce((sum, each) => sum + Math.max(0, side * doubleArea(each)), 0);
  const [up, down] = [areaFacing(1), areaFacing(-1)];
  if (down > INSIDE_OUT * up) return true;
  // Closed blocks face up and down alike. Inside out, they enclose less than nothing, but so do rooms with ceilings.
  const volume = triangles.reduce((sum, each) => sum + doubleArea(each) * middleOf(each, 2), 0);
  if (volume >= 0 || up > INSIDE_OUT * down) return false;

  const solid = new Solid(triangles, 0);
  /** The area of the faces on one side that have headroom, from faces taken at even steps of area. */
  const roomOn = (side: number, area: number): number => {
    let [passed, taken, room] = [0, 0, 0];
    for (const triangle of triangles) {
      passed += Math.max(0, side * doubleArea(triangle));
      const due = Math.round((SAMPLES * passed) / area) - taken;
      if (due === 0) continue;
      taken += due;
      const from = Float64Array.of(middleOf(triangle, 0), middleOf(triangle, 1), middleOf(triangle, 2) + height / 100);
      if (solid.cast(from, Float64Array.of(0, 0, 0.9 * height)) === 1) room += due;
    }
    return room * area;
  };
  return roomOn(-1, down) > INSIDE_OUT * roomOn(1, up);
}
