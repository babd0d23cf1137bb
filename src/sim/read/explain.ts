import { enemyIdOf, goalOf, stateOf } from '../ai/enemy-view.js';
import { attackersOf, canSwingAt } from '../ai/player-attacks.js';
import { canReach } from '../ai/reach.js';
import { recoversAt } from '../ai/reset.js';
import { cornersAhead } from '../ai/wayfinding.js';
import type { Explanation } from '../api/views.js';
import { readyAt } from '../bodies/casting.js';
import {
  enemyRow,
  has,
  isAlive,
  isPlayer,
  isPrevented,
  playerAt,
  rowOf,
  targetOf,
  typeOf,
} from '../bodies/combatant.js';
import { leaderOf } from '../bodies/duties.js';
import * as enemy from '../bodies/enemy.js';
import { isFairGame, isProtected } from '../bodies/factions.js';
import { homeOf } from '../bodies/footing.js';
import { statusesOf, waitsUntil } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { evictionRank } from '../population/eviction.js';
import { secondsUntil } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import { Trait } from '../state/rows.js';
import { explainSkills } from './explain-skills.js';

export function explain(state: WorldState, id: number): Explanation {
  const { rows } = state;
  const issued = enemy.wasIssued(state, id);
  const absent: Explanation = {
    id,
    state: issued ? 'gone' : 'unknown',
    summary: issued ? 'It has died or left for good.' : 'No enemy has had this id.',
    route: [],
    threat: [],
    enemyThreat: [],
    skills: [],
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
    home: homeOf(state, row),
  };
  if (!isAlive(state, row)) {
    const respawn = secondsUntil(state, rows.activityUntil[row]);
    return { ...known, state: 'dead', summary: `Dead; respawns in ${respawn.toFixed(1)} s.`, timers: { respawn } };
  }
  const threats = (enemy.fightOf(state, row)?.threats ?? [])
    .map(({ id: foe, threat }) => ({ foe: rowOf(state, foe), threat }))
    .filter(({ foe }) => isFairGame(state, row, foe))
    .sort((a, b) => b.threat - a.threat);
  const listed = (players: boolean) => threats.filter(({ foe }) => isPlayer(state, foe) === players);
  return {
    ...known,
    state: stateOf(state, row),
    summary: summarize(state, row),
    goal: goalOf(state, row),
    route: cornersAhead(state, row),
    target: playerAt(state, targetOf(state, row))?.id,
    targetEnemy: enemyIdOf(state, targetOf(state, row)),
    threat: listed(true).map(({ foe, threat }) => ({
      player: (playerAt(state, foe) as PlayerState).id,
      threat,
      reachable: canReach(state, row, foe),
    })),
    enemyThreat: listed(false).map(({ foe, threat }) => ({
      enemy: rows.id[foe],
      threat,
      reachable: canReach(state, row, foe),
    })),
    skills: explainSkills(state, row),
    timers: timersOf(state, row),
    protected: isProtected(state, row),
    immune: enemy.isImmune(state, row),
    leash: enemy.leashOf(state, row),
    evictionRank: evictionRank(state, row),
    wanderRadius: enemy.wanderRadiusOf(state, row),
    aggroRange: enemy.aggroOf(state, row) === 'aggressive' ? enemy.noticeRangeOf(state, row) : 0,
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
  const { movement } = typeOf(state, row);
  const aggro = enemy.aggroOf(state, row);
  const doing = stateOf(state, row);
  const target = targetOf(state, row);
  const cast = state.rows.cast[row];
  const duty = enemy.dutyOf(state, row);
  const named = (other: number): string =>
    isPlayer(state, other) ? `player ${playerAt(state, other)?.id}` : `enemy ${state.rows.id[other]}`;
  if (isPrevented(state, row, Prevent.skills) && isPrevented(state, row, Prevent.move)) return 'Stunned.';
  if (doing === 'returning') return 'Gave up the fight; running home, immune.';
  if (cast) return enemy.isDashing(state, row) ? 'Charging.' : `Winding up its ${cast.skill}.`;
  if (movement === 'sweep') return 'Sweeping in a straight line until it expires.';
  if (target >= 0) {
    if (enemy.isFleeing(state, row)) return `Fleeing from ${named(target)}.`;
    const forced = duty?.kind === 'attack' ? 'as ordered' : state.rows.taunt[row] && 'who taunted it';
    const why = forced ?? (aggro === 'always' ? 'the nearest' : 'who holds its threat');
    const helpless = enemy.fightOf(state, row)?.unansweredHp ? ', and being hurt by players it cannot answer' : '';
    return `Fighting ${named(target)}, ${why}${canReach(state, row, target) ? helpless : ', with no route there'}.`;
  }
  if (duty?.kind === 'lane') return `Walking the lane ${duty.lane}, to its point ${duty.point + 1}.`;
  if (duty?.kind === 'walk') return `Walking to (${duty.x}, ${duty.y}), as ordered.`;
  if (duty?.kind === 'hold') return 'Holding its ground, as ordered.';
  if (duty && leaderOf(state, duty) >= 0) return `Following ${named(leaderOf(state, duty))}.`;
  const foe = state.values.armies > 0 ? 'foe' : 'player';
  const patrols = enemy.spawnPointOf(state, row)?.patrol;
  const engaged = attackersOf(state, row).some((player) => canSwingAt(state, player, row));
  const activity = engaged ? 'Held by an attacker' : doing === 'idle' ? 'Idle' : patrols ? 'On patrol' : 'Wandering';
  const temper = {
    always: `no ${foe} to hunt`,
    aggressive: `attacks any ${foe} it sees within ${enemy.noticeRangeOf(state, row)}`,
    passive: 'fights only when hurt',
    never: 'never fights',
  }[aggro];
  return `${activity}; ${has(state, row, Trait.ignoresFoes) ? 'just gave up, so notices nobody' : temper}.`;
}
