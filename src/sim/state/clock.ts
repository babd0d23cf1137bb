import type { WorldState } from './world-state.js';

/** Seconds. Sums of steps miss a deadline by rounding errors, which must not cost a whole step. */
export const TIME_EPSILON = 1e-7;
export const NEVER = Number.POSITIVE_INFINITY;

export function due(state: WorldState, deadline: number): boolean {
  return deadline <= state.values.time + TIME_EPSILON;
}

/**
 * The next deadline of a repeating timer that fires now. It keeps the overshoot of a deadline that fell within this
 * step, but banks nothing from waiting, nor from a step longer than the interval.
 */
export function repeatAfter(state: WorldState, deadline: number, interval: number): number {
  const { time } = state.values;
  const waited = deadline <= time - state.dt + TIME_EPSILON;
  return waited || due(state, deadline + interval) ? time + interval : deadline + interval;
}

export function secondsUntil(state: WorldState, deadline: number): number {
  return due(state, deadline) ? 0 : deadline - state.values.time;
}
