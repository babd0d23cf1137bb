import { hasBody, radiusOf, sees, xOf, yOf } from '../bodies/combatant.js';
import { isDashing } from '../bodies/enemy.js';
import { canBeHit, hit } from '../bodies/hit.js';
import { damageOf } from '../bodies/stats.js';
import { noteBlowDealt } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { length } from '../space/angles.js';
import { TOUCHES } from '../space/crowd/flags.js';
import { rowsInCircle } from '../space/queries.js';
import { firstTouch } from '../space/shapes.js';

/** This step's hits. All who touch one victim make one hit between them, which names the lowest id. */
const hits: { victim: number; source: number; amount: number }[] = [];

export function dealContactDamage(state: WorldState): void {
  if (state.census.touchers === 0) return;
  const { inPlay } = state.playerIndex;
  const stride = longestDashStride(state);
  for (let at = 0; at < inPlay.length; at++) {
    const victim = inPlay[at];
    if (!canBeHit(state, victim, 'contact')) continue;
    const { items, count } = rowsInCircle(
      state,
      xOf(state, victim),
      yOf(state, victim),
      radiusOf(state, victim) + stride,
      false,
    );
    for (let index = 0; index < count; index++) {
      const row = items[index];
      if (!touches(state, row, victim)) continue;
      if (hits.at(-1)?.victim !== victim) hits.push({ victim, source: state.rows.id[row], amount: 0 });
      hits[hits.length - 1].amount += damageOf(state, row);
      noteBlowDealt(state, row);
    }
  }
  if (hits.length === 0) return;
  hits.sort((a, b) => a.source - b.source);
  for (const { victim, source, amount } of hits.splice(0)) hit(state, victim, amount, { cause: 'contact', source });
}

/** A dash hits all along this step's stride, so that it cannot skip over anyone. Those who dash are always awake. */
function longestDashStride(state: WorldState): number {
  const { awake, rows } = state;
  const { x, y, prevX, prevY } = state.crowd.slots;
  let longest = 0;
  for (let at = 0; at < awake.count && rows.cast.length > 0; at++) {
    const slot = rows.slot[awake.items[at]];
    if (!hasBody(state, awake.items[at]) || !isDashing(state, awake.items[at])) continue;
    longest = Math.max(longest, length(x[slot] - prevX[slot], y[slot] - prevY[slot]));
  }
  return longest;
}

function touches(state: WorldState, row: number, victim: number): boolean {
  const { x, y, prevX, prevY, radius, flags } = state.crowd.slots;
  const slot = state.rows.slot[row];
  const reach = radius[slot] + radiusOf(state, victim);
  const dx = xOf(state, victim) - x[slot];
  const dy = yOf(state, victim) - y[slot];
  const overlaps = isDashing(state, row)
    ? firstTouch(dx, dy, prevX[slot] - x[slot], prevY[slot] - y[slot], reach) >= 0
    : dx * dx + dy * dy < reach * reach;
  return overlaps && (flags[slot] & TOUCHES) !== 0 && sees(state, row, victim);
}
