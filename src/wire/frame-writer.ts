import { ByteWriter } from './bytes.js';
import {
  Change,
  DESPAWN_REASONS,
  type FieldKind,
  type Layout,
  NIBBLE_BIAS,
  Notice,
  PACKED_EVENTS,
  PACKED_IN_VERSION_1,
  type Scale,
} from './frame.js';

/** Each event's index into `PACKED_EVENTS`, for version 1 and then for later ones. Of two layouts, the later is used. */
const PACKED_INDEXES = [PACKED_EVENTS.slice(0, PACKED_IN_VERSION_1), PACKED_EVENTS].map(
  (layouts) => new Map<string, number>(layouts.map(({ event }, index) => [event, index])),
);
const PACKED_FIELDS = PACKED_EVENTS.map(
  ({ optional, fields }) => new Set([...optional, ...fields].map(({ name }) => name)),
);

/** The most bytes of a frame in one message. Even as Base64, and with its header, that is under `MAX_MESSAGE_BYTES`. */
export const MAX_PART_BYTES = 48_000;

/** Splits a frame of more than `MAX_PART_BYTES` bytes into the messages that carry it. */
export function partsOf(frame: Uint8Array): Uint8Array[] {
  const count = Math.ceil(frame.length / MAX_PART_BYTES);
  return Array.from({ length: count }, (_, index) => {
    const part = new ByteWriter().uint(0).byte(Notice.part).uint(index).uint(count);
    part.copy(frame, index * MAX_PART_BYTES, Math.min(frame.length, (index + 1) * MAX_PART_BYTES));
    return part.bytes.subarray(0, part.length);
  });
}

/** Writes any event, as JSON. */
export function writeEvent(out: ByteWriter, event: string, payload: unknown): void {
  const json = JSON.stringify(payload) ?? '';
  out.byte(Notice.event).value(event).value(json);
}

/** Returns the fields of a payload that its packed form has no place for, if there are any. */
function unpackedFields(payload: Record<string, unknown>, packed: ReadonlySet<string>): object | undefined {
  let found: Record<string, unknown> | undefined;
  for (const name in payload) {
    if (!packed.has(name) && payload[name] !== undefined) found = { ...found, [name]: payload[name] };
  }
  return found;
}

/** Writes the notice that adds fields to the next one's payload. Those of the game replace the server's own. */
export function writeExtras(out: ByteWriter, own: object | undefined, added: object | undefined): void {
  if (own || added) out.byte(Notice.extras).value(JSON.stringify({ ...own, ...added }));
}

function writeField(out: ByteWriter, kind: FieldKind, value: never, scale: Scale): void {
  if (kind === 'place') out.int(Math.round(value / scale.unit));
  else if (kind === 'thousandths') out.int(Math.round(value * 1000));
  else if (kind === 'enemy') out.uint(value - scale.firstId);
  else if (kind === 'flag') out.byte(value ? 1 : 0);
  else if (kind === 'reason') out.byte(DESPAWN_REASONS.indexOf(value));
  else if (typeof kind === 'string') out.value(value);
  else if (typeof kind === 'object') writeFields(out, kind, value, scale);
}

function writeFields(out: ByteWriter, { optional, fields }: Layout, values: Record<string, never>, scale: Scale): void {
  const maskAt = out.length;
  if (optional.length > 0) out.byte(0);
  for (let bit = 0; bit < optional.length; bit++) {
    const { name, kind } = optional[bit];
    if (values[name] === undefined) continue;
    out.bytes[maskAt] |= 1 << bit;
    writeField(out, kind, values[name], scale);
  }
  for (const { name, kind } of fields) writeField(out, kind, values[name], scale);
}

/**
 * Writes one of the protocol's events, in packed form if that version of the stream has one. `added` holds any fields
 * of the game's own.
 */
export function writeServerEvent(
  out: ByteWriter,
  version: number,
  event: string,
  payload: object,
  scale: Scale,
  added?: object,
): void {
  const index = PACKED_INDEXES[version === 1 ? 0 : 1].get(event);
  if (index === undefined) {
    writeEvent(out, event, added ? { ...payload, ...added } : payload);
    return;
  }
  writeExtras(out, unpackedFields(payload as Record<string, unknown>, PACKED_FIELDS[index]), added);
  writeFields(out.byte(Notice.packed + index), PACKED_EVENTS[index], payload as Record<string, never>, scale);
}

/**
 * The fields of a row in `MotionBaselines`. The velocity is in units a frame, and `THIRD` is a height or a missile's
 * radius.
 */
const X = 0;
const Y = 1;
const VX = 2;
const VY = 3;
const THIRD = 4;
const FLAGS = 5;
const ROW = 6;

/**
 * The baseline for each body's delta updates, by slot: its state after the last frame, in whole units. All clients that
 * see a body have the same baseline, so its update is encoded only once.
 */
export class MotionBaselines {
  #rows = new Float64Array(0);

  /** Sets a body's baseline. No client may hold the old one. */
  reset(slot: number, x: number, y: number, third: number, flags: number): void {
    if (this.#rows.length <= slot * ROW) {
      const larger = new Float64Array(2 * (slot + 1) * ROW);
      larger.set(this.#rows);
      this.#rows = larger;
    }
    this.#store(slot * ROW, x, y, 0, 0, third, flags);
  }

  /** Writes a body's whole baseline, for a client that has just started to see it. */
  write(out: ByteWriter, slot: number): void {
    for (let field = X; field <= THIRD; field++) out.int(this.#rows[slot * ROW + field]);
    out.uint(this.#rows[slot * ROW + FLAGS]);
  }

  /**
   * Writes a body's update for this frame, and makes its new state the baseline. A body that has only kept its velocity
   * needs no update.
   */
  advance(out: ByteWriter, slot: number, x: number, y: number, third: number, flags: number, jumped: boolean): void {
    const rows = this.#rows;
    const at = slot * ROW;
    const vx = jumped ? 0 : x - rows[at + X];
    const vy = jumped ? 0 : y - rows[at + Y];
    const ax = vx - rows[at + VX];
    const ay = vy - rows[at + VY];
    let changes = 0;
    if (jumped) changes = Change.jump;
    else if (ax !== 0 || ay !== 0) changes = Change.velocity;
    if (third !== rows[at + THIRD]) changes |= Change.third;
    if (flags !== rows[at + FLAGS]) changes |= Change.flags;

    if (changes === Change.velocity && Math.abs(ax) < NIBBLE_BIAS && Math.abs(ay) < NIBBLE_BIAS) {
      out.byte(((ax + NIBBLE_BIAS) << 4) | (ay + NIBBLE_BIAS));
    } else if (changes !== 0) {
      out.byte(changes);
      if (changes & Change.velocity) out.int(ax).int(ay);
      if (changes & Change.jump) out.int(x).int(y);
      if (changes & Change.third) out.int(third);
      if (changes & Change.flags) out.uint(flags);
    }
    this.#store(at, x, y, vx, vy, third, flags);
  }

  #store(at: number, x: number, y: number, vx: number, vy: number, third: number, flags: number): void {
    const rows = this.#rows;
    rows[at + X] = x;
    rows[at + Y] = y;
    rows[at + VX] = vx;
    rows[at + VY] = vy;
    rows[at + THIRD] = third;
    rows[at + FLAGS] = flags;
  }
}
