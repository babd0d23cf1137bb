import type { Socket } from 'socket.io';
import type { PlayerId } from '../../index.js';
import type { ByteWriter } from '../../wire/bytes.js';
import { List, Notice } from '../../wire/frame.js';
import { CodedMotion } from '../../wire/frame-writer.js';
import type { CompactStream } from './compact-stream.js';

/** A player who has joined with a socket. */
export interface Member {
  readonly socket: Socket;
  readonly body: Body;
  /** By `List`. The order of each is the order in which its client heard of them. Its own body is among them. */
  readonly seen: readonly Set<Body>[];
  /** Missing for a client of JSON events. */
  stream: CompactStream | undefined;
}

/** An enemy, player, shot or shockwave, as the zone last read it from the world. All share one shape, for speed. */
export class Body {
  /** An index into `pack.types`, and that type's id. A shot or a shockwave has its owner's. */
  type = 0;
  typeId = '';
  name = '';
  level = 0;
  /** As its watchers were last told. */
  health = 0;
  maxHealth = 0;
  /** Bits of `EnemyFlag`. */
  flags = 0;
  readonly watchers = new Set<Member>();
  /** The last look, or reading of the world, that came across it. */
  stamp = 0;

  /** For JSON clients: it has moved since its last report; that report said `isMoving`; when the next may go. */
  displaced = false;
  reportedMoving = false;
  nextReportAt = 0;

  /** For compact clients: it has jumped since the last frame, and where its update lies among this frame's. */
  jumped = false;
  updateStart = 0;
  updateEnd = 0;
  readonly #coded = new CodedMotion();

  constructor(
    readonly list: List,
    readonly id: PlayerId,
    public x: number,
    public y: number,
    /** For a shot or a shockwave, the radius. */
    public z: number,
  ) {}

  moveTo(x: number, y: number, z: number): void {
    if (x === this.x && y === this.y && z === this.z) return;
    this.x = x;
    this.y = y;
    this.z = z;
    this.displaced = true;
  }

  /** Starts its coded motion afresh. No client may hold it. */
  rebase(unit: number): void {
    this.#coded.reset(Math.round(this.x / unit), Math.round(this.y / unit), Math.round(this.z / unit), this.flags);
    this.jumped = false;
  }

  writeEntry(out: ByteWriter, firstId: number): void {
    out.byte(Notice.enter + this.list);
    if (this.list === List.enemies) out.uint((this.id as number) - firstId);
    else out.value(this.id);
    this.#coded.write(out);
    if (this.list === List.players) out.value(this.name);
    else out.uint(this.type);
    if (this.list === List.players || this.list === List.enemies) out.value(this.health).value(this.maxHealth);
  }

  /** Call once a frame. */
  writeUpdate(out: ByteWriter, unit: number): void {
    const { x, y, z, flags, jumped } = this;
    this.updateStart = out.length;
    this.#coded.advance(out, Math.round(x / unit), Math.round(y / unit), Math.round(z / unit), flags, jumped);
    this.updateEnd = out.length;
    this.jumped = false;
  }
}
