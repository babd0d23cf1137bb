/** Slots in order of arrival, side by side in memory: every frame walks each member's lists twice. */
export class SlotList {
  /** Only the first `length` count. */
  slots = new Int32Array(16);
  length = 0;

  push(slot: number): void {
    if (this.length === this.slots.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.slots);
      this.slots = larger;
    }
    this.slots[this.length++] = slot;
  }
}
