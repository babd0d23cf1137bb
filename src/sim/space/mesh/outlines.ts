// Convex polygons as plain lists, before they are joined into a mesh.
import { boxAround } from './box-tree.js';

/** The x, y and z of each corner in turn. On the surface, they run from +x toward +y. */
export type Outline = number[];

/** Twice the area that an outline covers on the map. It is negative if the corners run the other way. */
export function doubleArea(outline: Outline): number {
  let sum = 0;
  for (let at = 3; at + 3 < outline.length; at += 3) {
    sum +=
      (outline[at] - outline[0]) * (outline[at + 4] - outline[1]) -
      (outline[at + 1] - outline[1]) * (outline[at + 3] - outline[0]);
  }
  return sum;
}

export function reversed(outline: Outline): Outline {
  return outline.map((_, at) => outline[outline.length - 3 - at + 2 * (at % 3)]);
}

/** The plane that fits an outline best: the rise along x, the rise along y, and the height at the origin. */
export function planeOf(outline: Outline): [number, number, number] {
  const normal = [0, 0, 0];
  const mean = [0, 0, 0];
  for (let at = 0; at < outline.length; at += 3) {
    const next = (at + 3) % outline.length;
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      normal[axis] += (outline[at + u] - outline[next + u]) * (outline[at + v] + outline[next + v] - 2 * outline[v]);
      mean[axis] += outline[at + axis] - outline[axis];
    }
  }
  const [x, y, z] = mean.map((sum, axis) => outline[axis] + (3 * sum) / outline.length);
  const [riseX, riseY] = [-normal[0] / normal[2], -normal[1] / normal[2]];
  return [riseX, riseY, z - riseX * x - riseY * y];
}

/** False if a corner turns inward by more than `tolerance`. */
export function isConvex(outline: Outline, tolerance: number): boolean {
  for (let at = 0; at < outline.length; at += 3) {
    const next = (at + 3) % outline.length;
    const [dx, dy] = [outline[next] - outline[at], outline[next + 1] - outline[at + 1]];
    const least = -tolerance * Math.sqrt(dx * dx + dy * dy);
    for (let other = 0; other < outline.length; other += 3) {
      if (dx * (outline[other + 1] - outline[at + 1]) - dy * (outline[other] - outline[at]) < least) return false;
    }
  }
  return true;
}

/** The part of an outline whose coordinate on `axis` is beyond `limit`: above it if `side` is 1, and below if -1. */
function clip(outline: Outline, axis: number, limit: number, side: number): Outline {
  const kept: Outline = [];
  for (let at = 0; at < outline.length; at += 3) {
    const next = (at + 3) % outline.length;
    const [here, there] = [(outline[at + axis] - limit) * side, (outline[next + axis] - limit) * side];
    if (here >= 0) kept.push(outline[at], outline[at + 1], outline[at + 2]);
    if (here * there >= 0) continue;
    for (let part = 0; part < 3; part++) {
      const between = outline[at + part] + ((outline[next + part] - outline[at + part]) * here) / (here - there);
      kept.push(part === axis ? limit : between);
    }
  }
  return kept;
}

/** Cuts an outline by the four sides of a box. One that the box misses is left whole. */
export function cutByBox(outline: Outline, box: readonly number[]): { inside?: Outline; outside: Outline[] } {
  const outside: Outline[] = [];
  let inside = outline;
  for (const end of [0, 3, 1, 4]) {
    const side = end < 3 ? 1 : -1;
    outside.push(clip(inside, end % 3, box[end], -side));
    inside = clip(inside, end % 3, box[end], side);
    if (!(doubleArea(inside) > 0)) return { outside: [outline] };
  }
  const own = boxAround(inside);
  if (own[2] > box[5] || own[5] < box[2]) return { outside: [outline] };
  return { inside, outside: outside.filter((part) => doubleArea(part) > 0) };
}
