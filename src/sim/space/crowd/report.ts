import { append, createList } from '../../state/list.js';
import type { Slots } from '../../state/slots.js';
import { GHOST, LEASHED, LIVE, MODE_MASK, WALK } from './flags.js';
import type { CrowdMemory } from './memory.js';
import { LEASH, LISTS_JOSTLED, MAX_X, MAX_Y, MIN_X, MIN_Y, PADDING } from './tuning.js';

/** The few bodies that the rules must look at after a move. The lists are in any order, and last until the next. */
export class MoveReport {
  /** `LEASHED` rows that ended beyond the leash from their target, or have none. */
  readonly far = createList();
  /** Rows nearer than `watch` to their targets. */
  readonly inRange = createList();
  /** `WALK` rows within `stopAt` of their goal, and `GHOST` rows outside the bounds. */
  readonly arrived = createList();
  /** Rows with no target that were in contact with another body. */
  readonly jostled = createList();
  /** Rows whose bodies reach farther than the padding from where the grid has them. */
  readonly oversized = createList();
  /** The farthest that any of those reaches. */
  longestReach = 0.5;

  clear(): void {
    this.far.count = this.inRange.count = this.arrived.count = this.jostled.count = 0;
  }

  /** Puts a slot on each list that it belongs on. A target counts as being where it stood before the move. */
  judge(memory: CrowdMemory, slot: number, moved: boolean): void {
    const { prevX, prevY, orders } = memory;
    const flags = memory.flags[slot];
    if (!(flags & LIVE)) return;
    const x = memory.x[slot];
    const y = memory.y[slot];
    const row = memory.row[slot];
    const target = memory.target[slot];
    const leash = orders[LEASH];
    let far = leash < Number.POSITIVE_INFINITY;
    if (target >= 0) {
      const squared = (prevX[target] - x) * (prevX[target] - x) + (prevY[target] - y) * (prevY[target] - y);
      if (squared < memory.watch[slot] * memory.watch[slot]) append(this.inRange, row);
      far = squared > leash * leash;
    } else if (moved && memory.sizes[LISTS_JOSTLED] && memory.sums[4 * slot + 3] > 0) append(this.jostled, row);
    if (far && flags & LEASHED) append(this.far, row);
    if ((flags & MODE_MASK) === WALK) {
      const dx = memory.aimX[slot] - x;
      const dy = memory.aimY[slot] - y;
      if (Math.sqrt(dx * dx + dy * dy) <= memory.stopAt[slot]) append(this.arrived, row);
    } else if (flags & GHOST && (x < orders[MIN_X] || x > orders[MAX_X] || y < orders[MIN_Y] || y > orders[MAX_Y])) {
      append(this.arrived, row);
    }
    if (moved) this.noteShift(memory, slot);
  }

  /** Lists a body that has moved beyond the padding. A terrain that takes one farther than the kernel did calls it again. */
  noteShift(memory: Slots, slot: number): void {
    const { x, y, prevX, prevY, radius, row, orders } = memory as CrowdMemory;
    const reach = radius[slot] + Math.max(Math.abs(x[slot] - prevX[slot]), Math.abs(y[slot] - prevY[slot]));
    if (reach > orders[PADDING]) this.addOversized(row[slot], reach);
  }

  addOversized(row: number, reach: number): void {
    if (this.oversized.count === 0 || reach > this.longestReach) this.longestReach = reach;
    append(this.oversized, row);
  }
}
