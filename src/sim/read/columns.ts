import { type EnemyColumns, EnemyFlag, type ShotColumns } from '../api/views.js';
import type { WorldState } from '../bodies/world-state.js';
import { FACES_HEADING, FACES_MOTION, LIVE } from '../space/crowd/flags.js';
import { TIME_EPSILON } from '../state/clock.js';
import { MissileKind } from '../state/missiles.js';
import type { ReadonlySlots } from '../state/slots.js';
import { Copy, type Filler } from './copy.js';

const same =
  (name: string): Filler<object> =>
  (source, into, count) =>
    into.set((source as Record<string, Float64Array>)[name].subarray(0, count));

function facing(axis: 'x' | 'y'): Filler<ReadonlySlots> {
  return ({ x, y, prevX, prevY, target, flags, headingX, headingY }, into, count) => {
    const heading = axis === 'x' ? headingX : headingY;
    for (let slot = 0; slot < count; slot++) {
      const foe = flags[slot] & FACES_MOTION ? -1 : target[slot];
      const dx = foe < 0 ? x[slot] - prevX[slot] : x[foe] - x[slot];
      const dy = foe < 0 ? y[slot] - prevY[slot] : y[foe] - y[slot];
      const distance = flags[slot] & FACES_HEADING ? 0 : Math.sqrt(dx * dx + dy * dy);
      into[slot] = distance > 0 ? (axis === 'x' ? dx : dy) / distance : heading[slot];
    }
  };
}

const flash: Filler<ReadonlySlots> = ({ flashUntil }, into, count, time) => {
  for (let slot = 0; slot < count; slot++)
    into[slot] = flashUntil[slot] > time + TIME_EPSILON ? flashUntil[slot] - time : 0;
};

const flags: Filler<ReadonlySlots> = ({ shown, x, y, prevX, prevY }, into, count) => {
  for (let slot = 0; slot < count; slot++) {
    into[slot] = shown[slot] | (x[slot] !== prevX[slot] || y[slot] !== prevY[slot] ? EnemyFlag.moving : 0);
  }
};

const copied = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, [Float64Array, same(name)] as const]));
const BODY_COLUMNS = {
  ...copied('id', 'x', 'y', 'prevX', 'prevY', 'radius'),
  type: [Uint16Array, same('type')],
} as const;
const MISSILE_COLUMNS = { ...BODY_COLUMNS, ...copied('damage') };
const ENEMY_COLUMNS = {
  ...BODY_COLUMNS,
  ...copied('hp', 'maxHp'),
  faceX: [Float32Array, facing('x')],
  faceY: [Float32Array, facing('y')],
  flash: [Float64Array, flash],
  windup: [Float32Array, same('windup')],
  flags: [Uint32Array, flags],
} as const;

/** The copies that a game draws from. Filling them changes nothing in the world. */
export class ColumnCopies {
  readonly #enemies = new Copy<EnemyColumns, ReadonlySlots>(ENEMY_COLUMNS);
  readonly #missiles = [0, 1].map(() => new Copy<ShotColumns, object>(MISSILE_COLUMNS));

  /** The copies handed out so far need no longer hold. */
  release(): void {
    this.#enemies.release();
    for (const copy of this.#missiles) copy.release();
  }

  enemies(state: WorldState): EnemyColumns {
    const { slots, counters } = state.crowd;
    return this.#enemies.read(state, slots, counters.count, (slot) => (slots.flags[slot] & LIVE) !== 0);
  }

  missiles(state: WorldState, name: Exclude<keyof typeof MissileKind, 'spent'>): ShotColumns {
    const { missiles } = state;
    const kind = MissileKind[name];
    return this.#missiles[kind - 1].read(state, missiles, missiles.count, (at) => missiles.kind[at] === kind);
  }
}
