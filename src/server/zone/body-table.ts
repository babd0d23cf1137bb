import type { ByteWriter } from '../../wire/bytes.js';
import { MotionBaselines } from '../../wire/frame-writer.js';

const FIRST_CAPACITY = 64;

/**
 * The fields that every frame reads from every body, in flat arrays indexed by slot. A frame can then scan thousands of
 * bodies in memory order, without touching the `Body` objects of those that have not changed.
 */
export class BodyTable {
  /** One more than the highest slot that has ever been used. */
  count = 0;
  /** 0 for a slot with no body. */
  used = new Uint8Array(FIRST_CAPACITY);
  /** The enemy's id, or -1 if the slot holds another kind of body or none. */
  enemyId = new Float64Array(FIRST_CAPACITY).fill(-1);
  x = new Float64Array(FIRST_CAPACITY);
  y = new Float64Array(FIRST_CAPACITY);
  /** The height, or a missile's radius. */
  z = new Float64Array(FIRST_CAPACITY);
  /** The health that was last sent to its watchers. */
  health = new Float64Array(FIRST_CAPACITY);
  maxHealth = new Float64Array(FIRST_CAPACITY);
  /** Bits of `EnemyFlag`. */
  flags = new Uint32Array(FIRST_CAPACITY);
  /** 1 if it has jumped since the last frame. */
  jumped = new Uint8Array(FIRST_CAPACITY);
  /** How many compact clients, and how many JSON clients, see the body. */
  compactWatchers = new Int32Array(FIRST_CAPACITY);
  jsonWatchers = new Int32Array(FIRST_CAPACITY);
  /** The stamp of the last scan that visited the body. See `InterestManager.newStamp`. */
  stamp = new Int32Array(FIRST_CAPACITY);
  /** The offset of the body's update in this frame's buffer. The update ends at the next slot's offset. */
  updateAt = new Int32Array(FIRST_CAPACITY + 1);
  readonly baselines = new MotionBaselines();
  readonly #free: number[] = [];
  readonly #released: number[] = [];

  claim(enemyId: number): number {
    if (this.#free.length === 0 && this.count === this.used.length) this.#grow();
    const slot = this.#free.pop() ?? this.count++;
    this.used[slot] = 1;
    this.enemyId[slot] = enemyId;
    this.flags[slot] = 0;
    this.jumped[slot] = 0;
    return slot;
  }

  /** Frees a slot whose body has no watchers. It cannot be claimed again until `recycle`. */
  release(slot: number): void {
    this.used[slot] = 0;
    this.enemyId[slot] = -1;
    this.#released.push(slot);
  }

  /** Lets released slots be claimed again. No client's list may still hold one of them. */
  recycle(): void {
    while (this.#released.length > 0) this.#free.push(this.#released.pop() as number);
  }

  /** Sets the baseline for a body's updates to its current state. No client may hold the old baseline. */
  resetBaseline(slot: number, unit: number): void {
    const { x, y, z, flags } = this;
    this.baselines.reset(
      slot,
      Math.round(x[slot] / unit),
      Math.round(y[slot] / unit),
      Math.round(z[slot] / unit),
      flags[slot],
    );
    this.jumped[slot] = 0;
  }

  /** Encodes the update of each body that a compact client sees. Call once a frame. */
  writeUpdates(out: ByteWriter, unit: number): void {
    const { count, x, y, z, flags, jumped, compactWatchers, updateAt, baselines } = this;
    for (let slot = 0; slot < count; slot++) {
      updateAt[slot] = out.length;
      if (compactWatchers[slot] === 0) continue;
      const third = Math.round(z[slot] / unit);
      baselines.advance(
        out,
        slot,
        Math.round(x[slot] / unit),
        Math.round(y[slot] / unit),
        third,
        flags[slot],
        jumped[slot] === 1,
      );
      jumped[slot] = 0;
    }
    updateAt[count] = out.length;
    // `pickUpdates` reads one byte even from an empty update.
    out.reserve(1);
  }

  #grow(): void {
    for (const [name, column] of Object.entries(this)) {
      if (!ArrayBuffer.isView(column)) continue;
      const larger = new (column.constructor as Int32ArrayConstructor)(2 * (column as Int32Array).length);
      larger.set(column as Int32Array);
      Object.assign(this, { [name]: larger });
    }
  }
}
