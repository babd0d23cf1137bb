import { readyAt, setReadyAt } from '../bodies/casting.js';
import { hasBody, isInRange, isPlayer, radiusOf, sees, TOUCHING, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { isDashing } from '../bodies/enemy.js';
import { areFoes, factionOf } from '../bodies/factions.js';
import { touchedBy } from '../bodies/foes.js';
import { areLevel } from '../bodies/footing.js';
import { blowBy, canBeHit, hit, landBlow, passesCooldown, resisted } from '../bodies/hit.js';
import { rollDamage } from '../bodies/stats.js';
import { statusFactor } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { length } from '../space/angles.js';
import { TOUCHES } from '../space/crowd/flags.js';
import { rowsInCircle } from '../space/queries.js';
import { firstTouch } from '../space/shapes.js';
import { due } from '../state/clock.js';

/** This step's touches on players. All who touch one make one hit between them, which names the lowest id. */
const hits: { victim: number; touchers: number[]; amounts: number[] }[] = [];

/** Stands for a touch among the cooldowns. Enemies have no `immunity`, so each toucher keeps its own pace against them. */
export const TOUCH = { timer: 'touch' };

export function dealContactDamage(state: WorldState): void {
  if (state.census.touchers === 0 && state.values.armies === 0) return;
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
      if (hits.at(-1)?.victim !== victim) hits.push({ victim, touchers: [], amounts: [] });
      hits[hits.length - 1].touchers.push(row);
      hits[hits.length - 1].amounts.push(resisted(state, victim, rollDamage(state, row), typeOf(state, row).element));
    }
  }
  if (hits.length > 0) touchPlayers(state);
  for (let at = 0; at < state.awake.count && state.values.armies > 0; at++) touchEnemies(state, state.awake.items[at]);
}

function touchPlayers(state: WorldState): void {
  for (const { victim, touchers, amounts } of hits.splice(0).sort((a, b) => a.touchers[0] - b.touchers[0])) {
    const total = amounts.reduce((sum, amount) => sum + amount);
    // Each part has met its own resistance already.
    hit(state, victim, total, { ...blowBy(state, touchers[0], 'contact'), element: undefined });
    for (const [index, row] of touchers.entries())
      landBlow(state, row, victim, amounts[index], blowBy(state, row, 'contact'));
  }
}

/** An enemy hurts the foes among the enemies that it touches, once each `attackInterval`. A dash hurts each that it meets. */
function touchEnemies(state: WorldState, row: number): void {
  if (!hasBody(state, row)) return;
  const { flags, x, y, prevX, prevY, radius } = state.crowd.slots;
  const slot = state.rows.slot[row];
  const dashing = isDashing(state, row);
  if (!(flags[slot] & TOUCHES) || !(dashing || due(state, readyAt(state, row, TOUCH)))) return;
  const [dx, dy] = dashing ? [prevX[slot] - x[slot], prevY[slot] - y[slot]] : [0, 0];
  const reach = radius[slot] + (TOUCHING - 1) * (radius[slot] + state.largestRadius);
  const { items, count } = touchedBy(state, factionOf(state, row), false, { x: x[slot], y: y[slot], dx, dy, reach });
  const interval = typeOf(state, row).attackInterval / statusFactor(state, row, 'attackSpeed');
  for (const victim of items.slice(0, count)) {
    if (isPlayer(state, victim) || victim === row || !canTouch(state, row, victim)) continue;
    if (
      dashing
        ? !passesCooldown(state, victim, `dash of ${state.rows.id[row]}`, interval)
        : !isInRange(state, row, victim, 0)
    )
      continue;
    hit(state, victim, rollDamage(state, row), blowBy(state, row, 'contact'));
    setReadyAt(state, row, TOUCH, state.values.time + interval);
  }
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
  return overlaps && (flags[slot] & TOUCHES) !== 0 && areFoes(state, row, victim) && canTouch(state, row, victim);
}

function canTouch(state: WorldState, row: number, victim: number): boolean {
  return areLevel(state, row, victim) && sees(state, row, victim);
}
