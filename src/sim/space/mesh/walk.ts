import type { Place, Spot } from '../../pack/values.js';
import { append, createList } from '../../state/list.js';
import { length } from '../angles.js';
import { LINE, type Surface, WALL } from './surface.js';

export const NOWHERE = -1;

/** A place on the surface. */
export interface Footing extends Place {
  polygon: number;
}

export const createFooting = (): Footing => ({ x: 0.5, y: 0.5, z: 0.5, polygon: NOWHERE });

/** As a share of the surface's tolerance: a point this far outside an edge is still inside it, for rounding. */
export const SLACK = 1e-4;
/** In a corner, a body would slide from one wall to the other for ever. */
const MOST_SLIDES = 3;
/** A surface straight above or below a point counts as this much nearer, so that a slope does not move it sideways. */
const PLUMB = 0.5;

const onEdge = { x: 0.5, y: 0.5 };

/** Finds places on a surface and moves over it, for one world. To all of this, a shut polygon is not there. */
export class Walker {
  /** 1 for each polygon that is shut, and then for each such link. */
  readonly shut: Uint8Array;
  /** The polygons that the last `trace` passed through, and the edges that the last `move` crossed. */
  readonly visited = createList();
  /** Where the last `trace` or `move` ended. */
  readonly end = createFooting();

  constructor(
    readonly surface: Surface,
    links = 0,
  ) {
    this.shut = new Uint8Array(surface.count + links);
  }

  /** Of the polygons above and below a point that `accepts` passes, the nearest, if that is `within` this height. */
  locate(x: number, y: number, z: number, within = Infinity, accepts?: (polygon: number) => boolean): number {
    const { surface } = this;
    const { items, count } = surface.tree.around(x, y, 0);
    let best = NOWHERE;
    let least = Infinity;
    for (let at = 0; at < count; at++) {
      const polygon = items[at];
      const outside = surface.outside(polygon, x, y);
      if (outside > surface.tolerance || this.shut[polygon]) continue;
      const apart = Math.abs(surface.heightAt(polygon, x, y) - z);
      // Of two that meet there, the one that holds the point wins.
      const cost = apart + (outside > SLACK * surface.tolerance ? surface.tolerance + outside : 0);
      if (apart > within || cost >= least || accepts?.(polygon) === false) continue;
      best = polygon;
      least = cost;
    }
    return best;
  }

  /** Sets `out` to the nearest place on the surface that `accepts` passes. False if none is `within` this distance. */
  nearest({ x, y, z = 0 }: Spot, within: number, out: Footing, accepts?: (polygon: number) => boolean): boolean {
    const { surface } = this;
    const { box, firstEdge } = surface;
    const farthest = Math.min(within, Math.max(x - box[0], box[3] - x, y - box[1], box[4] - y));
    let least = within;
    out.polygon = NOWHERE;
    const consider = (polygon: number, atX: number, atY: number, weight: number): void => {
      const atZ = surface.heightAt(polygon, atX, atY);
      const distance = weight * length(length(atX - x, atY - y), atZ - z);
      if (distance >= least) return;
      least = distance;
      Object.assign(out, { x: atX, y: atY, z: atZ, polygon });
    };
    for (let reach = 0; ; reach = Math.min(least, farthest, 4 * reach || 256 * surface.tolerance)) {
      const { items, count } = surface.tree.around(x, y, reach);
      for (let at = 0; at < count; at++) {
        const polygon = items[at];
        if (this.shut[polygon] || accepts?.(polygon) === false) continue;
        if (surface.outside(polygon, x, y) <= SLACK * surface.tolerance) consider(polygon, x, y, PLUMB);
        for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1] && reach > 0; edge++) {
          if (surface.nearestOnEdge(polygon, edge, x, y, onEdge) < least) consider(polygon, onEdge.x, onEdge.y, 1);
        }
      }
      if (reach >= Math.min(least, farthest)) return out.polygon !== NOWHERE;
    }
  }

  /** The edge by which a move leaves a polygon, or -1 if it ends there. It never goes back to the polygon `last`. */
  #exitOf(polygon: number, last: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { firstEdge, lines, neighbours, startX, startY, tolerance } = this.surface;
    const dx = toX - fromX;
    const dy = toY - fromY;
    const first = firstEdge[polygon];
    const end = firstEdge[polygon + 1];
    const slack = SLACK * tolerance;
    let exit = -1;
    let least = Infinity;
    for (let edge = first, line = LINE * first; edge < end; edge++) {
      const beyond = lines[line++] * toX + lines[line++] * toY - lines[line++];
      if (beyond <= slack || (neighbours[edge] === last && beyond <= 2 * tolerance)) continue;
      // The way out starts on one side of the move and ends on the other. This is how far from that the edge is.
      const next = edge + 1 < end ? edge + 1 : first;
      const miss = Math.max(
        dx * (startY[edge] - fromY) - dy * (startX[edge] - fromX),
        dy * (startX[next] - fromX) - dx * (startY[next] - fromY),
      );
      if (miss >= least) continue;
      exit = edge;
      least = miss;
    }
    return exit;
  }

  #isWall(edge: number): boolean {
    const neighbour = this.surface.neighbours[edge];
    return neighbour === WALL || this.shut[neighbour] > 0;
  }

  #endAt(polygon: number, x: number, y: number): void {
    const { end } = this;
    end.polygon = polygon;
    end.x = x;
    end.y = y;
    end.z = this.surface.heightAt(polygon, x, y);
  }

  /** Sets `onEdge` to where a move meets an edge, and returns the share of the move before that. */
  #meet(polygon: number, edge: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { surface } = this;
    const before = Math.max(0, -surface.beyond(edge, fromX, fromY));
    const share = before / (before + surface.beyond(edge, toX, toY));
    surface.nearestOnEdge(polygon, edge, fromX + (toX - fromX) * share, fromY + (toY - fromY) * share, onEdge);
    return share;
  }

  /** Walks straight from a place in the polygon `start` until a wall. Returns the share of the way that it got. */
  trace(start: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { visited, surface } = this;
    visited.count = 0;
    for (let polygon = start, last = -2; visited.count <= surface.count; ) {
      append(visited, polygon);
      const edge = this.#exitOf(polygon, last, fromX, fromY, toX, toY);
      if (edge < 0) {
        this.#endAt(polygon, toX, toY);
        return 1;
      }
      if (this.#isWall(edge)) {
        const share = this.#meet(polygon, edge, fromX, fromY, toX, toY);
        this.#endAt(polygon, onEdge.x, onEdge.y);
        return share;
      }
      last = polygon;
      polygon = surface.neighbours[edge];
    }
    this.#endAt(start, fromX, fromY);
    return 0;
  }

  /** Like `trace`, but the rest of the move slides along each wall that it meets. Returns true if it met any. */
  move(start: number, startX: number, startY: number, wishX: number, wishY: number): boolean {
    const { visited, surface } = this;
    let fromX = startX;
    let fromY = startY;
    let toX = wishX;
    let toY = wishY;
    let slides = 0;
    visited.count = 0;
    for (let polygon = start, last = -2; visited.count <= surface.count; ) {
      const edge = this.#exitOf(polygon, last, fromX, fromY, toX, toY);
      if (edge < 0) {
        this.#endAt(polygon, toX, toY);
        return slides > 0;
      }
      if (!this.#isWall(edge)) {
        append(visited, edge);
        last = polygon;
        polygon = surface.neighbours[edge];
        continue;
      }
      this.#meet(polygon, edge, fromX, fromY, toX, toY);
      fromX = onEdge.x;
      fromY = onEdge.y;
      const beyond = surface.beyond(edge, toX, toY);
      toX -= surface.lines[LINE * edge] * beyond;
      toY -= surface.lines[LINE * edge + 1] * beyond;
      last = -2;
      if (++slides === MOST_SLIDES || (toX - fromX) * (wishX - startX) + (toY - fromY) * (wishY - startY) <= 0) {
        this.#endAt(polygon, fromX, fromY);
        return true;
      }
    }
    this.#endAt(start, startX, startY);
    return true;
  }
}
