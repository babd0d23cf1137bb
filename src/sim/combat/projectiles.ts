import { LIMITS } from '../pack/limits.js';
import { abilityDamage, xOf, yOf } from '../state/enemy.js';
import type { Projectiles } from '../state/projectiles.js';
import { createRows, pushRow } from '../state/row-list.js';
import { addRow, findRow, keepRows } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';

const kept = createRows();

/** The share of `LIMITS.shots` that stays when the oldest make room. */
const KEPT_SHARE = 0.75;

/**
 * How many of `wanted` new projectiles fit. In a full table the oldest end early, but only once a step, so that the
 * work of a step is bounded too.
 */
export function roomFor(state: WorldState, table: Projectiles, wanted: number): number {
  if (table.count + wanted > LIMITS.shots && state.values.culledAt !== state.values.tick) {
    state.values.culledAt = state.values.tick;
    table.spent.fill(1, 0, table.count - LIMITS.shots * KEPT_SHARE);
    listUnspent(table);
    keepRows(table, kept.rows, kept.count);
  }
  return Math.max(0, Math.min(wanted, LIMITS.shots - table.count));
}

function listUnspent(table: Projectiles): void {
  kept.count = 0;
  for (let at = 0; at < table.count; at++) if (!table.spent[at]) pushRow(kept, at);
}

/** Starts a shot or a shockwave at its owner's place, and returns its row. */
export function launch(state: WorldState, table: Projectiles, owner: number, damage: number, seconds: number): number {
  const at = addRow(table);
  table.id[at] = state.values.nextProjectileId++;
  table.owner[at] = state.enemies.id[owner];
  table.type[at] = state.enemies.type[owner];
  table.x[at] = xOf(state, owner);
  table.y[at] = yOf(state, owner);
  table.damage[at] = abilityDamage(state, owner, damage);
  table.endsAt[at] = state.values.time + seconds;
  return at;
}

/** False if there was none by that id. */
export function removeProjectile(table: Projectiles, id: number): boolean {
  const at = findRow(table, id);
  if (at < 0 || table.spent[at]) return false;
  table.spent[at] = 1;
  return true;
}

/** Closes the gaps once they are a quarter of the table. */
export function dropSpent(table: Projectiles): void {
  listUnspent(table);
  if (kept.count * 4 < table.count * 3) keepRows(table, kept.rows, kept.count);
}
