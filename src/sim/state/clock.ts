/** Seconds. Sums of steps miss a deadline by rounding errors, which must not cost a whole step. */
export const TIME_EPSILON = 1e-7;
export const NEVER = Number.POSITIVE_INFINITY;

/** The parts of a world's state that tell the time. */
export interface Clock {
  readonly values: { readonly time: number };
  /** Seconds in this step; 0 between steps. */
  dt: number;
}

export function due(clock: Clock, deadline: number): boolean {
  return deadline <= clock.values.time + TIME_EPSILON;
}

/**
 * The next deadline of a repeating timer that fires now. If the deadline fell within this step, the timer keeps the
 * time by which it ran over. It saves nothing up from a longer wait, nor from a step longer than the interval.
 */
export function repeatAfter(clock: Clock, deadline: number, interval: number): number {
  const { time } = clock.values;
  const waited = deadline <= time - clock.dt + TIME_EPSILON;
  return waited || due(clock, deadline + interval) ? time + interval : deadline + interval;
}

export function secondsUntil(clock: Clock, deadline: number): number {
  return due(clock, deadline) ? 0 : deadline - clock.values.time;
}

/** Seconds until a rule that has found nothing to do, such as a heal with nobody hurt, looks again. */
export const LOOK_AGAIN = 0.25;
