import { ArgumentError } from '../../api/errors.js';
import { noteFailure } from '../../bodies/callback.js';
import { skillNamed } from '../../bodies/casting.js';
import { typeOf } from '../../bodies/combatant.js';
import { cached, type WorldState } from '../../bodies/world-state.js';
import type { Behavior, Memory } from '../../pack/behavior.js';
import { isMemoryValue, MEMORY_VALUES } from '../../pack/plain-data.js';
import { random } from '../../state/random.js';

/** The skills that behaviours have asked for in this step, by row. */
export const skillRequests = cached(() => new Map<number, string[]>());

/** What the game's code is working on. */
export interface Run {
  readonly state: WorldState;
  /** The enemy that `steer` has been called for, and the velocity that it has asked for. */
  row: number;
  readonly velocity: Float64Array;
  /** True once `steer` has asked for a velocity. */
  moved: boolean;
  /** Three numbers for each enemy whose behaviour has a `base`: its row, and its velocity, which is NaN if it asked for none. */
  readonly based: number[];
  /** The rows whose memory has been handed out since it was last checked. */
  readonly touched: number[];
}

/**
 * Steps of different worlds can nest, so each run puts back what it found here.
 * It is kept in one place so that `self` and `context` can share their functions, which lets the engine inline them.
 */
let running: Run | undefined;

/** Makes `run` the current one, and returns the one that it replaces. */
export function swapRun(run: Run | undefined): Run | undefined {
  const outer = running;
  running = run;
  return outer;
}

/** A context kept for later, as after an `await`, would change the world behind every recorder's back. */
export function current(call: string): Run {
  if (!running) throw new ArgumentError(`${call}: it may be called only while steer runs`);
  return running;
}

export function draw(): number {
  return random(current('random').state.streams.movement);
}

export function request(state: WorldState, row: number, skill: string): void {
  if (skillNamed(state, row, skill)?.swing !== false) {
    throw new ArgumentError(`use: type "${typeOf(state, row).id}" has no ability "${skill}"`);
  }
  skillRequests(state).set(row, [...(skillRequests(state).get(row) ?? []), skill]);
}

/** Hands out an enemy's memory, and notes that it must be checked afterwards. */
export function memoryOf(row: number): Memory {
  const { state, touched } = current('memory');
  if (touched.at(-1) !== row) touched.push(row);
  return state.rows.memory[row] as Memory;
}

/** Puts back whatever could not be saved, and has the step say so. */
export function checkMemories(state: WorldState, rows: number[]): void {
  for (let row = rows.pop(); row !== undefined; row = rows.pop()) {
    const memory = state.rows.memory[row] as Memory;
    for (const field in memory) {
      if (isMemoryValue(memory[field])) continue;
      const { name, memory: initial } = typeOf(state, row).steering as Behavior;
      const fault = `behaviour "${name}": memory.${field} must be ${MEMORY_VALUES}, not ${String(memory[field])}`;
      noteFailure(state, new ArgumentError(fault));
      memory[field] = initial[field] ?? null;
    }
  }
}
