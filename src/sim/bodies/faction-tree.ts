import type { Crowd } from '../space/crowd/crowd.js';
import { LIVE } from '../space/crowd/flags.js';
import type { List } from '../state/list.js';
import { append } from '../state/list.js';
import { NOBODY } from '../state/rows.js';

/** A box round some of a faction's members: those from `from` up to `to` in the tree's arrays. */
interface Node {
  readonly from: number;
  readonly to: number;
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  halves: [Node, Node] | undefined;
}

const LEAF = 12;
/** Once this many bodies have been added or shifted, building anew costs less than trying each. */
const MOST_STRAYS = 128;

/**
 * Finds the nearest member of a faction, however many of other factions stand between. It is a k-d tree for each
 * faction, whose boxes are split only when a search enters them, so the rear of an army costs nearly nothing.
 * No result depends on when it was built.
 */
export class FactionTree {
  /** The best that the present search has found. */
  best = NOBODY;
  bestSquare = 0.5;

  #slots = new Int32Array(0);
  #x = new Float64Array(0);
  #y = new Float64Array(0);
  #roots: Node[] = [];
  #era = -1;
  #strays = 0;
  #fromX = 0.5;
  #fromY = 0.5;
  #accepts: ((row: number) => boolean) | undefined;
  #foes: Uint8Array = new Uint8Array(0);

  constructor(private readonly crowd: Crowd) {}

  /** Improves on `best` among the factions that `foes` marks. Ties go to the lowest row. */
  search(foes: Uint8Array, x: number, y: number, accepts: (row: number) => boolean): void {
    const { strays } = this.crowd;
    this.#refresh(foes.length);
    this.#fromX = x;
    this.#fromY = y;
    this.#accepts = accepts;
    this.#foes = foes;
    for (let faction = 0; faction < foes.length; faction++) if (foes[faction]) this.#visit(this.#roots[faction]);
    for (let at = this.#strays; at < strays.count; at++) this.#try(strays.items[at]);
    this.#accepts = undefined;
  }

  /** Appends the slots of all who are of those factions, among others, and some twice. */
  list(foes: Uint8Array, into: List): void {
    const { strays } = this.crowd;
    this.#refresh(foes.length);
    for (let faction = 0; faction < foes.length; faction++) {
      const { from, to } = this.#roots[faction];
      for (let at = from; foes[faction] && at < to; at++) append(into, this.#slots[at]);
    }
    for (let at = this.#strays; at < strays.count; at++) append(into, strays.items[at]);
  }

  #refresh(factions: number): void {
    const { era, strays, counters } = this.crowd;
    if (era === this.#era && strays.count - this.#strays <= MOST_STRAYS) return;
    this.#era = era;
    this.#strays = strays.count;
    const { x, y, flags, faction } = this.crowd.slots;
    const { count } = counters;
    if (this.#slots.length < count) {
      this.#slots = new Int32Array(x.length);
      this.#x = new Float64Array(x.length);
      this.#y = new Float64Array(x.length);
    }
    const [slots, xs, ys, live] = [this.#slots, this.#x, this.#y, LIVE];
    const ends = new Int32Array(factions + 1);
    for (let slot = 0; slot < count; slot++) if (flags[slot] & live) ends[faction[slot] + 1]++;
    for (let side = 1; side < factions; side++) ends[side] += ends[side - 1];
    for (let slot = 0; slot < count; slot++) {
      if (!(flags[slot] & live)) continue;
      const at = ends[faction[slot]]++;
      slots[at] = slot;
      xs[at] = x[slot];
      ys[at] = y[slot];
    }
    this.#roots = Array.from({ length: factions }, (_, side) => this.#box(side > 0 ? ends[side - 1] : 0, ends[side]));
  }

  #box(from: number, to: number): Node {
    const xs = this.#x;
    const ys = this.#y;
    let minX = Number.POSITIVE_INFINITY;
    let minY = minX;
    let maxX = -minX;
    let maxY = -minX;
    for (let at = from; at < to; at++) {
      if (xs[at] < minX) minX = xs[at];
      if (xs[at] > maxX) maxX = xs[at];
      if (ys[at] < minY) minY = ys[at];
      if (ys[at] > maxY) maxY = ys[at];
    }
    return { from, to, minX, minY, maxX, maxY, halves: undefined };
  }

  #split({ from, to, minX, minY, maxX, maxY }: Node): [Node, Node] {
    const slots = this.#slots;
    const wide = maxX - minX > maxY - minY;
    const along = wide ? this.#x : this.#y;
    const across = wide ? this.#y : this.#x;
    const middle = wide ? (minX + maxX) / 2 : (minY + maxY) / 2;
    let low = from;
    for (let at = from; at < to; at++) {
      const place = along[at];
      if (place >= middle) continue;
      const slot = slots[at];
      const other = across[at];
      slots[at] = slots[low];
      along[at] = along[low];
      across[at] = across[low];
      slots[low] = slot;
      along[low] = place;
      across[low++] = other;
    }
    // A stack on one point has no middle to part it.
    if (low === from) low = (from + to) >> 1;
    return [this.#box(from, low), this.#box(low, to)];
  }

  #gap({ minX, minY, maxX, maxY }: Node): number {
    const dx = Math.max(0, minX - this.#fromX, this.#fromX - maxX);
    const dy = Math.max(0, minY - this.#fromY, this.#fromY - maxY);
    return dx * dx + dy * dy;
  }

  #visit(node: Node, gap = this.#gap(node)): void {
    if (gap > this.bestSquare) return;
    if (node.to - node.from <= LEAF) {
      for (let at = node.from; at < node.to; at++) this.#try(this.#slots[at]);
      return;
    }
    node.halves ??= this.#split(node);
    const first = this.#gap(node.halves[0]);
    const second = this.#gap(node.halves[1]);
    this.#visit(node.halves[first < second ? 0 : 1], Math.min(first, second));
    this.#visit(node.halves[first < second ? 1 : 0], Math.max(first, second));
  }

  #try(slot: number): void {
    const { x, y, flags, faction, row } = this.crowd.slots;
    const square =
      (x[slot] - this.#fromX) * (x[slot] - this.#fromX) + (y[slot] - this.#fromY) * (y[slot] - this.#fromY);
    if (square > this.bestSquare || (square === this.bestSquare && this.best >= 0 && this.best < row[slot])) return;
    if (!(flags[slot] & LIVE) || !this.#foes[faction[slot]] || !this.#accepts?.(row[slot])) return;
    this.best = row[slot];
    this.bestSquare = square;
  }
}
