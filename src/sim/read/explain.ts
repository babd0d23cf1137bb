import { goalOf, stateOf } from '../ai/enemy-view.js';
import { attackersOf, canSwingAt } from '../ai/player-attacks.js';
import { canReach } from '../ai/reach.js';
import { recoversAt } from '../ai/reset.js';
import { cornersAhead } from '../ai/wayfinding.js';
import type { Explanation } from '../api/views.js';
import { readyAt } from '../bodies/casting.js';
import { enemyRow, has, isAlive, isPrevented, playerAt, rowOf, targetOf, typeOf } from '../bodies/combatant.js';
import * as enemy from '../bodies/enemy.js';
import { statusesOf, waitsUntil } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { evictionRank } from '../population/eviction.js';
import { secondsUntil } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import { Trait } from '../state/rows.js';

export function explain(state: WorldState, id: number): Explanation {
  const { rows } = state;
  const issued = enemy.wasIssued(state, id);
  const absent: Explanation = {
    id,
    state: issued ? 'gone' : 'unknown',
    summary: issued ? 'It has died or left for good.' : 'No enemy has had this id.',
    route: [],
    threat: [],
    timers: {},
    protected: false,
    immune: false,
    leash: 'none',
    wanderRadius: 0,
    aggroRange: 0,
    chaseRange: 0,
  };
  const row = enemyRow(state, id);
  if (row < 0 || has(state, row, Trait.gone)) return absent;
  const type = typeOf(state, row);
  const known = {
    ...absent,
    type: type.id,
    key: enemy.keyOf(state, row),
    home: { x: rows.homeX[row], y: rows.homeY[row] },
  };
  if (!isAlive(state, row)) {
    const respawn = secondsUntil(state, rows.activityUntil[row]);
    return { ...known, state: 'dead', summary: `Dead; respawns in ${respawn.toFixed(1)} s.`, timers: { respawn } };
  }
  const threat = (enemy.fightOf(state, row)?.threats ?? []).map((entry) => ({
    player: (playerAt(state, rowOf(state, entry.id)) as PlayerState).id,
    threat: entry.threat,
    reachable: canReach(state, row, rowOf(state, entry.id)),
  }));
  return {
    ...known,
    state: stateOf(state, row),
    summary: summarize(state, row),
    goal: goalOf(state, row),
    route: cornersAhead(state, row),
    target: playerAt(state, targetOf(state, row))?.id,
    threat: threat.sort((a, b) => b.threat - a.threat),
    timers: timersOf(state, row),
    protected: has(state, row, Trait.protected),
    immune: enemy.isImmune(state, row),
    leash: enemy.leashOf(state, row),
    evictionRank: evictionRank(state, row),
    wanderRadius: enemy.wanderRadiusOf(state, row),
    aggroRange: type.aggro === 'aggressive' ? type.aggroRange : 0,
    chaseRange: enemy.chaseRangeOf(state, row),
  };
}

function timersOf(state: WorldState, row: number): Record<string, number> {
  const { rows } = state;
  const timers: Record<string, number> = {};
  const add = (name: string, deadline: number): void => {
    if (deadline > state.values.time && Number.isFinite(deadline)) timers[name] = secondsUntil(state, deadline);
  };
  for (const skill of enemy.kitOf(state, row).on.ready) {
    if (skill.every !== undefined) timers[skill.id] = secondsUntil(state, readyAt(state, row, skill));
  }
  const statuses = statusesOf(state, row);
  for (const status of statuses) if (waitsUntil(statuses, status) === 0) add(status.kind, status.until);
  add(enemy.isDashing(state, row) ? 'dash' : 'windup', rows.cast[row]?.endsAt ?? 0);
  add('lifetime', rows.expiresAt[row]);
  if (has(state, row, Trait.ignoresFoes)) add('deaf', rows.noticeAt[row]);
  const fight = enemy.fightOf(state, row);
  if (fight) {
    add('taunt', rows.taunt[row]?.until ?? 0);
    add('flee', rows.fleeUntil[row]);
  } else if (has(state, row, Trait.tracksThreat)) {
    add(stateOf(state, row), rows.activityUntil[row]);
    add('heal', recoversAt(state, row));
  }
  return timers;
}

function summarize(state: WorldState, row: number): string {
  const { aggro, aggroRange, movement } = typeOf(state, row);
  const doing = stateOf(state, row);
  const target = playerAt(state, targetOf(state, row));
  const cast = state.rows.cast[row];
  if (isPrevented(state, row, Prevent.skills)) return 'Stunned.';
  if (doing === 'returning') return 'Gave up the fight; running home, immune.';
  if (cast) return enemy.isDashing(state, row) ? 'Charging.' : `Winding up its ${cast.skill}.`;
  if (movement === 'sweep') return 'Sweeping in a straight line until it expires.';
  if (target) {
    if (enemy.isFleeing(state, row)) return `Fleeing from player ${target.id}.`;
    const taunted = state.rows.taunt[row] !== undefined;
    const why = taunted ? 'who taunted it' : aggro === 'always' ? 'the nearest' : 'who holds its threat';
    const helpless = enemy.fightOf(state, row)?.unansweredHp ? ', and being hurt by players it cannot answer' : '';
    return `Fighting player ${target.id}, ${why}${canReach(state, row, target.row) ? helpless : ', with no route there'}.`;
  }
  const patrols = enemy.spawnPointOf(state, row)?.patrol;
  const engaged = attackersOf(state, row).some((player) => canSwingAt(state, player, row));
  const activity = engaged ? 'Held by an attacker' : doing === 'idle' ? 'Idle' : patrols ? 'On patrol' : 'Wandering';
  const temper = {
    always: 'no player to hunt',
    aggressive: `attacks any player it sees within ${aggroRange}`,
    passive: 'fights only when hurt',
    never: 'never fights',
  }[aggro];
  return `${activity}; ${has(state, row, Trait.ignoresFoes) ? 'just gave up, so notices nobody' : temper}.`;
}
