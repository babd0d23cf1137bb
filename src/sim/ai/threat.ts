import { due } from '../state/clock.js';
import { Activity, type Fight, type Threat, Trait } from '../state/enemies.js';
import {
  distanceTo,
  fightOf,
  has,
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
import { linkedRows } from './links.js';
import { giveMind } from './mind.js';
import { canReach } from './reach.js';
import { steer } from './steering.js';
import { huntNearest, setTarget } from './targeting.js';

/** How many times the target's threat a challenger must exceed, within the enemy's `attackRange` and beyond it. */
const TAKEOVER_NEAR = 1.1;
const TAKEOVER_FAR = 1.3;
/** A challenger exactly at the limit does not take over, however the sums round. */
const ROUNDING_SLACK = 1 + 1e-12;

function beginFight(state: WorldState, row: number): Fight {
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
  enemies.route[row] &&= undefined;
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

/**
 * Gives an enemy a grudge against a player, and its linked pack with it. Members who were dead or on their way home
 * when the fight began come now, so that a pack cannot be split.
 */
export function provoke(state: WorldState, row: number, player: PlayerState, amount: number): void {
  if (isReturning(state, row)) return;
  const stranger = addThreat(state, row, player, amount) || !fightOf(state, row);
  for (const ally of linkedRows(state, row)) if (stranger || !fightOf(state, ally)) addThreat(state, ally, player, 0);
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

/** True if it can reach its target or, while a taunt holds it to one that it cannot, anyone else in the fight. */
export function canReachAnyone(state: WorldState, row: number, fight: Fight, target: PlayerState): boolean {
  if (canReach(state, row, target)) return true;
  const reachable = ({ player }: Threat): boolean => canReach(state, row, state.playerById.get(player) as PlayerState);
  return fight.taunter !== null && fight.threats.some(reachable);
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
    if (threat <= held * takeover * ROUNDING_SLACK || !canReach(state, row, player)) continue;
    best = player;
    bestThreat = threat;
  }
  return best ?? target ?? (threats.length > 0 ? state.playerById.get(threats[0].player) : undefined);
}

/** Has every enemy forget a player who is no longer in play, and turn to the next. */
export function forgetPlayer(state: WorldState, player: PlayerState): void {
  // The kernel's slots hold the targets, and the rows the fights: a tight pass over each finds the few concerned.
  const { target, row: rowOfSlot } = state.crowd.slots;
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    const row = rowOfSlot[slot];
    if (target[slot] !== player.index || state.enemies.slot[row] !== slot) continue;
    setTarget(state, row, undefined);
    huntNearest(state, row);
  }
  const { fight: fights, count } = state.enemies;
  for (let row = 0, end = Math.min(count, fights.length); row < end; row++) {
    const fight = fights[row];
    const place = fight === undefined ? -1 : fight.threats.findIndex((entry) => entry.player === player.id);
    if (!fight || place < 0) continue;
    fight.threats.splice(place, 1);
    if (fight.taunter === player.id) fight.tauntUntil = 0;
    chooseTarget(state, row, fight);
  }
}
