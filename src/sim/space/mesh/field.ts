import { length } from '../angles.js';
import { type Graph, LINK_END, LINK_START } from './graph.js';
import { isPinched, type Pinches } from './pinches.js';

/** Stands for the goal in `next`, and for a node that was not found. */
export const NO_NODE = -1;
export const BYTES_A_NODE = 20;

/** Where a field leads, and what it must know of the bodies that follow it. */
export interface Quest {
  readonly polygon: number;
  readonly x: number;
  readonly y: number;
  readonly shut: Uint8Array;
  readonly pinches: Pinches | undefined;
  /** What crossing a pinch costs: more than any way round. */
  readonly squeeze: number;
}

/**
 * The shortest ways to one goal, shared by all who head there. It is Dijkstra's search, which spreads from the goal
 * only as far as someone has asked, and goes on from there when someone farther off does.
 */
export class Field {
  /** For each node that is settled: the next one on the way, and the polygon or link that leads to it. */
  readonly next: Int32Array;
  readonly through: Int32Array;
  readonly #cost: Float64Array;
  /** `#mark` on a node that has been reached, and one more once it is settled. So reuse needs no clearing. */
  readonly #marks: Int32Array;
  #mark = 0;
  /** A binary heap of nodes by cost. A node whose cost falls is entered again. */
  readonly #heap: number[] = [];
  readonly #keys: number[] = [];
  #quest!: Quest;

  constructor(private readonly graph: Graph) {
    const count = graph.x.length;
    this.next = new Int32Array(count);
    this.through = new Int32Array(count);
    this.#cost = new Float64Array(count);
    this.#marks = new Int32Array(count);
  }

  /** Forgets all that it has found, and starts on another goal. */
  aim(quest: Quest): void {
    if (this.#mark > 1 << 30) this.#mark = this.#marks.fill(0)[0];
    this.#mark += 2;
    this.#heap.length = this.#keys.length = 0;
    this.#quest = quest;
    this.#spread(quest.polygon, NO_NODE, quest.x, quest.y, 0);
  }

  /** The node by which a body should leave its polygon. It does not depend on how far the search has gone. */
  exitFrom(polygon: number, x: number, y: number): number {
    const { firstNode, nodes } = this.graph;
    const pinches = this.#quest.pinches?.[polygon];
    for (;;) {
      let best = NO_NODE;
      let least = Infinity;
      for (let at = firstNode[polygon]; at < firstNode[polygon + 1]; at++) {
        const node = nodes[at];
        if (this.#marks[node] <= this.#mark || this.through[node] === polygon) continue;
        const cost = this.#cost[node] + this.#stepCost(pinches, x, y, node);
        if (cost >= least) continue;
        best = node;
        least = cost;
      }
      if (!this.#searchOn(polygon, least)) return best;
    }
  }

  #stepCost(pinches: number[] | undefined, x: number, y: number, node: number): number {
    const toX = this.graph.x[node];
    const toY = this.graph.y[node];
    return length(toX - x, toY - y) + (pinches && isPinched(pinches, x, y, toX, toY) ? this.#quest.squeeze : 0);
  }

  /** Settles the nodes that cost up to `limit`. It stops, and returns true, at the first that belongs to a polygon. */
  #searchOn(polygon: number, limit: number): boolean {
    const { inner, outer, edge, x, y, crossings } = this.graph;
    const { shut } = this.#quest;
    while (this.#keys.length > 0 && this.#keys[0] <= limit) {
      const node = this.#pop();
      if (this.#marks[node] > this.#mark) continue;
      this.#marks[node]++;
      if (edge[node] !== LINK_END) {
        const behind = inner[node] + outer[node] - this.through[node];
        this.#spread(behind, node, x[node], y[node], this.#cost[node]);
      } else if (!shut[inner[node - 1]] && !shut[outer[node]]) {
        // Only its end leads back to the start of a link, so that has not been reached before.
        const link = crossings[crossings.length + outer[node] - shut.length];
        this.#reach(node - 1, this.#cost[node] + link.length, node, outer[node]);
      }
      if (inner[node] === polygon || outer[node] === polygon) return true;
    }
    return false;
  }

  /** Offers each way into a polygon the route that crosses it to the node `from`, which lies at (x, y). */
  #spread(polygon: number, from: number, x: number, y: number, cost: number): void {
    const { firstNode, nodes, inner, outer, edge } = this.graph;
    const { shut } = this.#quest;
    const pinches = this.#quest.pinches?.[polygon];
    const onward = from === NO_NODE ? -1 : this.through[from];
    const marks = this.#marks;
    const mark = this.#mark;
    for (let at = firstNode[polygon], end = firstNode[polygon + 1]; at < end; at++) {
      const node = nodes[at];
      if (marks[node] > mark) continue;
      const total = cost + this.#stepCost(pinches, x, y, node);
      if (!this.#isCheaper(node, total) || edge[node] === LINK_START) continue;
      const behind = inner[node] + outer[node] - polygon;
      if (edge[node] < 0 || !(behind === onward || shut[behind])) this.#reach(node, total, from, polygon);
    }
  }

  #isCheaper(node: number, cost: number): boolean {
    return this.#marks[node] < this.#mark || cost < this.#cost[node];
  }

  #reach(node: number, cost: number, next: number, through: number): void {
    this.#marks[node] = this.#mark;
    this.#cost[node] = cost;
    this.next[node] = next;
    this.through[node] = through;
    const heap = this.#heap;
    const keys = this.#keys;
    let at = heap.length;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > cost; at = parent, parent = (at - 1) >> 1) {
      heap[at] = heap[parent];
      keys[at] = keys[parent];
    }
    heap[at] = node;
    keys[at] = cost;
  }

  #pop(): number {
    const heap = this.#heap;
    const keys = this.#keys;
    const first = heap[0];
    const node = heap.pop() as number;
    const cost = keys.pop() as number;
    if (heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= cost) break;
      heap[at] = heap[child];
      keys[at] = keys[child];
    }
    heap[at] = node;
    keys[at] = cost;
    return first;
  }
}
