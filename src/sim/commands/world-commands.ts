import { checkAmount, checkBoolean, checkChoice, checkRing, checkScaling, checkSize, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import { OVERFLOWS } from '../pack/settings.js';
import type { Overflow } from '../pack/tables.js';
import type { Range, Scaling } from '../pack/values.js';
import { setWaveTime } from '../population/waves.js';
import * as time from '../step.js';

export function checkStep(state: WorldState, dt: number): number {
  checkSize(dt, 'dt');
  if (state.events.length > LIMITS.undrainedEvents) {
    throw new ArgumentError(`over ${LIMITS.undrainedEvents} events are waiting; call drainEvents() regularly`);
  }
  // Minus zero becomes zero, and any other `dt` goes on in the box that it came in.
  return dt || 0;
}

export function step(state: WorldState, dt: number): void {
  // Systems have had their turn by now, and the step must follow whatever they did.
  time.step(state, state.systems.length > 0 ? dt || 0 : checkStep(state, dt));
}

export function skip(state: WorldState, seconds: number): void {
  checkStep(state, 0);
  state.values.time += checkSize(seconds, 'seconds');
  time.step(state, 0);
}

/** The setters, each under the name of its property. */
export const SETTERS = {
  overflow(state: WorldState, value: Overflow): void {
    state.values.overflow = checkChoice(value, 'the value', OVERFLOWS);
  },
  leashEnabled(state: WorldState, value: boolean): void {
    state.values.leashEnabled = checkBoolean(value, 'the value');
  },
  leashDistance(state: WorldState, value: number): void {
    state.values.leashDistance = checkAmount(value, 'the value');
  },
  leashRing(state: WorldState, value: Range): void {
    state.values.leashRing = checkRing(value, 'the value');
  },
  nextId(state: WorldState, value: number): void {
    const { nextId } = state.values;
    // The upper limit leaves room to count on exactly, for longer than any game runs.
    if (!Number.isInteger(value) || value < nextId || value > Math.max(nextId, 1e15)) {
      refuse('the value', `a whole number from ${nextId} to 1e15`, value);
    }
    state.values.nextId = value + 0;
  },
  'waves.enabled'(state: WorldState, value: boolean): void {
    state.values.wavesEnabled = checkBoolean(value, 'the value');
  },
  'waves.time'(state: WorldState, value: number): void {
    setWaveTime(state, checkSize(value, 'the value'));
  },
  'waves.rate'(state: WorldState, value: number): void {
    state.values.waveRate = checkSize(value, 'the value');
  },
  'waves.scaling'(state: WorldState, value: Partial<Scaling> | number): void {
    const uniform = typeof value === 'number';
    state.values.waveScaling = checkScaling(
      uniform ? {} : value,
      'the value',
      uniform ? checkSize(value, 'the value') : 1,
    );
  },
  'waves.ring'(state: WorldState, value: Range): void {
    state.values.waveRing = checkRing(value, 'the value');
  },
};
