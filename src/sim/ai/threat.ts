import { due } from '../state/clock.js';
import { Activity, type Fight, type Threat, Trait } from '../state/enemies.js';
import {
  distanceTo,
  fightOf,
  has,
  isAlive,
  isReturning,
  setTrait,
  spawnPointOf,
  targetOf,
  typeOf,
  wake,
  xOf,
  yOf,
} from '../state/enemy.js';
import { inPlay, type PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { reachOf } from './abilities/kit.js';
import { linkedRows } from './links.js';
import { giveMind } from './mind.js';
import { steer } from './steering.js';
import { huntNearest, setTarget } from './targeting.js';

/** Per cent of the target's threat that a challenger must exceed, within the enemy's `attackRange` and beyond it. */
const TAKEOVER_NEAR = 110;
const TAKEOVER_FAR = 130;

export function beginFight(state: WorldState, row: number): Fight {
  const { enemies } = state;
  const { time } = state.values;
  const patrols = spawnPointOf(state, row)?.patrol !== undefined;
  const fight: Fight = {
    threats: [],
    startedAt: time,
    anchorX: patrols ? xOf(state, row) : enemies.homeX[row],
    anchorY: patrols ? yOf(state, row) : enemies.homeY[row],
    lastBlowAt: time,
    reachedAt: time,
    taunter: null,
    tauntUntil: 0,
    fleeUntil: 0,
    reactAt: typeOf(state, row).reactions.map(() => 0),
  };
  enemies.fight[row] = fight;
  enemies.activity[row] = Activity.fighting;
  enemies.route[row] = undefined;
  setTrait(state, row, Trait.deaf, false);
  steer(state, row);
  wake(state, row);
  return fight;
}

function canBeProvoked(state: WorldState, row: number, player: PlayerState): boolean {
  return inPlay(player) && typeOf(state, row).aggro !== 'never' && !isReturning(state, row);
}

/** Adds threat, starting a fight if there is none. True if the player is new to this enemy. */
function addThreat(state: WorldState, row: number, player: PlayerState, amount: number): boolean {
  if (!has(state, row, Trait.minded) || !canBeProvoked(state, row, player)) return false;
  const fight = state.enemies.fight[row] ?? beginFight(state, row);
  const known = fight.threats.find((entry) => entry.player === player.id);
  if (known) known.threat += amount;
  else fight.threats.push({ player: player.id, threat: amount });
  chooseTarget(state, row, fight);
  return !known;
}

/** Gives an enemy a grudge against a player. Those linked with it learn of every player that it does. */
export function provoke(state: WorldState, row: number, player: PlayerState, amount: number): void {
  if (addThreat(state, row, player, amount))
    for (const ally of linkedRows(state, row)) addThreat(state, ally, player, 0);
}

export function taunt(state: WorldState, row: number, player: PlayerState, seconds: number): void {
  if (!canBeProvoked(state, row, player)) return;
  giveMind(state, row);
  provoke(state, row, player, 0);
  const fight = state.enemies.fight[row] as Fight;
  const highest = fight.threats.reduce((most, entry) => Math.max(most, entry.threat), 0);
  for (const entry of fight.threats) if (entry.player === player.id) entry.threat = highest;
  fight.taunter = player.id;
  fight.tauntUntil = state.values.time + seconds;
  steer(state, row);
  setTarget(state, row, player);
}

/** True if walls leave a route to a place from which it can attack this player. */
export function canReach(state: WorldState, row: number, player: PlayerState): boolean {
  return state.terrain.canReach(xOf(state, row), yOf(state, row), player, reachOf(state, row));
}

/** Settles whom an enemy in a fight is after. */
export function chooseTarget(state: WorldState, row: number, fight: Fight): void {
  if (fight.taunter !== null) {
    if (!due(state, fight.tauntUntil)) return;
    fight.taunter = null;
    steer(state, row);
  }
  if (typeOf(state, row).aggro === 'always') huntNearest(state, row);
  else setTarget(state, row, mostThreatening(state, row, fight.threats));
}

/** Ties go to whoever joined the fight first. If it can reach nobody, it keeps to the one that it has. */
function mostThreatening(state: WorldState, row: number, threats: readonly Threat[]): PlayerState | undefined {
  const target = targetOf(state, row);
  if (target && threats.length === 1) return target;
  let held = -1;
  if (target && canReach(state, row, target)) {
    for (const entry of threats) if (entry.player === target.id) held = entry.threat;
  }
  const { attackRange } = typeOf(state, row);
  let best: PlayerState | undefined;
  let bestThreat = -1;
  for (const { player: id, threat } of threats) {
    const player = state.playerById.get(id) as PlayerState;
    if (player === target || threat <= bestThreat) continue;
    const takeover = distanceTo(state, row, player.x, player.y) <= attackRange ? TAKEOVER_NEAR : TAKEOVER_FAR;
    if (threat * 100 <= held * takeover || !canReach(state, row, player)) continue;
    best = player;
    bestThreat = threat;
  }
  return best ?? target ?? (threats.length > 0 ? state.playerById.get(threats[0].player) : undefined);
}

/** Has every enemy forget a player who is no longer in play, and turn to the next. */
export function forgetPlayer(state: WorldState, player: PlayerState): void {
  for (let row = 0; row < state.enemies.count; row++) {
    if (!isAlive(state, row)) continue;
    if (targetOf(state, row) === player) setTarget(state, row, undefined);
    const fight = fightOf(state, row);
    if (fight) {
      fight.threats = fight.threats.filter((entry) => entry.player !== player.id);
      if (fight.taunter === player.id) fight.tauntUntil = 0;
      chooseTarget(state, row, fight);
    } else if (!targetOf(state, row)) {
      huntNearest(state, row);
    }
  }
}
