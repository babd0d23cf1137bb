import { has } from '../../bodies/combatant.js';
import { setTrait } from '../../bodies/edit.js';
import { speedFactorOf } from '../../bodies/statuses.js';
import { cached, type WorldState } from '../../bodies/world-state.js';
import { Trait } from '../../state/rows.js';
import { drift } from '../steering.js';
import { syncEdited } from '../sync.js';

import { type Run, skillRequests, swapRun } from './run.js';
import { steerAll } from './steer-all.js';
import { steerEach } from './steer-each.js';

/** The behaviours that the pack's types use. Those with `steerAll` are in the order of their first types. */
const behaviorsOf = cached((state) => {
  const run: Run = { state, row: -1, velocity: new Float64Array(2), moved: false, based: [], touched: [] };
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
  for (const behavior of batched) steerAll(state, behavior, run);
  swapRun(outer);
  state.inCallback = false;
  if (run.based.length > 0) overrideBases(state, run.based.splice(0));
}

/** Has each enemy with a `base` move as its behaviour asked or, if that asked for nothing, as the base does. */
function overrideBases(state: WorldState, based: readonly number[]): void {
  for (let at = 0; at < based.length; at += 3) {
    const asked = !Number.isNaN(based[at + 1]);
    if (asked !== has(state, based[at], Trait.overridden)) setTrait(state, based[at], Trait.overridden, asked);
  }
  syncEdited(state);
  for (let at = 0; at < based.length; at += 3) {
    const pace = speedFactorOf(state, based[at]);
    if (has(state, based[at], Trait.overridden)) drift(state, based[at], based[at + 1] * pace, based[at + 2] * pace);
  }
}
