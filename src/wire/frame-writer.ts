import type { ByteWriter } from './bytes.js';
import { Change, DESPAWN_REASONS, NIBBLE_BIAS, Notice, PACKED_EVENTS, type Scale } from './frame.js';

const PACKED_INDEX = new Map<string, number>(PACKED_EVENTS.map(({ event }, index) => [event, index]));

/** Any event, as JSON. */
export function writeEvent(out: ByteWriter, event: string, payload: unknown): void {
  const json = JSON.stringify(payload) ?? '';
  out.byte(Notice.event).value(event).value(json);
}

/** One of the server's own events, packed if it is a frequent one. */
export function writeServerEvent(out: ByteWriter, event: string, payload: object, scale: Scale): void {
  const index = PACKED_INDEX.get(event);
  if (index === undefined) {
    writeEvent(out, event, payload);
    return;
  }
  out.byte(Notice.packed + index);
  for (const [name, kind] of PACKED_EVENTS[index].fields) {
    const value = (payload as Record<string, never>)[name];
    if (kind === 'flag') out.byte(value ? 1 : 0);
    else if (kind === 'place') out.int(Math.round(value / scale.unit));
    else if (kind === 'enemy') out.uint(value - scale.firstId);
    else if (kind === 'reason') out.byte(DESPAWN_REASONS.indexOf(value));
    else if (typeof kind === 'string') out.value(value);
  }
}

/**
 * A body as every client that sees it has it after the last frame, in whole units. Since they all agree, its update
 * is encoded once for all of them.
 */
export class CodedMotion {
  #x = 0;
  #y = 0;
  /** Units a frame. A body keeps its velocity unless an update says otherwise. */
  #vx = 0;
  #vy = 0;
  /** The height, or for a shot or a shockwave the radius. */
  #third = 0;
  #flags = 0;

  /** Only for a body that no client has. */
  reset(x: number, y: number, third: number, flags: number): void {
    this.#x = x;
    this.#y = y;
    this.#vx = 0;
    this.#vy = 0;
    this.#third = third;
    this.#flags = flags;
  }

  /** The whole state, for a client that gains the body before the next frame's update. */
  write(out: ByteWriter): void {
    out.int(this.#x).int(this.#y).int(this.#vx).int(this.#vy).int(this.#third).uint(this.#flags);
  }

  /** Moves on by one frame, and writes the update: nothing, if the body did as predicted. */
  advance(out: ByteWriter, x: number, y: number, third: number, flags: number, jumped: boolean): void {
    const ax = x - this.#x - this.#vx;
    const ay = y - this.#y - this.#vy;
    let changes = 0;
    if (jumped) changes = Change.jump;
    else if (ax !== 0 || ay !== 0) changes = Change.velocity;
    if (third !== this.#third) changes |= Change.third;
    if (flags !== this.#flags) changes |= Change.flags;

    if (changes === Change.velocity && Math.abs(ax) < NIBBLE_BIAS && Math.abs(ay) < NIBBLE_BIAS) {
      out.byte(((ax + NIBBLE_BIAS) << 4) | (ay + NIBBLE_BIAS));
    } else if (changes !== 0) {
      out.byte(changes);
      if (changes & Change.velocity) out.int(ax).int(ay);
      if (changes & Change.jump) out.int(x).int(y);
      if (changes & Change.third) out.int(third);
      if (changes & Change.flags) out.uint(flags);
    }
    this.#vx = jumped ? 0 : x - this.#x;
    this.#vy = jumped ? 0 : y - this.#y;
    this.#x = x;
    this.#y = y;
    this.#third = third;
    this.#flags = flags;
  }
}
