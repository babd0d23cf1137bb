import { kitOf } from '../ai/abilities/kit.js';
import { canReach } from '../ai/reach.js';
import { mends, mendsAt } from '../ai/reset.js';
import { cornersAhead } from '../ai/wayfinding.js';
import type { Explanation } from '../api/views.js';
import { attackersOf, canSwingAt } from '../combat/engagement.js';
import { statusUntil } from '../combat/statuses.js';
import { evictionRank } from '../population/eviction.js';
import { keyOf } from '../population/keys.js';
import { secondsUntil } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import * as enemy from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { findRow } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { goalOf, stateOf } from './views.js';

export function explain(state: WorldState, id: number): Explanation {
  const { enemies } = state;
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
  const row = findRow(enemies, id);
  if (row < 0 || enemy.has(state, row, Trait.gone)) return absent;
  const type = enemy.typeOf(state, row);
  const known = {
    ...absent,
    type: type.id,
    key: keyOf(state, row),
    home: { x: enemies.homeX[row], y: enemies.homeY[row] },
  };
  if (!enemy.isAlive(state, row)) {
    const respawn = secondsUntil(state, enemies.activityUntil[row]);
    return { ...known, state: 'dead', summary: `Dead; respawns in ${respawn.toFixed(1)} s.`, timers: { respawn } };
  }
  const threat = (enemy.fightOf(state, row)?.threats ?? []).map((entry) => ({
    ...entry,
    reachable: canReach(state, row, state.playerById.get(entry.player) as PlayerState),
  }));
  return {
    ...known,
    state: stateOf(state, row),
    summary: summarize(state, row),
    goal: goalOf(state, row),
    route: cornersAhead(state, row),
    target: enemy.targetOf(state, row)?.id,
    threat: threat.sort((a, b) => b.threat - a.threat),
    timers: timersOf(state, row),
    protected: enemy.has(state, row, Trait.protected),
    immune: enemy.isImmune(state, row),
    leash: enemy.leashOf(state, row),
    evictionRank: evictionRank(state, row),
    wanderRadius: enemy.wanderRadiusOf(state, row),
    aggroRange: type.aggro === 'aggressive' ? type.aggroRange : 0,
    chaseRange: enemy.chaseRangeOf(state, row),
  };
}

function timersOf(state: WorldState, row: number): Record<string, number> {
  const { enemies } = state;
  const timers: Record<string, number> = {};
  const add = (name: string, deadline: number): void => {
    if (deadline > state.values.time && Number.isFinite(deadline)) timers[name] = secondsUntil(state, deadline);
  };
  for (const { name, spec, cooldown } of kitOf(state, row)) {
    if (spec.every !== undefined) timers[name] = secondsUntil(state, enemies[cooldown][row]);
  }
  for (const kind of ['slow', 'stun', 'burn'] as const) add(kind, statusUntil(state, row, kind));
  add(enemy.isDashing(state, row) ? 'dash' : 'windup', enemies.action[row]?.endsAt ?? 0);
  if (enemy.has(state, row, Trait.expiring)) add('lifetime', enemies.expiresAt[row]);
  if (enemy.has(state, row, Trait.deaf)) add('deaf', enemies.noticeAt[row]);
  const fight = enemy.fightOf(state, row);
  if (fight) {
    add('taunt', fight.tauntUntil);
    add('flee', fight.fleeUntil);
  } else if (enemy.has(state, row, Trait.minded)) {
    add(stateOf(state, row), enemies.activityUntil[row]);
    if (mends(state, row)) add('heal', mendsAt(state, row));
  }
  return timers;
}

function summarize(state: WorldState, row: number): string {
  const { aggro, aggroRange, movement } = enemy.typeOf(state, row);
  const doing = stateOf(state, row);
  const target = enemy.targetOf(state, row);
  const action = state.enemies.action[row];
  if (statusUntil(state, row, 'stun') > 0) return 'Stunned.';
  if (doing === 'returning') return 'Gave up the fight; running home, immune.';
  if (action) return enemy.isDashing(state, row) ? 'Charging.' : `Winding up its ${action.attack}.`;
  if (movement === 'sweep') return 'Sweeping in a straight line until it expires.';
  if (target) {
    if (enemy.isFleeing(state, row)) return `Fleeing from player ${target.id}.`;
    const taunted = enemy.fightOf(state, row)?.taunter === target.id;
    const why = taunted ? 'who taunted it' : aggro === 'always' ? 'the nearest' : 'who holds its threat';
    const helpless = enemy.fightOf(state, row)?.unansweredHp ? ', and being hurt by players it cannot answer' : '';
    return `Fighting player ${target.id}, ${why}${canReach(state, row, target) ? helpless : ', with no route there'}.`;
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
  return `${activity}; ${enemy.has(state, row, Trait.deaf) ? 'just gave up, so notices nobody' : temper}.`;
}
