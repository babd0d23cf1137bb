import { cached, type WorldState } from '../../bodies/world-state.js';

import { type Run, skillRequests, swapRun } from './run.js';
import { steerAll } from './steer-all.js';
import { steerEach } from './steer-each.js';

/** The behaviours that the pack's types use. Those with `steerAll` are in the order of their first types. */
const behaviorsOf = cached((state) => {
  const run: Run = { state, row: -1, velocity: new Float64Array(2), touched: [] };
  const all = [...new Set(state.types.flatMap((type) => type.steering ?? []))];
  return { run, batched: all.filter(({ steerAll }) => steerAll), anySingle: all.some(({ steer }) => steer) };
});

/** Asks the game's behaviours for this step's velocities and skills. If one throws, the others still run. */
export function runBehaviors(state: WorldState): void {
  if (state.rows.memory.length === 0) return;
  const { batched, anySingle, run } = behaviorsOf(state);
  if (skillRequests(state).size > 0) skillRequests(state).clear();
  state.version++;
  state.inCallback = true;
  const outer = swapRun(run);
  if (anySingle) steerEach(state, run);
  for (const behavior of batched) steerAll(state, behavior, run.touched);
  swapRun(outer);
  state.inCallback = false;
}
