import type { Socket } from 'socket.io';
import type { Player, PlayerId } from '../../index.js';
import type { ByteWriter } from '../../wire/bytes.js';
import { List, Notice } from '../../wire/frame.js';
import type { BodyTable } from './body-table.js';
import type { CompactStream } from './compact-stream.js';
import type { SlotList } from './slot-list.js';

/** A player who has joined the zone with a socket. */
export interface ZoneClient {
  /**
   * `undefined` after a disconnection, during the grace period. The player is still visible and still has a view, but
   * is sent nothing.
   */
  socket: Socket | undefined;
  readonly body: Body;
  /**
   * The slots of the bodies in view, in the same lists and order as the client keeps them. They include the player's
   * own body, and removed bodies until the view is next updated.
   */
  readonly visible: readonly SlotList[];
  /** `undefined` for a client that takes JSON events. */
  readonly stream: CompactStream | undefined;
  /** True if the client asked for `inventory:changes`. */
  readonly inventoryChanges: boolean;
  /** What it last knew of its own player's speed and skills. */
  stats: Pick<Player, 'speed' | 'speedFactor' | 'skills'>;
}

/**
 * An enemy, player or missile, as the zone last read it from the world. Its position and health are stored in a
 * `BodyTable`.
 */
export class Body {
  readonly slot: number;
  /** An index into `pack.types`. A missile has its owner's type. */
  type = 0;
  typeId = '';
  /** For a missile: its list in version 1 of the stream, which has only the shots and shockwaves of enemies. */
  listInVersion1: number | undefined;
  /** False once an enemy or a player may have something that a new watcher must be told of, such as a status. */
  plain = true;
  name = '';
  level = 0;
  readonly watchers: ZoneClient[] = [];
  /**
   * These three are for JSON clients: whether the body has moved since it was last reported, whether that report said
   * `isMoving`, and the earliest time of the next report.
   */
  moved = false;
  reportedMoving = false;
  nextReportAt = 0;
  readonly #table: BodyTable;

  constructor(
    table: BodyTable,
    readonly list: List,
    readonly id: PlayerId,
  ) {
    this.#table = table;
    this.slot = table.claim(list === List.enemies ? (id as number) : -1);
  }

  get x(): number {
    return this.#table.x[this.slot];
  }

  get y(): number {
    return this.#table.y[this.slot];
  }

  get z(): number {
    return this.#table.z[this.slot];
  }

  get health(): number {
    return this.#table.health[this.slot];
  }

  get maxHealth(): number {
    return this.#table.maxHealth[this.slot];
  }

  setHealth(health: number, maxHealth: number): void {
    this.#table.health[this.slot] = health;
    this.#table.maxHealth[this.slot] = maxHealth;
  }

  moveTo(x: number, y: number, z: number): void {
    if (x === this.x && y === this.y && z === this.z) return;
    this.#table.x[this.slot] = x;
    this.#table.y[this.slot] = y;
    this.#table.z[this.slot] = z;
    this.moved = true;
  }

  /** Marks the body's move in the next frame as a teleport, which clients do not interpolate. */
  markJump(): void {
    this.#table.jumped[this.slot] = 1;
  }

  /** The list in which a client keeps it, or `undefined` if it cannot see it. A JSON client has no `version`. */
  listFor(version: number | undefined): number | undefined {
    return this.list === List.missiles && version === 1 ? this.listInVersion1 : this.list;
  }

  /** Writes the notice that adds it to a client's list. */
  writeEnter(out: ByteWriter, version: number, firstId: number): void {
    out.byte(Notice.enter + (this.listFor(version) as number));
    if (this.list === List.enemies) out.uint((this.id as number) - firstId);
    else out.value(this.id);
    this.#table.baselines.write(out, this.slot);
    if (this.list === List.players) out.value(this.name);
    else out.uint(this.type);
    if (this.list !== List.missiles) out.value(this.health).value(this.maxHealth);
  }

  /** Writes the notice that takes a missile off a client's list. Enemies and players leave by their events instead. */
  writeLeave(out: ByteWriter, version: number): void {
    out.byte(Notice.leave + (this.listFor(version) as number)).value(this.id);
  }
}
