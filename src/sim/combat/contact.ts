import { length } from '../space/angles.js';
import { TOUCHES } from '../space/crowd/slots.js';
import { firstTouch } from '../space/shapes.js';
import { damageOf, isAlive, isDashing, sees, typeOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { createRows, pushRow, sortRows } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { canBeStruck, noteBlow, strikePlayer } from './player-health.js';

const candidates = createRows();
/** This step's hits so far: all that touch a player add up to one, which names the lowest id. */
const hits = new Map<PlayerState, { id: number; amount: number }>();

export function dealContactDamage(state: WorldState): void {
  const { touching } = state.crowd;
  const { jumped, playerIndex } = state;
  let anyoneExposed = false;
  for (let at = 0; at < playerIndex.inPlay.length && !anyoneExposed; at++) {
    anyoneExposed = canBeStruck(state, playerIndex.inPlay[at], 'contact');
  }
  if (!anyoneExposed) return;
  candidates.count = 0;
  for (let at = 0; at < touching.count; at++) offer(state, touching.rows[at]);
  for (let at = 0; at < jumped.count; at++) offer(state, jumped.rows[at]);
  sortRows(candidates);
  for (let at = 0; at < candidates.count; at++) {
    if (at === 0 || candidates.rows[at] !== candidates.rows[at - 1]) touchPlayers(state, candidates.rows[at]);
  }
  if (hits.size === 0) return;
  // They were entered by ascending enemy, then by ascending player, and a map keeps that order.
  for (const [player, { id, amount }] of hits) strikePlayer(state, player, id, amount, 'contact');
  hits.clear();
}

/** How far back along this step a body counts: a dash hits all the way, so that it cannot skip over a player. */
function strideOf(state: WorldState, row: number): number {
  if (!isDashing(state, row)) return 0;
  const { x, y, prevX, prevY } = state.crowd.slots;
  const slot = state.enemies.slot[row];
  return length(x[slot] - prevX[slot], y[slot] - prevY[slot]);
}

function playersNear(state: WorldState, row: number): number {
  const { x, y } = state.crowd.slots;
  const slot = state.enemies.slot[row];
  return state.playerIndex.near(x[slot], y[slot], typeOf(state, row).radius + strideOf(state, row));
}

function offer(state: WorldState, row: number): void {
  const touches = isAlive(state, row) && state.crowd.slots.flags[state.enemies.slot[row]] & TOUCHES;
  if (touches && playersNear(state, row) > 0) pushRow(candidates, row);
}

function touchPlayers(state: WorldState, row: number): void {
  const { x, y, prevX, prevY } = state.crowd.slots;
  const slot = state.enemies.slot[row];
  for (let index = 0, count = playersNear(state, row); index < count; index++) {
    const player = state.playerIndex.found[index];
    const reach = typeOf(state, row).radius + player.radius;
    const dx = player.x - x[slot];
    const dy = player.y - y[slot];
    const overlaps = isDashing(state, row)
      ? firstTouch(dx, dy, prevX[slot] - x[slot], prevY[slot] - y[slot], reach) >= 0
      : dx * dx + dy * dy < reach * reach;
    if (!overlaps || !canBeStruck(state, player, 'contact') || !sees(state, row, player)) continue;
    const hit = hits.get(player) ?? { id: state.enemies.id[row], amount: 0 };
    hit.amount += damageOf(state, row);
    hits.set(player, hit);
    noteBlow(state, row);
  }
}
