import type { WorldState } from './world-state.js';

/**
 * Runs the game's own code within a step. It may read the world but not command it. If it throws, the result is
 * `undefined` and the step throws that error once it has finished, so that no rule is left half applied.
 */
export function runCallback<First, Result>(
  state: WorldState,
  callback: (first: First) => Result,
  first: First,
): Result | undefined {
  state.inCallback = true;
  try {
    return callback(first);
  } catch (error) {
    noteFailure(state, error);
    return undefined;
  } finally {
    state.inCallback = false;
  }
}

/** Has the step or the command throw this once it has finished, unless an earlier error is waiting. */
export function noteFailure(state: WorldState, error: unknown): void {
  if (state.failures.length === 0) state.failures.push(error);
}
