import { ArgumentError } from '../../api/errors.js';
import { noteFailure } from '../../bodies/callback.js';
import { typeOf } from '../../bodies/combatant.js';
import { speedOf } from '../../bodies/stats.js';
import { speedFactorOf } from '../../bodies/statuses.js';
import { cached, type WorldState } from '../../bodies/world-state.js';
import type { Behavior, SteerAllContext, SteeredBodies } from '../../pack/behavior.js';
import { LIMITS } from '../../pack/limits.js';
import { DRIFT, MODE_MASK, PACED, STEERED } from '../../space/crowd/flags.js';
import { append, createList, makeRoom } from '../../state/list.js';
import { type Recipe, Sheet, SheetKind } from '../../state/sheet.js';
import type { Slots } from '../../state/slots.js';
import type { Run } from './run.js';

import { checkMemories, current, draw, memoryOf, request } from './run.js';

const FASTEST = LIMITS.coordinate;
const COPY = { kind: Float64Array };
const ZEROS: Recipe<Slots> = {
  kind: Float64Array,
  fill: (_, into, from, to, shift) => into.fill(0, from + shift, to + shift),
};

function targetPlace(axis: 'x' | 'y'): Recipe<Slots> {
  return {
    kind: Float64Array,
    fill(slots, into, from, to, shift) {
      const { target } = slots;
      const place = axis === 'x' ? slots.x : slots.y;
      for (let slot = from; slot < to; slot++) {
        const foe = target[slot];
        into[slot + shift] = place[foe < 0 ? slot : foe];
      }
    },
  };
}

const BODIES = new SheetKind<Slots>({
  ...{
    id: COPY,
    type: { kind: Uint16Array },
    x: COPY,
    y: COPY,
    radius: COPY,
    hp: COPY,
    maxHp: COPY,
    vx: ZEROS,
    vy: ZEROS,
  },
  targetX: targetPlace('x'),
  targetY: targetPlace('y'),
  hasTarget: {
    kind: Uint16Array,
    fill({ target }, into, from, to, shift) {
      for (let slot = from; slot < to; slot++) into[slot + shift] = ~target[slot] >>> 31;
    },
  },
  speed: {
    kind: Float64Array,
    fill({ speed, flags, row }, into, from, to, shift) {
      const { state } = current('speed');
      const mask = PACED | MODE_MASK;
      const plain = DRIFT;
      for (let slot = from; slot < to; slot++) {
        into[slot + shift] = (flags[slot] & mask) === plain ? speed[slot] : speedOf(state, row[slot]);
      }
    },
  },
  age: {
    kind: Float64Array,
    fill({ bornAt }, into, from, to, shift) {
      const { time } = current('age').state.values;
      for (let slot = from; slot < to; slot++) into[slot + shift] = time - bornAt[slot];
    },
  },
});

const sheetOf = cached((state) => {
  const sheet = new Sheet<SteeredBodies, Slots>(BODIES);
  /** The slot of each enemy in the sheet. It is listed only for a behaviour that asks by index. */
  const members = createList();
  const rowAt = (index: number, call: string): number => {
    const { items, count } = sheet.runs;
    current(call);
    for (let run = members.count > 0 ? count : 0; run < count; run += 2) {
      for (let slot = items[run]; slot < items[run + 1]; slot++) append(members, slot);
    }
    if (Number.isInteger(index) && index >= 0 && index < members.count)
      return state.crowd.slots.row[members.items[index]];
    throw new ArgumentError(`${call}: no enemy has the index ${index}`);
  };
  sheet.columns.memory = (index) => memoryOf(rowAt(index, 'memory'));
  const use = (index: number, skill: string): void => request(state, rowAt(index, 'use'), skill);
  return { sheet, members, marks: createList(), context: { dt: 0.5, random: draw, use } satisfies SteerAllContext };
});

/** Each slot's flags, or 0 where its type has another behaviour. */
function flagsOfOwn(state: WorldState, behavior: Behavior): Int32Array {
  const { flags, type } = state.crowd.memory;
  if (state.types.every(({ steering }) => !steering || steering === behavior)) return flags;
  const masks = Int32Array.from(state.types, ({ steering }) => (steering === behavior ? -1 : 0));
  const { count } = state.crowd.counters;
  const marks = makeRoom(sheetOf(state).marks, count);
  for (let slot = 0; slot < count; slot++) marks[slot] = flags[slot] & masks[type[slot]];
  return marks;
}

export function steerAll(state: WorldState, behavior: Behavior, { touched, based }: Run): void {
  const { sheet, members, context } = sheetOf(state);
  sheet.choose(state.crowd.memory, state.crowd.counters.count, flagsOfOwn(state, behavior), STEERED, STEERED);
  if (sheet.columns.count === 0) return;
  members.count = 0;
  context.dt = state.dt;
  const { vx, vy } = sheet.columns;
  try {
    behavior.steerAll?.(sheet.columns, context);
  } catch (error) {
    noteFailure(state, error);
    vx.fill(0);
    vy.fill(0);
  }
  checkMemories(state, touched);
  const { items, count } = sheet.runs;
  for (let run = 0, done = 0; run < count; done += items[run + 1] - items[run], run += 2) {
    setVelocities(state, vx, vy, items[run], items[run + 1], done - items[run], behavior.base && based);
  }
}

/** Gives the slots from `from` up to `to` the velocities at their own indices plus `shift`. */
function setVelocities(
  state: WorldState,
  vx: Float64Array,
  vy: Float64Array,
  from: number,
  to: number,
  shift: number,
  based: number[] | undefined,
): void {
  const { flags, aimX, aimY, row, id } = state.crowd.memory;
  const mask = PACED | MODE_MASK;
  const plain = DRIFT;
  for (let slot = from; slot < to; slot++) {
    let x = vx[slot + shift] + 0;
    let y = vy[slot + shift] + 0;
    if (!(Math.abs(x) + Math.abs(y) <= FASTEST)) {
      const { name } = typeOf(state, row[slot]).steering as Behavior;
      noteFailure(
        state,
        new ArgumentError(
          `behaviour "${name}": enemy ${id[slot]} needs a finite velocity within ±1e12, not (${x}, ${y})`,
        ),
      );
      x = y = 0;
    }
    if (based) {
      based.push(row[slot], x === 0 && y === 0 ? Number.NaN : x, y);
      continue;
    }
    if ((flags[slot] & mask) !== plain) {
      if ((flags[slot] & MODE_MASK) !== plain) continue;
      x *= speedFactorOf(state, row[slot]);
      y *= speedFactorOf(state, row[slot]);
    }
    aimX[slot] = x;
    aimY[slot] = y;
  }
}
