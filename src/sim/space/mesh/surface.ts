import { length } from '../angles.js';
import { BOX, type BoxTree, boxAround, treeOf } from './box-tree.js';
import { type Outline, planeOf } from './outlines.js';

/** The neighbour of an edge that has none. */
export const WALL = -1;
/** Numbers to an edge in `lines`, and to a polygon in `planes`. */
export const LINE = 3;
export const PLANE = 3;

/** A stretch of a side, by distances along it, and the polygon beyond. */
type Stretch = [start: number, end: number, neighbour: number];

/**
 * Flat, convex polygons, joined along their edges. A side is cut wherever its neighbour changes, so each edge has one
 * neighbour or none. Nothing here changes, so every world of a pack shares it.
 */
export class Surface {
  readonly count: number;
  /** Polygon `p` has the edges from `firstEdge[p]` up to `firstEdge[p + 1]`. Each ends where the next one starts. */
  readonly firstEdge: Int32Array;
  readonly startX: Float64Array;
  readonly startY: Float64Array;
  /** For each edge: its outward unit normal, and how far out along that it lies. */
  readonly lines: Float64Array;
  readonly neighbours: Int32Array;
  /** For each polygon: its rise along x and along y, and its height at the origin. */
  readonly planes: Float64Array;
  readonly tree: BoxTree;
  readonly box: number[];

  /** Sides are joined where they lie within `tolerance` of each other on the map, and within `climb` in height. */
  constructor(
    outlines: readonly Outline[],
    readonly tolerance: number,
    private readonly climb: number,
  ) {
    this.count = outlines.length;
    this.tree = treeOf(outlines, tolerance);
    this.box = boxAround(this.tree.boxes, -tolerance);
    this.planes = Float64Array.from(outlines.flatMap(planeOf));
    this.firstEdge = new Int32Array(this.count + 1);
    const [startX, startY, lines, neighbours]: number[][] = [[], [], [], []];
    outlines.forEach((outline, polygon) => {
      for (let at = 0; at < outline.length; at += 3) {
        const [x, y, next] = [outline[at], outline[at + 1], (at + 3) % outline.length];
        const side = length(outline[next] - x, outline[next + 1] - y);
        if (side < tolerance / 16) continue;
        const [alongX, alongY] = [(outline[next] - x) / side, (outline[next + 1] - y) / side];
        const addEdge = (start: number, neighbour: number): void => {
          startX.push(x + alongX * start);
          startY.push(y + alongY * start);
          lines.push(alongY, -alongX, alongY * x - alongX * y);
          neighbours.push(neighbour);
        };
        let done = 0;
        for (const [start, end, neighbour] of this.#stretchesOf(outlines, polygon, x, y, alongX, alongY, side)) {
          if (done > 0 && end <= done + tolerance) continue;
          if (start > done + tolerance) addEdge(done, WALL);
          addEdge(start > done + tolerance ? start : done, neighbour);
          done = end;
        }
        if (done === 0 || side > done + tolerance) addEdge(done, WALL);
      }
      this.firstEdge[polygon + 1] = neighbours.length;
    });
    this.startX = Float64Array.from(startX);
    this.startY = Float64Array.from(startY);
    this.lines = Float64Array.from(lines);
    this.neighbours = Int32Array.from(neighbours);
  }

  /** Where other polygons lie against one side of a polygon, in order along it. */
  #stretchesOf(
    outlines: readonly Outline[],
    polygon: number,
    x: number,
    y: number,
    alongX: number,
    alongY: number,
    side: number,
  ): Stretch[] {
    const [halfX, halfY] = [(alongX * side) / 2, (alongY * side) / 2];
    const { items, count } = this.tree.around(x + halfX, y + halfY, Math.abs(halfX), Math.abs(halfY));
    const stretches: Stretch[] = [];
    for (const other of items.subarray(0, count)) {
      const outline = outlines[other];
      for (let at = 0; at < outline.length && other !== polygon; at += 3) {
        // A neighbour's side runs the other way.
        const next = (at + 3) % outline.length;
        const from = (outline[next] - x) * alongX + (outline[next + 1] - y) * alongY;
        const to = (outline[at] - x) * alongX + (outline[at + 1] - y) * alongY;
        const [start, end] = [Math.max(0, from), Math.min(side, to)];
        if (end - start <= Math.min(this.tolerance, side / 2)) continue;
        const offFrom = (outline[next] - x) * alongY - (outline[next + 1] - y) * alongX;
        const offTo = (outline[at] - x) * alongY - (outline[at + 1] - y) * alongX;
        const meetsAt = (along: number): boolean =>
          Math.abs(offFrom + ((offTo - offFrom) * (along - from)) / (to - from)) <= this.tolerance;
        const [middleX, middleY] = [x + (alongX * (start + end)) / 2, y + (alongY * (start + end)) / 2];
        const step = Math.abs(this.heightAt(polygon, middleX, middleY) - this.heightAt(other, middleX, middleY));
        if (meetsAt(start) && meetsAt(end) && step <= this.climb) stretches.push([start, end, other]);
      }
    }
    return stretches.sort((a, b) => a[0] - b[0] || a[2] - b[2]);
  }

  /** The edge that starts where this one of a polygon ends. */
  nextEdge(polygon: number, edge: number): number {
    return edge + 1 < this.firstEdge[polygon + 1] ? edge + 1 : this.firstEdge[polygon];
  }

  /** How far outside an edge's line a point is. */
  beyond(edge: number, x: number, y: number): number {
    const { lines } = this;
    return lines[LINE * edge] * x + lines[LINE * edge + 1] * y - lines[LINE * edge + 2];
  }

  /** How far a point is outside the line of a polygon's edge that it is most outside of. It is negative within. */
  outside(polygon: number, x: number, y: number): number {
    let most = -Infinity;
    for (let edge = this.firstEdge[polygon]; edge < this.firstEdge[polygon + 1]; edge++) {
      most = Math.max(most, this.beyond(edge, x, y));
    }
    return most;
  }

  /** It is held within the polygon's own heights, since a sliver's plane may be very steep. */
  heightAt(polygon: number, x: number, y: number): number {
    const { planes, tolerance } = this;
    const { boxes } = this.tree;
    const z = planes[PLANE * polygon] * x + planes[PLANE * polygon + 1] * y + planes[PLANE * polygon + 2];
    const low = boxes[BOX * polygon + 2];
    const high = boxes[BOX * polygon + 5];
    return z < low ? low + tolerance : z > high ? high - tolerance : z;
  }

  /** Sets `out` to the point of an edge that is nearest to (x, y), and returns how far that is. */
  nearestOnEdge(polygon: number, edge: number, x: number, y: number, out: { x: number; y: number }): number {
    const { startX, startY } = this;
    const next = this.nextEdge(polygon, edge);
    const dx = startX[next] - startX[edge];
    const dy = startY[next] - startY[edge];
    const along = ((x - startX[edge]) * dx + (y - startY[edge]) * dy) / (dx * dx + dy * dy);
    const share = along > 0 ? Math.min(1, along) : 0;
    out.x = startX[edge] + dx * share;
    out.y = startY[edge] + dy * share;
    return length(out.x - x, out.y - y);
  }

  /** The mean of a polygon's corners. */
  middleOf(polygon: number): { x: number; y: number } {
    const [first, end] = [this.firstEdge[polygon], this.firstEdge[polygon + 1]];
    const mean = (values: Float64Array) => values.subarray(first, end).reduce((sum, at) => sum + at) / (end - first);
    return { x: mean(this.startX), y: mean(this.startY) };
  }
}
