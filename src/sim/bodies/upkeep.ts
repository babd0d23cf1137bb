// What the passing of time does to combatants: the ticks of statuses, regeneration, and pushes that take a while.

import { due, repeatAfter } from '../state/clock.js';
import { hpOf, isAlive } from './combatant.js';
import { knockBack } from './displace.js';
import { edit } from './edit.js';
import { heal, setHp } from './health.js';
import { hit } from './hit.js';
import { endStatuses, owedBy, rulesOfStatus } from './statuses.js';
import type { WorldState } from './world-state.js';

/** Damage over time whose ticks add up to the bearer's HP kills it, however the sum rounds. */
const LETHAL_SLACK = 1 + 1e-6;
/** Seconds over which a player's velocity is smoothed, since a game may move it less often than it steps. */
const VELOCITY_SMOOTHING = 0.1;

/** Deals the damage of each status whose tick has come, and then drops those that have ended. */
export function runStatuses(state: WorldState, row: number): void {
  const statuses = state.rows.statuses[row];
  if (!statuses) return;
  let ended = false;
  for (const status of statuses) ended ||= due(state, status.until);
  for (const status of statuses) {
    // When a stronger one ends, a weaker one must learn that it starts to count.
    if (status.perSecond === 0 || !(ended || due(state, status.tickAt)) || !isAlive(state, row)) continue;
    const { every, element } = rulesOfStatus(state, status.kind);
    const amount = owedBy(state, statuses, status);
    status.owed = 0;
    status.since = state.values.time;
    if (due(state, status.tickAt)) status.tickAt = repeatAfter(state, status.tickAt, every);
    if (amount < 0) heal(state, row, -amount);
    if (amount <= 0) continue;
    const { source, credit, skill, kind } = status;
    const lethal = amount < hpOf(state, row) && amount * LETHAL_SLACK >= hpOf(state, row);
    hit(state, row, lethal ? hpOf(state, row) : amount, {
      cause: 'status',
      source,
      credit,
      skill,
      status: kind,
      element,
      quiet: every === 0,
    });
  }
  if (ended) endStatuses(state, row, (status) => due(state, status.until));
}

export function regeneratePlayers(state: WorldState): void {
  for (let index = 0; index < state.players.length; index++) {
    const { row, regen, calmAt } = state.players[index];
    const seconds = Math.min(state.dt, state.values.time - calmAt);
    if (regen > 0 && seconds > 0 && isAlive(state, row)) setHp(state, row, hpOf(state, row) + regen * seconds);
  }
}

/** Works out from their moves how fast the players go, and which way they face. */
export function trackPlayers(state: WorldState): void {
  const { dt, players } = state;
  const { x, y, headingX, headingY } = state.crowd.memory;
  const share = Math.min(1, dt / VELOCITY_SMOOTHING);
  for (let index = 0; index < players.length && dt > 0; index++) {
    const player = players[index];
    const slot = state.rows.slot[player.row];
    const dx = x[slot] - player.lastX;
    const dy = y[slot] - player.lastY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    player.velocityX += (dx / dt - player.velocityX) * share;
    player.velocityY += (dy / dt - player.velocityY) * share;
    // Numbers that dwindle for ever become slow to compute with.
    if (Math.abs(player.velocityX) + Math.abs(player.velocityY) < 1e-9) player.velocityX = player.velocityY = 0;
    player.lastX = x[slot];
    player.lastY = y[slot];
    if (distance === 0) continue;
    headingX[slot] = dx / distance;
    headingY[slot] = dy / distance;
  }
}

/** Moves an enemy by this step's part of a push that takes time. */
export function runShove(state: WorldState, row: number): void {
  const shove = state.rows.shove[row];
  if (!shove) return;
  const { time } = state.values;
  const seconds = Math.max(0, Math.min(shove.until, time) - Math.max(shove.since, time - state.dt));
  knockBack(state, row, shove.x * seconds, shove.y * seconds);
  if (due(state, shove.until)) edit(state, row).shove[row] = undefined;
}
