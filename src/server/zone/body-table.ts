import type { ByteWriter } from '../../wire/bytes.js';
import { MotionBaselines } from '../../wire/frame-writer.js';

const FIRST_CAPACITY = 64;

/**
 * What every frame reads of every body, in flat arrays under each body's slot. Ten thousand bodies are then walked in
 * a few cache lines each, and the objects of those that have no news are never touched.
 */
export class BodyTable {
  /** Slots in use, or free, lie below this. */
  count = 0;
  /** 0 for a slot with no body. */
  used = new Uint8Array(FIRST_CAPACITY);
  /** -1 for any other body, or none. */
  enemyId = new Float64Array(FIRST_CAPACITY).fill(-1);
  x = new Float64Array(FIRST_CAPACITY);
  y = new Float64Array(FIRST_CAPACITY);
  /** For a shot or a shockwave, the radius. */
  z = new Float64Array(FIRST_CAPACITY);
  /** As its watchers were last told. */
  health = new Float64Array(FIRST_CAPACITY);
  maxHealth = new Float64Array(FIRST_CAPACITY);
  /** Bits of `EnemyFlag`. */
  flags = new Uint16Array(FIRST_CAPACITY);
  /** 1 if it has jumped since the last frame. */
  jumped = new Uint8Array(FIRST_CAPACITY);
  /** How many clients of each kind see it. */
  compactWatchers = new Int32Array(FIRST_CAPACITY);
  jsonWatchers = new Int32Array(FIRST_CAPACITY);
  /** The last look, or reading of the world, that came across it. */
  stamp = new Int32Array(FIRST_CAPACITY);
  /** Where its update starts among this frame's. It ends where the next slot's starts. */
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

  /** Nobody may still watch it. */
  release(slot: number): void {
    this.used[slot] = 0;
    this.enemyId[slot] = -1;
    this.#released.push(slot);
  }

  /** Lets released slots be claimed again. No member's list may still hold one. */
  recycle(): void {
    while (this.#released.length > 0) this.#free.push(this.#released.pop() as number);
  }

  /** Starts a body's coded motion afresh. No client may hold it. */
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
    // A frame reads one byte even of an empty update.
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
