// Running the behaviours that a game makes with `defineBehavior`.
import { checkCoordinate } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import { runCallback } from '../bodies/callback.js';
import { skillNamed } from '../bodies/casting.js';
import { isPrevented, playerAt, targetOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { isReturning } from '../bodies/enemy.js';
import { speedFactorOf } from '../bodies/statuses.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import type { Behavior, Memory, SteeringContext } from '../pack/behavior.js';
import { isMemoryValue, MEMORY_VALUES } from '../pack/plain-data.js';
import { Prevent } from '../pack/statuses.js';
import { random } from '../state/random.js';
import { viewEnemy } from './enemy-view.js';
import { drift } from './steering.js';

const NO_REQUESTS: readonly string[] = [];

/** The `context` that `steer` is given. One serves a whole world. */
class Steering implements SteeringContext {
  /** The skills that behaviours have asked for in this step, by row. */
  readonly #requests = new Map<number, string[]>();
  readonly #state: WorldState;
  /** The enemy being steered; -1 outside `steer`. */
  #row = -1;
  dt = 0;
  target: SteeringContext['target'];

  constructor(state: WorldState) {
    this.#state = state;
  }

  readonly random = (): number => {
    this.#steered('random');
    return random(this.#state.streams.movement);
  };

  readonly move = (vx: number, vy: number): void => {
    const row = this.#steered('move');
    const pace = speedFactorOf(this.#state, row);
    drift(this.#state, row, checkCoordinate(vx, 'move: vx') * pace, checkCoordinate(vy, 'move: vy') * pace);
  };

  readonly use = (ability: string): void => {
    const row = this.#steered('use');
    if (skillNamed(this.#state, row, ability)?.swing !== false) {
      throw new ArgumentError(`use: type "${typeOf(this.#state, row).id}" has no ability "${ability}"`);
    }
    this.#requests.set(row, [...(this.#requests.get(row) ?? []), ability]);
  };

  /** A context kept for later, as after an `await`, would change the world behind every recorder's back. */
  #steered(call: string): number {
    if (this.#row < 0) throw new ArgumentError(`${call}: it may be called only while steer runs`);
    return this.#row;
  }

  static run(context: Steering, row: number): void {
    const state = context.#state;
    const { steering, data } = typeOf(state, row);
    const behavior = steering as Behavior;
    const memory = state.rows.memory[row] as Memory;
    const foe = playerAt(state, targetOf(state, row));
    context.dt = state.dt;
    context.target = foe && { id: foe.id, x: xOf(state, foe.row), y: yOf(state, foe.row) };
    context.#requests.delete(row);
    context.#row = row;
    try {
      behavior.steer({ ...viewEnemy(state, row), data, memory }, context);
    } finally {
      context.#row = -1;
      checkMemory(behavior, memory);
    }
  }

  static take(context: Steering, row: number): readonly string[] {
    const requests = context.#requests.get(row) ?? NO_REQUESTS;
    context.#requests.delete(row);
    return requests;
  }
}

const steeringOf = cached((state) => new Steering(state));

/** Puts back whatever could not be saved, and then says so. */
function checkMemory({ name, memory: initial }: Behavior, memory: Memory): void {
  let spoiled: string | undefined;
  for (const field in memory) {
    if (isMemoryValue(memory[field])) continue;
    spoiled = `behaviour "${name}": memory.${field} must be ${MEMORY_VALUES}, not ${String(memory[field])}`;
    memory[field] = initial[field] ?? null;
  }
  if (spoiled) throw new ArgumentError(spoiled);
}

/** Asks the type's own behaviour for this step's velocity and skills. */
export function steerByBehavior(state: WorldState, row: number): void {
  if (isPrevented(state, row, Prevent.move) || isReturning(state, row)) return;
  drift(state, row, 0, 0);
  runCallback(state, (context) => Steering.run(context, row), steeringOf(state));
}

/** The skills that its behaviour asked for in this step. */
export function takeRequests(state: WorldState, row: number): readonly string[] {
  return typeOf(state, row).steering ? Steering.take(steeringOf(state), row) : NO_REQUESTS;
}
