import { type BoxTree, treeOf } from './box-tree.js';
import type { Outline } from './outlines.js';
import { LINE, type Surface, WALL } from './surface.js';

/** A triangle counts as this share larger, so that no ray slips through the seam between two. */
const OVERLAP = 1e-9;
/** In agent radii beyond the edge of a baked mesh: where its wall is taken to be, and where to look for ground below. */
const WALL_OFFSET = 0.95;
const LEDGE_OFFSET = 3;

/** The triangles that block sight and flight, from either side. */
export class Solid {
  /** Nine numbers each: a corner, and the two sides from it. */
  readonly #triangles: Float64Array;
  readonly #tree: BoxTree;

  constructor(outlines: readonly Outline[], tolerance: number) {
    const triangles: Outline[] = [];
    for (const outline of outlines) {
      for (let at = 3; at + 3 < outline.length; at += 3) {
        triangles.push(outline.length === 9 ? outline : outline.slice(0, 3).concat(outline.slice(at, at + 6)));
      }
    }
    this.#tree = treeOf(triangles, tolerance);
    this.#triangles = new Float64Array(9 * triangles.length);
    triangles.forEach((corners, index) => {
      for (let at = 0; at < 9; at++) this.#triangles[9 * index + at] = corners[at] - (at < 3 ? 0 : corners[at % 3]);
    });
  }

  /** The share of a move at which it first meets a triangle, or 1. This is the test of Möller and Trumbore. */
  cast(from: Float64Array, move: Float64Array): number {
    const { items, count } = this.#tree.along(from, move);
    const t = this.#triangles;
    let first = 1;
    for (let index = 0; index < count; index++) {
      const at = 9 * items[index];
      const px = move[1] * t[at + 8] - move[2] * t[at + 7];
      const py = move[2] * t[at + 6] - move[0] * t[at + 8];
      const pz = move[0] * t[at + 7] - move[1] * t[at + 6];
      const scale = 1 / (t[at + 3] * px + t[at + 4] * py + t[at + 5] * pz);
      const sx = from[0] - t[at];
      const sy = from[1] - t[at + 1];
      const sz = from[2] - t[at + 2];
      const u = (sx * px + sy * py + sz * pz) * scale;
      if (!(u >= -OVERLAP && u <= 1 + OVERLAP)) continue;
      const qx = sy * t[at + 5] - sz * t[at + 4];
      const qy = sz * t[at + 3] - sx * t[at + 5];
      const qz = sx * t[at + 4] - sy * t[at + 3];
      const v = (move[0] * qx + move[1] * qy + move[2] * qz) * scale;
      const share = (t[at + 6] * qx + t[at + 7] * qy + t[at + 8] * qz) * scale;
      if (v >= -OVERLAP && u + v <= 1 + OVERLAP && share >= 0 && share < first) first = share;
    }
    return first;
  }
}

/**
 * A baked mesh comes without its level, so a wall is taken to stand just beyond each edge that has no neighbour.
 * The edge of a ledge, which has ground below it, gets none.
 */
export function guessWalls(surface: Surface, agent: { radius: number; height: number; climb: number }): Outline[] {
  const { startX, startY, lines, neighbours, firstEdge, tree } = surface;
  const walls: Outline[] = [];
  for (let polygon = 0; polygon < surface.count; polygon++) {
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      if (neighbours[edge] !== WALL) continue;
      const next = surface.nextEdge(polygon, edge);
      const [outX, outY] = [lines[LINE * edge] * agent.radius, lines[LINE * edge + 1] * agent.radius];
      const cornerAt = (end: number, rise: number): Outline => [
        startX[end] + outX * WALL_OFFSET,
        startY[end] + outY * WALL_OFFSET,
        surface.heightAt(polygon, startX[end], startY[end]) + rise,
      ];
      const [middleX, middleY] = [(startX[edge] + startX[next]) / 2, (startY[edge] + startY[next]) / 2];
      const [x, y] = [middleX + outX * LEDGE_OFFSET, middleY + outY * LEDGE_OFFSET];
      const z = surface.heightAt(polygon, middleX, middleY);
      const { items, count } = tree.around(x, y, 0);
      const drops = Array.from(items.subarray(0, count))
        .filter((other) => surface.outside(other, x, y) <= 0)
        .map((other) => z - surface.heightAt(other, x, y));
      const isLedge = drops.some((drop) => drop > agent.climb) && !drops.some((drop) => Math.abs(drop) <= agent.climb);
      if (isLedge) continue;
      const [low, high] = [-agent.climb, agent.height];
      walls.push([cornerAt(edge, low), cornerAt(next, low), cornerAt(next, high), cornerAt(edge, high)].flat());
    }
  }
  return walls;
}
