import type { Point } from '../pack/values.js';
import { entryFor } from '../state/by-player.js';
import { due } from '../state/clock.js';
import { Activity, type Fight, type Threat, Trait } from '../state/enemies.js';
import {
  distanceTo,
  fightOf,
  has,
  isReturning,
  sees,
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
import { linkedRows, markCalled } from './links.js';
import { giveMind } from './mind.js';
import { canReach, isWithinChase } from './reach.js';
import { cannotMove, steer } from './steering.js';
import { huntNearest, setTarget } from './targeting.js';

/** How many times the target's threat a challenger must exceed, within the enemy's `attackRange` and beyond it. */
const TAKEOVER_NEAR = 1.1;
const TAKEOVER_FAR = 1.3;
/** A challenger exactly at the limit does not take over, however the sums round. */
const ROUNDING_SLACK = 1 + 1e-12;

/** What a fight that began now would be tied to: its home or, for a patroller, where it stands. */
export function leashAnchor(state: WorldState, row: number): Point {
  if (spawnPointOf(state, row)?.patrol) return { x: xOf(state, row), y: yOf(state, row) };
  return { x: state.enemies.homeX[row], y: state.enemies.homeY[row] };
}

function beginFight(state: WorldState, row: number): Fight {
  const { enemies } = state;
  const { time } = state.values;
  const anchor = leashAnchor(state, row);
  const fight: Fight = {
    threats: [],
    startedAt: time,
    anchorX: anchor.x,
    anchorY: anchor.y,
    lastBlowAt: time,
    reachedAt: time,
    unansweredAt: 0,
    unansweredHp: 0,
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

/** Adds threat, starting a fight if there is none. Only this player can take over by it, so the list is not searched. */
function addThreat(state: WorldState, row: number, player: PlayerState, amount: number): void {
  if (!has(state, row, Trait.minded) || !canBeProvoked(state, row, player)) return;
  const fight = state.enemies.fight[row] ?? beginFight(state, row);
  let entry = entryFor(fight.threats, player.id);
  if (!entry) {
    entry = { player: player.id, threat: 0 };
    fight.threats.push(entry);
  }
  entry.threat += amount;
  chooseTarget(state, row, fight, targetOf(state, row) ? [entry] : fight.threats);
}

/**
 * Gives an enemy threat from a player, and puts the player on the threat lists of its linked pack. Members who were
 * dead or on their way home when the fight began come now, so that a pack cannot be split.
 */
export function provoke(state: WorldState, row: number, player: PlayerState, amount: number): void {
  if (isReturning(state, row)) return;
  addThreat(state, row, player, amount);
  if (!inPlay(player) || !markCalled(state, row, player.id)) return;
  for (const ally of linkedRows(state, row)) joinFight(state, ally, player);
}

/** Starts a fight with a player whom it has only seen. Of its pack, none comes who would have to give up on the way. */
export function notice(state: WorldState, row: number, player: PlayerState): void {
  addThreat(state, row, player, 0);
  for (const ally of linkedRows(state, row)) {
    if (!fightOf(state, ally) && isWithinChase(state, ally, leashAnchor(state, ally), player))
      joinFight(state, ally, player);
  }
}

function joinFight(state: WorldState, row: number, player: PlayerState): void {
  const fight = fightOf(state, row);
  if (!fight || !entryFor(fight.threats, player.id)) addThreat(state, row, player, 0);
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
export function chooseTarget(state: WorldState, row: number, fight: Fight, challengers = fight.threats): void {
  if (fight.taunter !== null) {
    if (!due(state, fight.tauntUntil)) return;
    fight.taunter = null;
    challengers = fight.threats;
    steer(state, row);
  }
  if (typeOf(state, row).aggro === 'always') huntNearest(state, row);
  else setTarget(state, row, mostThreatening(state, row, fight.threats, challengers));
}

/** Ties go to whoever joined the fight first. If it can reach nobody, it keeps to the one that it has. */
function mostThreatening(
  state: WorldState,
  row: number,
  threats: readonly Threat[],
  challengers: readonly Threat[],
): PlayerState | undefined {
  const target = targetOf(state, row);
  if (target && threats.length === 1) return target;
  const held = target && canReach(state, row, target) ? (entryFor(threats, target.id)?.threat ?? -1) : -1;
  const { attackRange } = typeOf(state, row);
  let best: PlayerState | undefined;
  let bestThreat = -1;
  for (const { player: id, threat } of challengers) {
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
  for (const link of state.links.values()) link.called.delete(player.id);
  const { fight: fights, count } = state.enemies;
  for (let row = 0, end = Math.min(count, fights.length); row < end; row++) {
    const fight = fights[row];
    if (!fight || !entryFor(fight.threats, player.id)) continue;
    fight.threats = fight.threats.filter((entry) => entry.player !== player.id);
    if (fight.taunter === player.id) fight.tauntUntil = 0;
    chooseTarget(state, row, fight);
  }
}

/**
 * Whom to use an attack on while its target is out of `range` or sight, and it cannot get there: the player in range
 * who has the most threat. Its target stays the same.
 */
export function standInTarget(
  state: WorldState,
  row: number,
  range: number,
  target: PlayerState,
): PlayerState | undefined {
  const { playerIndex } = state;
  if (playerIndex.inPlay.length === 1 || !(cannotMove(state, row) || !canReach(state, row, target))) return undefined;
  const threats = fightOf(state, row)?.threats ?? [];
  const { aggro, aggroRange } = typeOf(state, row);
  const noticed = aggro === 'always' ? range : aggro === 'aggressive' ? aggroRange : -1;
  let best: PlayerState | undefined;
  let bestThreat = Number.NEGATIVE_INFINITY;
  for (let at = 0, count = playerIndex.near(xOf(state, row), yOf(state, row), range); at < count; at++) {
    const player = playerIndex.found[at];
    const distance = distanceTo(state, row, player.x, player.y);
    const listed = aggro === 'always' ? undefined : entryFor(threats, player.id);
    // Those with no threat come after those with any, the nearest first.
    const threat = listed?.threat ?? -distance;
    if (distance > (listed ? range : Math.min(range, noticed)) || threat <= bestThreat || !sees(state, row, player))
      continue;
    best = player;
    bestThreat = threat;
  }
  return best;
}
