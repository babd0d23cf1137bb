import { length } from '../angles.js';
import type { Crossing } from '../terrain.js';
import { type Surface, WALL } from './surface.js';
import type { Footing } from './walk.js';

/** In agent radii: the usual distance between the nodes of a portal, and how far the outer ones are from its ends. */
const SPACING = 8;
const INSET = 0.5;
const MOST_NODES = 8;

export interface MeshCrossing extends Crossing {
  readonly from: Footing;
  readonly to: Footing;
}

/**
 * What routes are searched over. A portal is an edge between two polygons, and has a few nodes along it. Each link has
 * a node at either end. Any two nodes of one polygon see each other, since it is convex.
 */
export class Graph {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The polygon that has the node's edge, and the one beyond. For link `k`, the one beyond is `surface.count + k`. */
  readonly inner: Int32Array;
  readonly outer: Int32Array;
  /** The node's edge, or else `LINK_START` or `LINK_END`. The end of a link is the node after its start. */
  readonly edge: Int32Array;
  /** Polygon `p` has the `nodes` from `firstNode[p]` up to `firstNode[p + 1]`. */
  readonly firstNode: Int32Array;
  readonly nodes: Int32Array;
  /**
   * `GATE` numbers for each node, side by side so that a route is read with few cache misses: the x and y of the start
   * of its edge, and 1 if that is at a wall or a region, which routes keep clear of; the same of its end; `inner` and
   * `edge`. A link's node is an edge of no length.
   */
  readonly gates: Float64Array;

  constructor(
    surface: Surface,
    radius: number,
    readonly crossings: readonly MeshCrossing[],
    inRegions: ReadonlySet<number>,
  ) {
    const { startX, startY, firstEdge, neighbours } = surface;
    const [x, y, inner, outer, edges]: number[][] = [[], [], [], [], []];
    const byPolygon = Array.from({ length: surface.count }, (): number[] => []);
    const addNode = (atX: number, atY: number, polygon: number, beyond: number, edge: number): void => {
      byPolygon[polygon].push(x.length);
      byPolygon[beyond]?.push(x.length);
      x.push(atX);
      y.push(atY);
      inner.push(polygon);
      outer.push(beyond);
      edges.push(edge);
    };
    const keyOf = (edge: number): string =>
      `${Math.round(startX[edge] / surface.tolerance / 2)} ${Math.round(startY[edge] / surface.tolerance / 2)}`;
    const wallCorners = new Set<string>();
    for (let polygon = 0; polygon < surface.count; polygon++) {
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const next = surface.nextEdge(polygon, edge);
        if (neighbours[edge] === WALL || inRegions.has(polygon)) wallCorners.add(keyOf(edge)).add(keyOf(next));
        if (neighbours[edge] < polygon) continue;
        const [dx, dy] = [startX[next] - startX[edge], startY[next] - startY[edge]];
        const width = length(dx, dy) / radius;
        const count = width < 4 * INSET ? 1 : Math.min(MOST_NODES, 1 + Math.ceil(width / SPACING));
        for (let at = 0; at < count; at++) {
          const share = count === 1 ? 0.5 : (INSET + ((width - 2 * INSET) * at) / (count - 1)) / width;
          addNode(startX[edge] + dx * share, startY[edge] + dy * share, polygon, neighbours[edge], edge);
        }
      }
    }
    crossings.forEach(({ from, to }, link) => {
      addNode(from.x, from.y, from.polygon, surface.count + link, LINK_START);
      addNode(to.x, to.y, to.polygon, surface.count + link, LINK_END);
    });
    this.x = Float64Array.from(x);
    this.y = Float64Array.from(y);
    this.inner = Int32Array.from(inner);
    this.outer = Int32Array.from(outer);
    this.edge = Int32Array.from(edges);
    this.nodes = Int32Array.from(byPolygon.flat());
    this.firstNode = new Int32Array(surface.count + 1);
    for (const [polygon, own] of byPolygon.entries())
      this.firstNode[polygon + 1] = this.firstNode[polygon] + own.length;
    this.gates = new Float64Array(GATE * x.length);
    const post = (edge: number): number[] => [startX[edge], startY[edge], Number(wallCorners.has(keyOf(edge)))];
    for (const [node, edge] of edges.entries()) {
      const start = edge < 0 ? [x[node], y[node], 0] : post(edge);
      const end = edge < 0 ? start : post(surface.nextEdge(inner[node], edge));
      this.gates.set([...start, ...end, inner[node], edge], GATE * node);
    }
  }
}

export const GATE = 8;
export const LINK_START = -1;
export const LINK_END = -2;

/** Says which polygons a route joins, with the doors as they stood when it was made. */
export class Islands {
  /** For each polygon, the first of those that it can be walked to from; -1 if it is shut. */
  readonly of: Int32Array;
  /** By island: the islands that a link leads from, and all those that a chain of links does. */
  readonly #entrances = new Map<number, number[]>();
  readonly #sources = new Map<number, Set<number>>();

  constructor({ inner, outer, edge, crossings }: Graph, shut: Uint8Array) {
    const polygons = shut.length - crossings.length;
    const parents = new Int32Array(polygons).map((_, polygon) => polygon);
    const rootOf = (polygon: number): number => {
      let root = polygon;
      while (parents[root] !== root) {
        parents[root] = parents[parents[root]];
        root = parents[root];
      }
      parents[polygon] = root;
      return root;
    };
    for (let node = 0; node < edge.length; node++) {
      if (edge[node] < 0 || shut[inner[node]] || shut[outer[node]]) continue;
      const [one, other] = [rootOf(inner[node]), rootOf(outer[node])];
      parents[Math.max(one, other)] = Math.min(one, other);
    }
    this.of = parents.map((_, polygon) => (shut[polygon] ? -1 : rootOf(polygon)));
    for (const [link, { from, to }] of crossings.entries()) {
      if (shut[from.polygon] || shut[to.polygon] || shut[polygons + link]) continue;
      const entrances = this.#entrances.get(this.of[to.polygon]) ?? [];
      entrances.push(this.of[from.polygon]);
      this.#entrances.set(this.of[to.polygon], entrances);
    }
  }

  /** True if a route leads from one open polygon to another. A drop leads only one way. */
  joins(from: number, to: number): boolean {
    const goal = this.of[to];
    if (this.of[from] === goal) return true;
    let sources = this.#sources.get(goal);
    if (!sources) {
      sources = new Set([goal]);
      for (const island of sources) for (const source of this.#entrances.get(island) ?? []) sources.add(source);
      this.#sources.set(goal, sources);
    }
    return sources.has(this.of[from]);
  }
}
