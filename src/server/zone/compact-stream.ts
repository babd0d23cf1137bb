import type { Socket } from 'socket.io';
import type { PackTables, Player } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { StreamRequest } from '../../wire/events.js';
import { FIRST_VERSION_WITH_PARTS, Notice, type Scale, STREAM_VERSION, type ZoneInfo } from '../../wire/frame.js';
import { MAX_PART, partsOf } from '../../wire/frame-writer.js';
import { FrameSender } from './frame-sender.js';
import type { SlotList } from './slot-list.js';

/** Places are sent to a sixteenth of the smallest radius or better, but never finer than this. */
const FINEST_UNIT = 2 ** -10;
/** Bytes: the kind, and four numbers of the longest sort. */
const MAX_UPDATE = 33;

/** The unit is a power of two, so that every client multiplies exactly. */
export function scaleOf({ types, player, firstId }: PackTables): Scale {
  const radii = [player, ...types].map(({ radius }) => radius).filter((radius) => radius > 0);
  const smallest = radii.length > 0 ? Math.min(...radii) : 1;
  return { unit: Math.max(FINEST_UNIT, 2 ** Math.floor(Math.log2(smallest / 16))), firstId };
}

/** Adds one list's masks and updates to the frame. */
function pickUpdates(
  frame: ByteWriter,
  { slots, length: count }: SlotList,
  updates: Uint8Array,
  updateAt: Int32Array,
): void {
  frame.reserve(count * (MAX_UPDATE + 1));
  const { bytes } = frame;
  let { length } = frame;
  for (let first = 0; first < count; first += 8) {
    const maskAt = length++;
    let mask = 0;
    for (let bit = 0, bits = Math.min(8, count - first); bit < bits; bit++) {
      const start = updateAt[slots[first + bit]];
      const size = updateAt[slots[first + bit] + 1] - start;
      // Most updates are one byte or none, at random. Copying one anyway is quicker than asking.
      bytes[length] = updates[start];
      for (let at = 1; at < size; at++) bytes[length + at] = updates[start + at];
      length += size;
      mask |= +(size > 0) << bit;
    }
    bytes[maskAt] = mask;
  }
  frame.length = length;
}

/** One client's frames. Each builds on the last, so after any is dropped the stream must start again. */
export class CompactStream {
  /** While true, notices and frames are dropped. */
  paused = true;
  readonly version: number;
  readonly #sender: FrameSender;
  readonly #notices = new ByteWriter();
  /** Where its frame lies in the batch, from `compose` to `send`. */
  #start = 0;
  #end = 0;

  static requested(socket: Socket, request: StreamRequest | undefined): CompactStream | undefined {
    const compact = request?.compact;
    const newest = typeof compact === 'string' || typeof compact === 'number' ? Math.floor(Number(compact)) : 0;
    if (!(request && newest >= 1)) return undefined;
    return new CompactStream(Math.min(newest, STREAM_VERSION), new FrameSender(socket, request));
  }

  private constructor(version: number, sender: FrameSender) {
    this.version = version;
    this.#sender = sender;
  }

  /** True if it is paused, and its client has taken all that waited. */
  get caughtUp(): boolean {
    return this.paused && this.#sender.clear;
  }

  /** True if notices await the next frame, which an event sent now would overtake. */
  get waiting(): boolean {
    return this.#notices.length > 0;
  }

  /** Empties the client's lists. The caller then enters all that it sees. */
  start(pack: PackTables, scale: Scale, { id, speed, radius, attackRange }: Player): void {
    const zone: ZoneInfo = {
      version: this.version,
      name: pack.name,
      ...scale,
      bounds: pack.bounds,
      viewDistance: pack.viewDistance,
      types: pack.types.map((type) => ({ id: type.id, name: type.name, level: type.level, radius: type.radius })),
      self: { id, speed, radius, attackRange },
    };
    this.paused = false;
    this.#notices.byte(Notice.start).value(JSON.stringify(zone));
  }

  add(notice: ByteWriter): void {
    if (!this.paused) this.#notices.append(notice);
  }

  /**
   * Adds its frame to a batch of everybody's. `updates` holds each body's, already encoded, from `updateAt` its slot:
   * this only picks those that are seen.
   */
  compose(
    batch: ByteWriter,
    timeMs: number,
    visible: readonly SlotList[],
    updates: Uint8Array,
    updateAt: Int32Array,
  ): void {
    if (this.paused) return;
    this.#begin(batch, timeMs).byte(Notice.end);
    for (const list of visible) if (list.length > 0) pickUpdates(batch, list, updates, updateAt);
    this.#end = batch.length;
  }

  /** Takes a copy of the batch that nothing will change. */
  send(batch: Buffer): void {
    if (!this.paused) this.#write(batch.subarray(this.#start, this.#end));
    this.#sender.endFrame(this.paused);
    this.paused ||= this.#sender.stalled;
  }

  /** Sends what waits, empties the client's lists, and lets go of its socket. */
  stop(timeMs: number): void {
    const last = this.#begin(new ByteWriter(), timeMs).byte(Notice.stop).byte(Notice.end);
    this.#write(Buffer.from(last.bytes.subarray(0, last.length)));
    this.close();
  }

  /** Lets go of the socket, and sends nothing more. */
  close(): void {
    this.paused = true;
    this.#sender.close();
  }

  #write(frame: Buffer): void {
    if (frame.length <= MAX_PART || this.version < FIRST_VERSION_WITH_PARTS) this.#sender.write(frame);
    else for (const part of partsOf(frame)) this.#sender.write(Buffer.from(part));
  }

  #begin(batch: ByteWriter, timeMs: number): ByteWriter {
    this.#start = batch.length;
    batch.uint(timeMs).append(this.#notices);
    this.#notices.reset();
    return batch;
  }
}
