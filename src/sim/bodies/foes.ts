// Finding foes and allies by place, among both the players and the enemies.

import { LIMITS } from '../pack/limits.js';
import type { Point } from '../pack/values.js';
import type { Capsule } from '../space/body-index.js';
import { nearestRow } from '../space/queries.js';
import { firstTouch } from '../space/shapes.js';
import type { List } from '../state/list.js';
import { append, createList, makeMoreRoom, sortUnique } from '../state/list.js';
import { NOBODY, Side } from '../state/rows.js';
import {
  distanceBetween,
  distanceTo,
  hpShare,
  isInPlay,
  isInRange,
  isPlayer,
  radiusOf,
  typeOf,
  xOf,
  yOf,
} from './combatant.js';
import { FactionTree } from './faction-tree.js';
import { enemiesAgainst, factionOf, isAllyOf, isFoeOf } from './factions.js';
import { areLevel } from './footing.js';
import type { WorldState } from './world-state.js';
import { cached } from './world-state.js';

/** With up to this many foes among the enemies, trying each costs less than a look at the grid. */
const FEW_FOES = 12;
/** With up to this many bodies that are no foes, the nearest foe is among the first that the grid offers. */
const FEW_OTHERS = 64;

/** Widens a circle by more than rounding can take away. */
const CIRCLE_SLACK = 1.001;

/** A foe on another storey counts as this many times as far away, since the way there is seldom straight. */
const OTHER_STOREY = 3;

const treeOf = cached((state) => new FactionTree(state.crowd));
const candidates = createList();
const few = createList();
const path: Capsule = { x1: 0.5, y1: 0.5, x2: 0.5, y2: 0.5, reach: 0.5 };

/** The nearest foe of a faction that is in play and within `range`, and that `accepts` passes. Ties go to a player. */
export function nearestFoe(
  state: WorldState,
  faction: number,
  x: number,
  y: number,
  range = Number.POSITIVE_INFINITY,
  accepts?: (row: number) => boolean,
): number {
  if (state.values.armies === 0 && faction === Side.enemies) return state.playerIndex.nearest(x, y, range, accepts);
  return nearestAmongAll(state, faction, x, y, range, accepts);
}

function nearestAmongAll(
  state: WorldState,
  faction: number,
  x: number,
  y: number,
  range: number,
  accepts?: (row: number) => boolean,
): number {
  const passes = (row: number): boolean =>
    isInPlay(state, row) && isFoeOf(state, faction, row) && accepts?.(row) !== false;
  const player = state.playerIndex.nearest(x, y, range, passes);
  const foes = enemiesAgainst(state, faction);
  if (foes === 0) return player;
  const limit = player < 0 ? range : distanceTo(state, player, x, y);
  let enemy: number;
  if (state.census.living - foes <= FEW_OTHERS) enemy = nearestRow(state, x, y, limit, passes);
  else {
    const tree = treeOf(state);
    tree.best = NOBODY;
    tree.bestSquare = limit * limit;
    tree.search(state.rules.hostile[faction], x, y, passes);
    enemy = tree.best;
  }
  return enemy < 0 || (player >= 0 && distanceTo(state, enemy, x, y) >= limit) ? player : enemy;
}

/** The same for a combatant, from where it stands. */
export function nearestFoeOf(
  state: WorldState,
  row: number,
  range?: number,
  accepts?: (row: number) => boolean,
): number {
  const faction = factionOf(state, row);
  // In a free-for-all, its own faction is among its foes.
  const others = state.rules.hostile[faction][faction]
    ? (other: number) => other !== row && accepts?.(other) !== false
    : accepts;
  const nearest = nearestFoe(state, faction, xOf(state, row), yOf(state, row), range, others);
  if (nearest < 0 || areLevel(state, row, nearest)) return nearest;
  return nearestByStorey(state, row, nearest, range ?? Number.POSITIVE_INFINITY, others);
}

/** The foe that is nearest on the map is on another storey. One on its own storey comes first, unless it is much farther. */
function nearestByStorey(
  state: WorldState,
  row: number,
  nearest: number,
  range: number,
  accepts?: (row: number) => boolean,
): number {
  const search = (reach: number, fits: (foe: number) => boolean): number =>
    nearestFoe(
      state,
      factionOf(state, row),
      xOf(state, row),
      yOf(state, row),
      reach,
      (foe) => fits(foe) && accepts?.(foe) !== false,
    );
  const distance = distanceBetween(state, row, nearest);
  const level = search(Math.min(range, OTHER_STOREY * distance), (foe) => areLevel(state, row, foe));
  if (level >= 0 || distance <= range) return level < 0 ? nearest : level;
  return search(range, (foe) => distanceBetween(state, row, foe) <= range);
}

/** The ground within `reach` of a move of (dx, dy) from a point. */
export interface Sweep extends Point {
  dx: number;
  dy: number;
  reach: number;
}

/**
 * The rows, in id order, of a faction's foes or allies who are in play and whose bodies touch a sweep. The list lasts
 * until the next call.
 */
export function touchedBy(state: WorldState, faction: number, allies: boolean, sweep: Sweep): List {
  const { x, y, dx, dy, reach } = sweep;
  const { playerIndex, crowd } = state;
  const foes = state.rules.hostile[faction];
  candidates.count = 0;
  const amongPlayers = state.values.armies > 0 || allies || foes[Side.players] === 1;
  for (
    let at = 0, count = amongPlayers ? playerIndex.near(x, y, Math.abs(dx) + Math.abs(dy) + reach) : 0;
    at < count;
    at++
  ) {
    append(candidates, state.rows.slot[playerIndex.found[at].row]);
  }
  const players = candidates.count;
  const wanted = allies ? Number.POSITIVE_INFINITY : enemiesAgainst(state, faction);
  let enemies = few;
  few.count = 0;
  if (wanted > FEW_FOES) {
    path.x1 = x;
    path.y1 = y;
    path.x2 = x + dx;
    path.y2 = y + dy;
    path.reach = reach;
    enemies = state.bodyIndex.gather(path);
  } else if (wanted > 0) treeOf(state).list(foes, few);
  const { x: xs, y: ys, radius, flags, row, faction: sides } = crowd.slots;
  const rows = makeMoreRoom(candidates, enemies.count + 1);
  const { items, count } = enemies;
  // First a circle round the whole move, counted with arithmetic since nothing predicts who is in it.
  const middleX = x + dx / 2;
  const middleY = y + dy / 2;
  const span = (reach + (Math.abs(dx) + Math.abs(dy)) / 2) * CIRCLE_SLACK;
  let near = players;
  for (let at = 0; at < count; at++) {
    const slot = items[at];
    const offX = xs[slot] - middleX;
    const offY = ys[slot] - middleY;
    const touch = span + radius[slot] * CIRCLE_SLACK;
    rows[near] = slot;
    near += +(offX * offX + offY * offY <= touch * touch);
  }
  let found = 0;
  for (let at = 0; at < near; at++) {
    const slot = rows[at];
    if (flags[slot] === 0 || firstTouch(xs[slot] - x, ys[slot] - y, dx, dy, reach + radius[slot]) < 0) continue;
    if (!isInPlay(state, row[slot])) continue;
    if (allies ? isAllyOf(state, faction, row[slot]) : foes[sides[slot]]) rows[found++] = row[slot];
  }
  candidates.count = found;
  sortUnique(candidates);
  return candidates;
}

/** The rows, in id order, of a combatant's other foes or allies within `range`, centre to centre. */
export function othersAround(state: WorldState, row: number, allies: boolean, range: number): number[] {
  const reach = Math.min(range, 4 * LIMITS.coordinate) + 2 * radiusOf(state, row);
  const { items, count } = touchedBy(state, factionOf(state, row), allies, {
    x: xOf(state, row),
    y: yOf(state, row),
    dx: 0,
    dy: 0,
    reach,
  });
  const found: number[] = [];
  for (let at = 0; at < count; at++) {
    const other = items[at];
    const near = allies ? distanceBetween(state, row, other) <= range : isInRange(state, row, other, range);
    if (other !== row && near) found.push(other);
  }
  return found;
}

/** The one of these rows that scores highest, or `NOBODY`. Ties go to the first. */
export function bestOf(rows: readonly number[], score: (row: number) => number): number {
  let best = NOBODY;
  let highest = Number.NEGATIVE_INFINITY;
  for (const row of rows) {
    const points = score(row);
    if (points > highest) [best, highest] = [row, points];
  }
  return best;
}

/** The other ally within `range` who has the least share of its HP, or `NOBODY`. */
export function weakestAlly(
  state: WorldState,
  row: number,
  range = isPlayer(state, row) ? 0 : typeOf(state, row).assistRange,
): number {
  return bestOf(othersAround(state, row, true, range), (ally) => -hpShare(state, ally));
}
