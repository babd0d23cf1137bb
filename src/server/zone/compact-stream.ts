import type { Socket } from 'socket.io';
import type { PackTables, Player } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { StreamRequest } from '../../wire/events.js';
import {
  FIRST_VERSION_WITH_PARTS,
  listCount,
  Notice,
  type Scale,
  STREAM_VERSION,
  type ZoneInfo,
} from '../../wire/frame.js';
import { MAX_PART_BYTES, partsOf } from '../../wire/frame-writer.js';
import { FrameSender } from './frame-sender.js';
import { NO_ENTRY, type NoticeLog } from './notice-log.js';
import type { SlotList } from './slot-list.js';

/** Positions are rounded to a sixteenth of the smallest radius or less, but never to a smaller unit than this. */
const FINEST_UNIT = 2 ** -10;
/** The most bytes in one update: its first byte, and four numbers of eight bytes each. */
const MAX_UPDATE_BYTES = 33;

/**
 * Chooses how a pack's positions and ids are encoded. The unit is a power of two, so that multiplying by it is exact in
 * every client.
 */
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
  frame.reserve(count * (MAX_UPDATE_BYTES + 1));
  const { bytes } = frame;
  let { length } = frame;
  for (let first = 0; first < count; first += 8) {
    const maskAt = length++;
    let mask = 0;
    for (let bit = 0, bits = Math.min(8, count - first); bit < bits; bit++) {
      const start = updateAt[slots[first + bit]];
      const size = updateAt[slots[first + bit] + 1] - start;
      // Most updates are one byte or empty, unpredictably. Always copying the first byte is faster than a branch.
      bytes[length] = updates[start];
      for (let at = 1; at < size; at++) bytes[length + at] = updates[start + at];
      length += size;
      mask |= +(size > 0) << bit;
    }
    bytes[maskAt] = mask;
  }
  frame.length = length;
}

/**
 * One client's compact stream. Each frame is a delta from the one before, so the stream must restart after a dropped
 * frame.
 */
export class CompactStream {
  /** While true, notices and frames are dropped. */
  paused = true;
  readonly version: number;
  readonly #sender: FrameSender;
  readonly #log: NoticeLog;
  /** The last entry of its waiting notices in the log, and their length in bytes. */
  #lastNotice = NO_ENTRY;
  #noticeBytes = 0;
  /** The range of this client's frame in the batch. `compose` sets it, and `send` reads it. */
  #start = 0;
  #end = 0;

  static requested(socket: Socket, request: StreamRequest | undefined, log: NoticeLog): CompactStream | undefined {
    const compact = request?.compact;
    const newest = typeof compact === 'string' || typeof compact === 'number' ? Math.floor(Number(compact)) : 0;
    if (!(request && newest >= 1)) return undefined;
    return new CompactStream(Math.min(newest, STREAM_VERSION), new FrameSender(socket, request), log);
  }

  private constructor(version: number, sender: FrameSender, log: NoticeLog) {
    this.version = version;
    this.#sender = sender;
    this.#log = log;
  }

  /** True if the stream is paused and the client has since read its backlog. */
  get caughtUp(): boolean {
    return this.paused && this.#sender.clear;
  }

  /** True if notices are waiting for the next frame. An event sent now would overtake them. */
  get waiting(): boolean {
    return this.#noticeBytes > 0;
  }

  /** Starts or restarts the stream, which empties the client's lists. The caller must then add every body in view. */
  start(pack: PackTables, scale: Scale, { id, speed, radius, attackRange }: Player): void {
    const zone: ZoneInfo = {
      version: this.version,
      name: pack.name,
      ...scale,
      bounds: pack.bounds,
      viewDistance: pack.viewDistance,
      types: pack.types.map((type) => ({ id: type.id, name: type.name, level: type.level, radius: type.radius })),
      factions: pack.factions,
      self: { id, speed, radius, attackRange },
    };
    this.paused = false;
    this.add(new ByteWriter().byte(Notice.start).value(JSON.stringify(zone)));
  }

  add(notice: ByteWriter): void {
    if (!this.paused) this.addStored(this.#log.store(notice), notice.length);
  }

  /** Adds a notice that is in the log already, as one for several clients is. */
  addStored(start: number, length: number): void {
    if (this.paused) return;
    this.#lastNotice = this.#log.link(this.#lastNotice, start, length);
    this.#noticeBytes += length;
  }

  /**
   * Appends this client's frame to `batch`, which holds all clients' frames. Every body's update is already encoded in
   * `updates`, at the offset `updateAt[slot]`, so this only copies those of the visible bodies.
   */
  compose(
    batch: ByteWriter,
    timeMs: number,
    visible: readonly SlotList[],
    updates: Uint8Array,
    updateAt: Int32Array,
  ): void {
    // Even a paused stream must give up its notices, since the log is about to be cleared.
    this.#begin(batch, timeMs).byte(Notice.end);
    if (this.paused) return;
    for (let list = 0, lists = listCount(this.version); list < lists; list++) {
      if (visible[list].length > 0) pickUpdates(batch, visible[list], updates, updateAt);
    }
    this.#end = batch.length;
  }

  /** Sends this client's frame. `batch` must not change afterwards. */
  send(batch: Buffer): void {
    if (!this.paused) this.#write(batch.subarray(this.#start, this.#end));
    this.#sender.endFrame(this.paused);
    this.paused ||= this.#sender.stalled;
  }

  /** Sends the waiting notices and a stop notice, which empties the client's lists, and then closes the stream. */
  stop(timeMs: number): void {
    const last = this.#begin(new ByteWriter(), timeMs).byte(Notice.stop).byte(Notice.end);
    this.#write(Buffer.from(last.bytes.subarray(0, last.length)));
    this.close();
  }

  /** Removes the stream's listeners from the socket. Nothing more is sent. */
  close(): void {
    this.paused = true;
    this.#sender.close();
  }

  #write(frame: Buffer): void {
    if (frame.length <= MAX_PART_BYTES || this.version < FIRST_VERSION_WITH_PARTS) this.#sender.write(frame);
    else for (const part of partsOf(frame)) this.#sender.write(Buffer.from(part));
  }

  #begin(batch: ByteWriter, timeMs: number): ByteWriter {
    this.#start = batch.length;
    this.#log.copyTo(batch.uint(timeMs), this.#lastNotice, this.#noticeBytes);
    this.#lastNotice = NO_ENTRY;
    this.#noticeBytes = 0;
    return batch;
  }
}
