// Calling `steer` for each enemy that has one.

import { checkCoordinate, optional } from '../../api/checks.js';
import { noteFailure } from '../../bodies/callback.js';
import { dataOf, playerAt, zOf } from '../../bodies/combatant.js';
import { enterLink, groundOf, routeStartOf, wishedSpot } from '../../bodies/footing.js';
import { speedOf } from '../../bodies/stats.js';
import { speedFactorOf } from '../../bodies/statuses.js';
import { cached, type WorldState } from '../../bodies/world-state.js';
import type { Behavior, SteeredEnemy, SteeringContext } from '../../pack/behavior.js';
import { length } from '../../space/angles.js';
import { DRIFT, MODE_MASK, PACED, STEERED } from '../../space/crowd/flags.js';
import { viewEnemy } from '../enemy-view.js';

import { checkMemories, current, draw, memoryOf, type Run, request } from './run.js';

/**
 * Rows are in id order and slots are not, so each enemy's slot is a cache miss. A first pass therefore packs what
 * `steer` needs of a slot into one record of four numbers: x, y, speed, and then its target and flags as two halves.
 * The velocity takes the place of x and y until a last pass copies it back.
 */
const recordsOf = cached(() => ({ numbers: new Float64Array(0), halves: new Int32Array(0) }));
/** This many records are fetched in one tight loop, where the cache misses overlap. */
const BATCH = 128;

const VIEWED =
  'id type z hp maxHp damage radius xp state target engagedBy goal home key phase targetEnemy statuses affixes faction owner stance order lane laneLeft'.split(
    ' ',
  );

/** The fields that most behaviours read are plain values. The rest are worked out only if they are asked for. */
const SELF_GETTERS: PropertyDescriptorMap = {
  ...Object.fromEntries(VIEWED.map((name) => [name, getter((state, row) => readField(state, row, name))])),
  data: getter(dataOf),
  memory: { enumerable: true, get: () => memoryOf(current('self').row) },
};

function getter(read: (state: WorldState, row: number) => unknown): PropertyDescriptor {
  return { enumerable: true, get: () => read(current('self').state, current('self').row) };
}

function readField(state: WorldState, row: number, name: string): unknown {
  if (name === 'id') return state.rows.id[row];
  if (name === 'hp' || name === 'maxHp' || name === 'radius') return state.crowd.slots[name][state.rows.slot[row]];
  return viewEnemy(state, row)[name as 'z'];
}

function move(vx: number, vy: number): void {
  const run = current('move');
  const { velocity } = run;
  run.moved = true;
  velocity[0] = checkCoordinate(vx, 'move: vx');
  velocity[1] = checkCoordinate(vy, 'move: vy');
}

function walkTo(x: number, y: number, z?: number): boolean {
  const { state, row } = current('walkTo');
  const here = routeStartOf(state, row);
  const goal = wishedSpot(
    state,
    {
      x: checkCoordinate(x, 'walkTo: x'),
      y: checkCoordinate(y, 'walkTo: y'),
      z: optional(z, 'walkTo: z', checkCoordinate),
    },
    zOf(state, row),
  );
  const corner = { ...goal };
  const way = groundOf(state, row).findWay(here, goal, corner, true);
  if (way === 'corner') enterLink(state, row, corner, speedOf(state, row) * speedFactorOf(state, row));
  const next = way === 'corner' ? corner : goal;
  const distance = length(next.x - here.x, next.y - here.y);
  const scale = way === 'none' ? 0 : Math.min(speedOf(state, row) / distance, 1 / state.dt);
  move((next.x - here.x) * scale || 0, (next.y - here.y) * scale || 0);
  return way !== 'none';
}

function use(skill: string): void {
  request(current('use').state, current('use').row, skill);
}

const argumentsOf = cached(() => ({
  self: Object.defineProperties({ x: 0.5, y: 0.5, speed: 0.5 }, SELF_GETTERS),
  context: { dt: 0.5, target: undefined as SteeringContext['target'], random: draw, move, walkTo, use },
  batch: new Int32Array(BATCH),
}));

function pack({ crowd }: WorldState, numbers: Float64Array, halves: Int32Array): void {
  const { x, y, speed, target, flags } = crowd.memory;
  for (let slot = 0, end = crowd.counters.count; slot < end; slot++) {
    numbers[4 * slot] = x[slot];
    numbers[4 * slot + 1] = y[slot];
    numbers[4 * slot + 2] = speed[slot];
    halves[8 * slot + 6] = target[slot];
    halves[8 * slot + 7] = flags[slot];
  }
}

/** A record whose flags are -1 holds a velocity. */
function unpack({ crowd }: WorldState, numbers: Float64Array, halves: Int32Array): void {
  const { aimX, aimY } = crowd.memory;
  for (let slot = 0, end = crowd.counters.count; slot < end; slot++) {
    if (halves[8 * slot + 7] !== -1) continue;
    aimX[slot] = numbers[4 * slot];
    aimY[slot] = numbers[4 * slot + 1];
  }
}

export function steerEach(state: WorldState, run: Run): void {
  const records = recordsOf(state);
  const { rows } = state;
  const { batch, context } = argumentsOf(state);
  if (records.numbers.length < 4 * state.crowd.counters.count) {
    records.numbers = new Float64Array(4 * state.crowd.slots.x.length);
    records.halves = new Int32Array(records.numbers.buffer);
  }
  const { numbers, halves } = records;
  const { memory, slot, count: end } = rows;
  const steered = STEERED;
  pack(state, numbers, halves);
  context.dt = state.dt;
  for (let row = 0; row < end; ) {
    let count = 0;
    for (; row < end && count < BATCH; row++) {
      batch[count] = row;
      if (memory[row] !== undefined) count += -(halves[8 * slot[row] + 7] & steered) >>> 31;
    }
    steerBatch(state, run, count, numbers, halves);
  }
  unpack(state, numbers, halves);
}

function steerBatch(state: WorldState, run: Run, count: number, numbers: Float64Array, halves: Int32Array): void {
  const { self, context, batch } = argumentsOf(state);
  const { slot: slotOf, type } = state.rows;
  const { velocity, touched } = run;
  let targetSlot = -1;
  let target: SteeringContext['target'];
  for (let at = 0; at < count; at++) {
    const row = batch[at];
    const slot = slotOf[row];
    const flags = halves[8 * slot + 7];
    const behavior = state.types[type[row]].steering as Behavior;
    if (!behavior.steer) continue;
    if (halves[8 * slot + 6] !== targetSlot) {
      targetSlot = halves[8 * slot + 6];
      target = targetSlot < 0 ? undefined : describeTarget(state, targetSlot);
    }
    const plain = (flags & (PACED | MODE_MASK)) === DRIFT;
    run.row = row;
    self.x = numbers[4 * slot];
    self.y = numbers[4 * slot + 1];
    self.speed = plain ? numbers[4 * slot + 2] : speedOf(state, row);
    context.target = target;
    velocity[0] = velocity[1] = 0;
    run.moved = false;
    try {
      behavior.steer(self as SteeredEnemy, context);
    } catch (error) {
      noteFailure(state, error);
    }
    if (touched.length > 0) checkMemories(state, touched);
    if (behavior.base) run.based.push(row, run.moved ? velocity[0] : Number.NaN, velocity[1]);
    if (behavior.base || (flags & MODE_MASK) !== DRIFT) continue;
    const pace = plain ? 1 : speedFactorOf(state, row);
    numbers[4 * slot] = velocity[0] * pace;
    numbers[4 * slot + 1] = velocity[1] * pace;
    halves[8 * slot + 7] = -1;
  }
}

/** Enemies with one target share this object, so it is frozen. */
function describeTarget(state: WorldState, slot: number): SteeringContext['target'] {
  const { x, y, row } = state.crowd.slots;
  const player = playerAt(state, row[slot]);
  const place = { x: x[slot], y: y[slot] };
  return Object.freeze(player ? { id: player.id, ...place } : { id: state.rows.id[row[slot]], ...place, enemy: true });
}
