import { distanceBetween, distanceTo, has, isAlive, sees, targetOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { fightOf } from '../bodies/enemy.js';
import { cached, type EffectContext, type WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { rowsInCircle } from '../space/queries.js';
import { Trait } from '../state/rows.js';
import { provoke } from './aggro.js';
import { availability } from './links.js';

/**
 * Those round a point who are not in a fight. A blast that hits a whole camp searches it once, not once for each hit.
 * The list holds while the crowd's `era` and the count of `changes` do, and no bystander is among the later `strays`.
 */
const lastSearch = cached(() => ({ x: 0, y: 0, radius: 0, era: -1, changes: 0, strays: 0, rows: [] as number[] }));

function isBystander(state: WorldState, row: number): boolean {
  if (!isAlive(state, row) || fightOf(state, row) || targetOf(state, row) >= 0) return false;
  return has(state, row, Trait.tracksThreat) && typeOf(state, row).aggro !== 'never';
}

/** The rows, in id order, of every bystander within `range` of an enemy, and perhaps of some beyond. */
function bystandersNear(state: WorldState, row: number, range: number): number[] {
  const { crowd } = state;
  const { changes } = availability(state);
  const known = lastSearch(state);
  let holds = known.era === crowd.era && known.changes === changes;
  while (holds && known.strays < crowd.strays.count)
    holds = !isBystander(state, crowd.slots.row[crowd.strays.items[known.strays++]]);
  if (!holds || distanceTo(state, row, known.x, known.y) + range >= known.radius) {
    const [x, y, radius] = [xOf(state, row), yOf(state, row), 2 * range];
    const { items, count } = rowsInCircle(state, x, y, radius, true);
    Object.assign(known, {
      x,
      y,
      radius,
      era: crowd.era,
      changes,
      strays: crowd.strays.count,
      rows: [...items.subarray(0, count)],
    });
  }
  known.rows = known.rows.filter((other) => isBystander(state, other));
  return known.rows;
}

/**
 * Brings the idle and the wandering who are within `range` of an enemy, and can see it, into its fight with a foe.
 * They call nobody in turn, so a pull never cascades.
 */
export function callForHelp(state: WorldState, row: number, foe: number, range: number, kinOnly: boolean): void {
  for (const other of bystandersNear(state, row, range)) {
    if (other === row || (kinOnly && typeOf(state, other) !== typeOf(state, row))) continue;
    const hears = distanceBetween(state, other, row) <= range && isBystander(state, other);
    if (hears && sees(state, other, row)) provoke(state, other, foe, 0);
  }
}

export function callHelp(state: WorldState, { range }: Effect<'callHelp'>, { caster, target }: EffectContext): void {
  if (target >= 0) callForHelp(state, caster, target, range, false);
}
