import type { Crowd } from '../space/crowd/crowd.js';
import type { PlayerState } from '../state/players.js';
import { NOBODY, type Rows, Trait } from '../state/rows.js';

/** A player in play, and where it stood at the last sort. */
interface Entry {
  readonly row: number;
  /** Its place in id order. */
  readonly rank: number;
  x: number;
  y: number;
}

/** An insertion sort gives way to the built-in one after this many shifts for each player. */
const SHIFTS_PER_PLAYER = 16;

/** Widens a box by more than rounding can take away. */
const BOX_SLACK = 1.001;

/** Finds the players in play near a point. It keeps them sorted by x and searches outward. */
export class PlayerIndex {
  /** The result of `near`, in its first entries. */
  readonly found: Entry[] = [];
  /** Changes whenever a player moves, comes or goes. */
  version = 0;
  #inPlay: readonly number[] = [];
  #largestRadius = 0;
  #byX: Entry[] = [];
  #listed = true;
  #sorted = true;

  constructor(
    private readonly players: readonly PlayerState[],
    private readonly rows: Rows,
    private readonly crowd: Crowd,
  ) {}

  /** The rows of the players in play, in id order. */
  get inPlay(): readonly number[] {
    if (!this.#listed) this.#list();
    return this.#inPlay;
  }

  /** Call after a player joins, leaves, dies, revives or changes stats. The work waits for the next question. */
  refresh(): void {
    this.#listed = false;
    this.moved();
  }

  moved(): void {
    this.version++;
    this.#sorted = false;
  }

  /** The row of the nearest within `range` whom `accepts` passes, or `NOBODY`. Ties go to the lowest id. */
  nearest(x: number, y: number, range = Number.POSITIVE_INFINITY, accepts?: (row: number) => boolean): number {
    const start = this.#firstFrom(x);
    const byX = this.#byX;
    let best: Entry | undefined;
    let bestSquare = range * range;
    for (let direction = 1; direction >= -1; direction -= 2) {
      for (let at = direction > 0 ? start : start - 1; at >= 0 && at < byX.length; at += direction) {
        const player = byX[at];
        const dx = player.x - x;
        if (dx * dx > bestSquare) break;
        const dy = player.y - y;
        const square = dx * dx + dy * dy;
        if (square > bestSquare || (square === bestSquare && best && best.rank < player.rank)) continue;
        if (accepts && !accepts(player.row)) continue;
        best = player;
        bestSquare = square;
      }
    }
    return best ? best.row : NOBODY;
  }

  /** Fills `found`, in id order, with those whose bodies may come within `reach` of the point. Returns how many. */
  near(x: number, y: number, reach: number): number {
    if (!this.#listed) this.#list();
    const margin = reach + this.#largestRadius;
    const { found } = this;
    let count = 0;
    for (let at = this.#firstFrom(x - margin); at < this.#byX.length; at++) {
      const player = this.#byX[at];
      if (player.x > x + margin) break;
      if (Math.abs(player.y - y) > margin) continue;
      let place = count++;
      for (; place > 0 && found[place - 1].rank > player.rank; place--) found[place] = found[place - 1];
      found[place] = player;
    }
    return count;
  }

  /** Sets `out` to the middle, the half width and the half height of a box round their bodies. It is empty if there are none. */
  boxOfAll(out: Float64Array): void {
    if (!this.#sorted) this.#sort();
    const byX = this.#byX;
    let top = Number.POSITIVE_INFINITY;
    let bottom = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < byX.length; at++) {
      top = Math.min(top, byX[at].y);
      bottom = Math.max(bottom, byX[at].y);
    }
    out.fill(0, 0, 2).fill(Number.NEGATIVE_INFINITY, 2);
    if (byX.length === 0) return;
    out[0] = (byX[0].x + byX[byX.length - 1].x) / 2;
    out[1] = (top + bottom) / 2;
    out[2] = (out[0] - byX[0].x + this.#largestRadius) * BOX_SLACK;
    out[3] = (out[1] - top + this.#largestRadius) * BOX_SLACK;
  }

  #list(): void {
    const { traits, slot } = this.rows;
    this.#inPlay = this.players
      .map(({ row }) => row)
      .filter((row) => !(traits[row] & (Trait.dead | Trait.untargetable)));
    this.#largestRadius = this.#inPlay.reduce((most, row) => Math.max(most, this.crowd.slots.radius[slot[row]]), 0);
    this.#byX = this.#inPlay.map((row, rank) => ({ row, rank, x: 0.5, y: 0.5 }));
    this.#listed = true;
  }

  #firstFrom(x: number): number {
    if (!this.#sorted) this.#sort();
    let low = 0;
    let high = this.#byX.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#byX[middle].x < x) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** An insertion sort, which makes no garbage, while the players have barely changed order. */
  #sort(): void {
    if (!this.#listed) this.#list();
    const byX = this.#byX;
    let shiftsLeft = SHIFTS_PER_PLAYER * byX.length;
    for (let next = 0; next < byX.length; next++) {
      const player = byX[next];
      player.x = this.crowd.slots.x[this.rows.slot[player.row]];
      player.y = this.crowd.slots.y[this.rows.slot[player.row]];
      let at = next;
      for (; shiftsLeft >= 0 && at > 0 && byX[at - 1].x > player.x; at--) byX[at] = byX[at - 1];
      byX[at] = player;
      shiftsLeft -= next - at;
    }
    if (shiftsLeft < 0) byX.sort((a, b) => a.x - b.x);
    this.#sorted = true;
  }
}
