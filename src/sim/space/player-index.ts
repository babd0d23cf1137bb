import { inPlay, type PlayerState } from '../state/players.js';

const SHIFTS_PER_PLAYER = 16;

/** Finds the players in play near a point. It keeps them sorted by x and searches outward. */
export class PlayerIndex {
  /** The result of `near`, in its first entries. */
  readonly found: PlayerState[] = [];
  /** Changes whenever a player moves, comes or goes. */
  version = 0;
  #inPlay: readonly PlayerState[] = [];
  #largestRadius = 0;
  #byX: PlayerState[] = [];
  #listed = true;
  #sorted = true;

  constructor(private readonly players: readonly PlayerState[]) {}

  /** The players in play, in id order. */
  get inPlay(): readonly PlayerState[] {
    if (!this.#listed) this.#list();
    return this.#inPlay;
  }

  get largestRadius(): number {
    if (!this.#listed) this.#list();
    return this.#largestRadius;
  }

  /** Call after a player joins, leaves, dies, revives or changes stats. The work waits for the next question. */
  refresh(): void {
    this.#listed = false;
    this.moved();
  }

  #list(): void {
    this.#inPlay = this.players.filter(inPlay);
    this.#largestRadius = this.#inPlay.reduce((largest, player) => Math.max(largest, player.radius), 0);
    this.#byX = [...this.#inPlay];
    this.#listed = true;
  }

  moved(): void {
    this.version++;
    this.#sorted = false;
  }

  /** The nearest within `range`, ties going to the lowest id. With `accepts`, the nearest that passes that test. */
  nearest(
    x: number,
    y: number,
    range = Number.POSITIVE_INFINITY,
    accepts?: (player: PlayerState) => boolean,
  ): PlayerState | undefined {
    const start = this.#firstFrom(x);
    const byX = this.#byX;
    let best: PlayerState | undefined;
    let bestSquare = range * range;
    for (let direction = 1; direction >= -1; direction -= 2) {
      for (let at = direction > 0 ? start : start - 1; at >= 0 && at < byX.length; at += direction) {
        const player = byX[at];
        const dx = player.x - x;
        if (dx * dx > bestSquare) break;
        const dy = player.y - y;
        const square = dx * dx + dy * dy;
        if (square > bestSquare || (square === bestSquare && best && best.index < player.index)) continue;
        if (accepts && !accepts(player)) continue;
        best = player;
        bestSquare = square;
      }
    }
    return best;
  }

  /** Fills `found`, in id order, with those whose bodies may come within `reach` of the point. Returns how many. */
  near(x: number, y: number, reach: number): number {
    const margin = reach + this.largestRadius;
    const { found } = this;
    let count = 0;
    for (let at = this.#firstFrom(x - margin); at < this.#byX.length; at++) {
      const player = this.#byX[at];
      if (player.x > x + margin) break;
      if (Math.abs(player.y - y) > margin) continue;
      let place = count++;
      for (; place > 0 && found[place - 1].index > player.index; place--) found[place] = found[place - 1];
      found[place] = player;
    }
    return count;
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

  /** An insertion sort, which makes no garbage, while players have barely changed order; else the built-in one. */
  #sort(): void {
    if (!this.#listed) this.#list();
    const byX = this.#byX;
    let shiftsLeft = SHIFTS_PER_PLAYER * byX.length;
    for (let next = 1; next < byX.length && shiftsLeft >= 0; next++) {
      const player = byX[next];
      let at = next;
      for (; at > 0 && byX[at - 1].x > player.x; at--) byX[at] = byX[at - 1];
      byX[at] = player;
      shiftsLeft -= next - at;
    }
    if (shiftsLeft < 0) byX.sort((a, b) => a.x - b.x);
    this.#sorted = true;
  }
}
