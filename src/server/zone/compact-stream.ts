import type { Socket } from 'socket.io';
import type { PackTables, Player } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { StreamRequest } from '../../wire/events.js';
import { FRAME_EVENT, Notice, type Scale, STREAM_VERSION, type ZoneInfo } from '../../wire/frame.js';

/** Frames that may wait for a connection before further ones are dropped: two seconds of them. */
const LONGEST_BACKLOG = 20;
/** Places are sent to a sixteenth of the smallest radius or better, but never finer than this. */
const FINEST_UNIT = 2 ** -10;
/** Bytes: the kind, and four numbers of the longest sort. */
const LONGEST_UPDATE = 33;

const frame = new ByteWriter();

/** The unit is a power of two, so that every client multiplies exactly. */
export function scaleOf({ types, player, firstId }: PackTables): Scale {
  const radii = [player, ...types].map(({ radius }) => radius).filter((radius) => radius > 0);
  const smallest = radii.length > 0 ? Math.min(...radii) : 1;
  return { unit: Math.max(FINEST_UNIT, 2 ** Math.floor(Math.log2(smallest / 16))), firstId };
}

/** One client's frames. Each builds on the last, so after any is dropped the stream must start again. */
export class CompactStream {
  /** While true, notices and frames are dropped. */
  paused = true;
  /** Frames that the transport has not taken yet. Engine.IO would keep them without limit. */
  backlog = 0;
  readonly #socket: Socket;
  readonly #bare: boolean;
  readonly #notices = new ByteWriter();
  readonly #drained = (): void => {
    this.backlog = 0;
  };

  static requested(socket: Socket, request: StreamRequest | undefined): CompactStream | undefined {
    const { compact, bareFrames } = request ?? {};
    const version = typeof compact === 'string' || typeof compact === 'number' ? Number(compact) : 0;
    return version >= STREAM_VERSION ? new CompactStream(socket, bareFrames === true) : undefined;
  }

  private constructor(socket: Socket, bare: boolean) {
    this.#socket = socket;
    this.#bare = bare;
  }

  /** True if notices await the next frame, which an event sent now would overtake. */
  get waiting(): boolean {
    return this.#notices.length > 0;
  }

  /** Empties the client's lists. The caller then enters all that it sees. */
  start(pack: PackTables, scale: Scale, { id, speed, radius, attackRange }: Player): void {
    const zone: ZoneInfo = {
      version: STREAM_VERSION,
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

  /** `updates` holds each body's, already encoded, from `updateAt` its slot: this only picks those that are seen. */
  send(timeMs: number, seen: readonly Set<number>[], updates: Uint8Array, updateAt: Int32Array): void {
    if (this.paused) return;
    frame.reset().uint(timeMs).append(this.#notices).byte(Notice.end);
    this.#notices.reset();
    for (const slots of seen) {
      frame.reserve(slots.size * (LONGEST_UPDATE + 1));
      const { bytes } = frame;
      let { length } = frame;
      let index = 0;
      let maskAt = 0;
      for (const slot of slots) {
        const bit = index++ & 7;
        if (bit === 0) {
          maskAt = length++;
          bytes[maskAt] = 0;
        }
        const end = updateAt[slot + 1];
        if (updateAt[slot] < end) bytes[maskAt] |= 1 << bit;
        for (let at = updateAt[slot]; at < end; at++) bytes[length++] = updates[at];
      }
      frame.length = length;
    }
    this.#write();
    this.paused = this.backlog >= LONGEST_BACKLOG;
  }

  /** Sends what waits, and empties the client's lists. */
  stop(timeMs: number): void {
    frame.reset().uint(timeMs).append(this.#notices).byte(Notice.stop).byte(Notice.end);
    this.#notices.reset();
    this.#write();
    this.paused = true;
  }

  #write(): void {
    if (!this.#socket.connected) return;
    const bytes = Buffer.allocUnsafe(frame.length);
    bytes.set(frame.bytes.subarray(0, frame.length));
    if (this.backlog++ === 0) this.#socket.conn.once('drain', this.#drained);
    // A binary event is two messages, and costs more than twice as much.
    if (this.#bare) this.#socket.conn.write(bytes);
    else this.#socket.emit(FRAME_EVENT, bytes);
  }
}
