/**
 * A growable list of slots in a typed array. It is kept compact because every frame walks each client's lists twice.
 */
export class SlotList {
  /** Only the first `length` entries are valid. */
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
