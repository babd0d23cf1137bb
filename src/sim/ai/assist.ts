import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { rowsInCircle } from '../space/queries.js';
import { Trait } from '../state/enemies.js';
import { distanceTo, fightOf, has, isAlive, sees, targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { provoke } from './threat.js';

/** Those round a point who are not in a fight. A blast that hits a whole camp searches it once, not once for each hit. */
export interface Bystanders extends Point {
  readonly radius: number;
  /** The `era` of the enemy index, and how many of its `displaced` rows have been allowed for. */
  readonly era: number;
  displaced: number;
  rows: number[];
}

function isBystander(state: WorldState, row: number): boolean {
  if (!isAlive(state, row) || fightOf(state, row) || targetOf(state, row)) return false;
  return has(state, row, Trait.minded) && typeOf(state, row).aggro !== 'never';
}

/** The rows, in id order, of every bystander within `range` of a point, and perhaps of some beyond. */
function bystandersNear(state: WorldState, { x, y }: Point, range: number): number[] {
  const { era, displaced } = state.enemyIndex;
  let known = state.bystanders?.era === era ? state.bystanders : undefined;
  while (known && known.displaced < displaced.count) {
    if (isBystander(state, displaced.rows[known.displaced++])) known = undefined;
  }
  if (!known || length(x - known.x, y - known.y) + range >= known.radius) {
    const { rows, count } = rowsInCircle(state, x, y, 2 * range, true);
    known = { x, y, radius: 2 * range, era, displaced: displaced.count, rows: [...rows.subarray(0, count)] };
    state.bystanders = known;
  }
  known.rows = known.rows.filter((row) => isBystander(state, row));
  return known.rows;
}

/**
 * Brings the idle and the wandering who are within `range` of an enemy, and can see it, into its fight with a player.
 * They call nobody in turn, so a pull never cascades.
 */
export function callForHelp(
  state: WorldState,
  row: number,
  player: PlayerState,
  range: number,
  kinOnly: boolean,
): void {
  const caller = { x: xOf(state, row), y: yOf(state, row) };
  for (const other of bystandersNear(state, caller, range)) {
    if (other === row || (kinOnly && typeOf(state, other) !== typeOf(state, row))) continue;
    const hears = distanceTo(state, other, caller.x, caller.y) <= range && isBystander(state, other);
    if (hears && sees(state, other, caller)) provoke(state, other, player, 0);
  }
}
