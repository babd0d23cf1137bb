import { ByteReader, ByteWriter, FrameError } from './bytes.js';
import {
  Change,
  DESPAWN_REASONS,
  type FieldKind,
  type Layout,
  LISTS,
  List,
  listCount,
  NIBBLE_BIAS,
  Notice,
  PACKED_EVENTS,
  type PlayerId,
  STREAM_VERSION,
  type ZoneInfo,
} from './frame.js';
import { MISSILE_KINDS, type MissileKind } from './missiles.js';

/** A body's state after the last frame, in world units. The reader updates it in place. */
export interface StreamBody {
  readonly id: PlayerId;
  x: number;
  y: number;
  /** The velocity, in world units a frame. */
  vx: number;
  vy: number;
  /** The height, or a missile's radius. */
  third: number;
  flags: number;
  /** It jumped in the last frame. */
  jumped: boolean;
}

interface WithHealth {
  health: number;
  maxHealth: number;
}

type WithType = { type: ZoneInfo['types'][number] };

export type FrameNotice =
  | { kind: 'start'; zone: ZoneInfo }
  | { kind: 'stop' }
  | { kind: 'event'; event: string; payload: unknown }
  | ({ kind: 'enemy'; body: StreamBody; extras: object | undefined } & WithType & WithHealth)
  | ({ kind: 'player'; body: StreamBody; name: string } & WithHealth)
  | ({ kind: MissileKind; body: StreamBody } & WithType)
  | { kind: 'leave'; list: number; id: PlayerId };

export interface Frame {
  /** Milliseconds of game time since the zone started. */
  time: number;
  notices: FrameNotice[];
}

/** How the ids in a list are written. */
function idKindOf(list: number): FieldKind {
  if (list === List.enemies) return 'enemy';
  return list === List.players ? 'id' : 'number';
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function checkZone(zone: unknown): ZoneInfo {
  if (!isObject(zone)) throw new FrameError('the start notice holds no object');
  const { version } = zone;
  if (!(typeof version === 'number' && version >= 1 && version <= STREAM_VERSION)) {
    throw new FrameError(
      `this client reads versions 1 to ${STREAM_VERSION} of the stream, and the server sent another`,
    );
  }
  const { unit, firstId, types, self } = zone;
  const scaled = typeof unit === 'number' && unit > 0 && typeof firstId === 'number';
  if (!(scaled && isObject(self) && Array.isArray(types) && types.every(isObject))) {
    throw new FrameError('the start notice lacks the scale, the types or the player');
  }
  return zone as unknown as ZoneInfo;
}

/**
 * Decodes one client's compact stream. Its time and memory are bounded by the size of its input. After a `FrameError`,
 * it accepts only a frame that starts the stream again.
 */
export class FrameReader {
  /** The bodies in each `List`, in order of arrival. */
  readonly lists: Map<PlayerId, StreamBody>[] = LISTS.map(() => new Map());
  #zone: ZoneInfo | undefined;
  /** The parts of a long frame that have come so far. */
  #partial: { bytes: ByteWriter; parts: number } | undefined;

  /** Decodes one message. Returns `undefined` for any part of a long frame but the last. */
  read(message: Uint8Array): Frame | undefined {
    try {
      const whole = message[0] === 0 && message[1] === Notice.part ? this.#gather(message) : message;
      return whole && this.#frame(new ByteReader(whole));
    } catch (error) {
      this.#partial = undefined;
      this.#restart(undefined);
      throw error;
    }
  }

  #gather(message: Uint8Array): Uint8Array | undefined {
    const input = new ByteReader(message.subarray(2));
    const [index, count] = [input.uint(), input.uint()];
    // A first part discards any earlier parts, since a connection may have ended in the middle of a frame.
    if (index === 0) this.#partial = { bytes: new ByteWriter(), parts: 0 };
    const partial = this.#partial;
    if (index !== partial?.parts) throw new FrameError('a part of a frame is missing');
    const piece = input.rest();
    partial.bytes.copy(piece, 0, piece.length);
    if (++partial.parts < count) return undefined;
    this.#partial = undefined;
    return partial.bytes.bytes.subarray(0, partial.bytes.length);
  }

  #frame(input: ByteReader): Frame {
    const frame: Frame = { time: input.uint(), notices: [] };
    for (let code = input.byte(); code !== Notice.end; code = input.byte())
      frame.notices.push(this.#notice(input, code));
    for (const bodies of this.lists) if (bodies.size > 0) this.#updates(input, bodies);
    if (!input.done) throw new FrameError('bytes are left over');
    return frame;
  }

  get #started(): ZoneInfo {
    if (!this.#zone) throw new FrameError('the stream has not started');
    return this.#zone;
  }

  #restart(zone: ZoneInfo | undefined): void {
    this.#zone = zone;
    for (const bodies of this.lists) bodies.clear();
    if (!zone) return;
    this.lists.splice(listCount(zone.version));
    while (this.lists.length < listCount(zone.version)) this.lists.push(new Map());
  }

  #notice(input: ByteReader, first: number): FrameNotice {
    const extras = first === Notice.extras ? input.json() : undefined;
    if (extras !== undefined && !isObject(extras)) throw new FrameError('extra fields are not an object');
    const code = first === Notice.extras ? input.byte() : first;

    if (code === Notice.start) {
      this.#restart(checkZone(input.json()));
      return { kind: 'start', zone: this.#started };
    }
    if (code === Notice.stop) {
      this.#restart(undefined);
      return { kind: 'stop' };
    }
    if (code === Notice.event) return { kind: 'event', event: input.text(), payload: input.json() };
    const isForList = (base: number): boolean => code >= base && code < base + this.lists.length;
    if (isForList(Notice.enter)) return this.#enter(input, code - Notice.enter, extras);
    if (isForList(Notice.leave)) {
      const list = code - Notice.leave;
      return { kind: 'leave', list, id: this.#remove(list, this.#field(input, idKindOf(list)) as PlayerId) };
    }

    const layout = PACKED_EVENTS[code - Notice.packed];
    if (!layout) throw new FrameError(`there is no notice ${code}`);
    const payload = this.#fields(input, layout);
    if (layout.leaves !== undefined) this.#remove(layout.leaves, payload[layout.fields[0].name] as PlayerId);
    return { kind: 'event', event: layout.event, payload: extras ? { ...payload, ...extras } : payload };
  }

  #fields(input: ByteReader, { optional, fields }: Layout): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    let mask = optional.length > 0 ? input.byte() : 0;
    for (const { name, kind } of optional) {
      if (mask & 1) values[name] = this.#field(input, kind);
      mask >>= 1;
    }
    for (const { name, kind } of fields) values[name] = this.#field(input, kind);
    return values;
  }

  #field(input: ByteReader, kind: FieldKind): unknown {
    switch (kind) {
      case 'enemy':
        return this.#started.firstId + input.uint();
      case 'id':
        return input.value();
      case 'number':
        return input.number();
      case 'text':
        return input.text();
      case 'flag':
        return input.byte() !== 0;
      case 'place':
        return input.int() * this.#started.unit;
      case 'thousandths':
        return input.int() / 1000;
      case 'reason':
        return DESPAWN_REASONS[input.byte()] ?? 'removed';
      default:
        return typeof kind === 'object' ? this.#fields(input, kind) : kind;
    }
  }

  #remove(list: number, id: PlayerId): PlayerId {
    if (!this.lists[list].delete(id)) throw new FrameError('a body leaves that never entered');
    return id;
  }

  #enter(input: ByteReader, list: number, extras: object | undefined): FrameNotice {
    const { unit, types } = this.#started;
    const body: StreamBody = {
      id: this.#field(input, idKindOf(list)) as PlayerId,
      x: input.int() * unit,
      y: input.int() * unit,
      vx: input.int() * unit,
      vy: input.int() * unit,
      third: input.int() * unit,
      flags: input.uint(),
      jumped: false,
    };
    if (this.lists[list].has(body.id)) throw new FrameError('a body enters twice');
    this.lists[list].set(body.id, body);

    if (list === List.players) {
      return { kind: 'player', body, name: input.text(), health: input.number(), maxHealth: input.number() };
    }
    const type = types[input.uint()];
    if (!type) throw new FrameError('a body has an unknown type');
    if (list === List.enemies) {
      return { kind: 'enemy', body, type, health: input.number(), maxHealth: input.number(), extras };
    }
    return { kind: MISSILE_KINDS[list - List.missiles], body, type };
  }

  /**
   * Applies one list's updates. The unit is a power of two, so these sums in world units are exactly the server's sums
   * in whole units.
   */
  #updates(input: ByteReader, bodies: Map<PlayerId, StreamBody>): void {
    const { unit } = this.#started;
    let index = 0;
    let mask = 0;
    for (const body of bodies.values()) {
      mask = index++ % 8 === 0 ? input.byte() : mask >> 1;
      const update = mask & 1 ? input.byte() : 0;
      const changes = update < 16 ? update : 0;
      if (update >= 16) {
        body.vx += ((update >> 4) - NIBBLE_BIAS) * unit;
        body.vy += ((update & 15) - NIBBLE_BIAS) * unit;
      } else if (changes & Change.velocity) {
        body.vx += input.int() * unit;
        body.vy += input.int() * unit;
      }
      body.jumped = (changes & Change.jump) !== 0;
      if (body.jumped) {
        body.x = input.int() * unit;
        body.y = input.int() * unit;
        body.vx = 0;
        body.vy = 0;
      }
      if (changes & Change.third) body.third = input.int() * unit;
      if (changes & Change.flags) body.flags = input.uint();
      body.x += body.vx;
      body.y += body.vy;
    }
  }
}
