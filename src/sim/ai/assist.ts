import { livingAdds } from '../bodies/adds.js';
import {
  distanceBetween,
  distanceTo,
  has,
  hasBody,
  isAlive,
  sees,
  targetOf,
  typeOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { dutyOf, fightOf } from '../bodies/enemy.js';
import { factionOf, isAllyOf, isFairGame } from '../bodies/factions.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { rowsInCircle } from '../space/queries.js';
import type { EffectContext } from '../state/rows.js';
import { Trait } from '../state/rows.js';
import { provoke, taunt } from './aggro.js';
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
    if (other === row || (kinOnly && state.rows.type[other] !== state.rows.type[row])) continue;
    if (!isAllyOf(state, factionOf(state, row), other)) continue;
    const hears = distanceBetween(state, other, row) <= range && isBystander(state, other);
    if (hears && sees(state, other, row)) provoke(state, other, foe, 0);
  }
}

export function callHelp(state: WorldState, { range }: Effect<'callHelp'>, { caster, target }: EffectContext): void {
  if (!hasBody(state, caster)) return;
  const foe = isFairGame(state, caster, target) ? target : targetOf(state, caster);
  if (foe >= 0) callForHelp(state, caster, foe, range, false);
}

/** Sets a leader's pets or escorts on a foe. With `switches`, even those that are fighting another. */
export function callEscorts(state: WorldState, leader: number, foe: number, switches = false): void {
  if (!state.rows.adds[leader] || state.rows.duty.length === 0) return;
  for (const add of livingAdds(state, leader)) {
    if (dutyOf(state, add)?.kind !== 'escort') continue;
    if (switches) taunt(state, add, foe, 0);
    else if (targetOf(state, add) < 0) provoke(state, add, foe, 0);
  }
}
