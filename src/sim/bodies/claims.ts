// Most enemies are only ever hurt by one player. That claim is held in columns, since an object for each wounded enemy
// of a large crowd makes every garbage collection long. A second claimant turns it into a list.
import { valueOr } from '../state/columns.js';
import type { Claim } from '../state/rows.js';
import { allocateGroup } from '../state/table.js';
import { entryFor } from './by-id.js';
import type { WorldState } from './world-state.js';

const NO_CLAIMS: readonly Claim[] = [];

/** The players who have hurt an enemy, in the order of their first hits. */
export function claimsOf({ rows }: WorldState, row: number): readonly Claim[] {
  const damage = valueOr(rows.soleDamage, row, 0);
  return damage > 0 ? [{ id: rows.soleClaimant[row], damage, recency: 0 }] : (rows.claims[row] ?? NO_CLAIMS);
}

export function isClaimed({ rows }: WorldState, row: number): boolean {
  return valueOr(rows.soleDamage, row, 0) > 0 || rows.claims[row] !== undefined;
}

export function setClaims({ rows }: WorldState, row: number, claims: readonly Claim[] = NO_CLAIMS): void {
  if (claims.length > 0) allocateGroup(rows, 'claims');
  if (rows.claims.length > 0) rows.claims[row] = claims.length > 0 ? [...claims] : undefined;
  if (rows.soleDamage.length > 0) rows.soleDamage[row] = rows.soleClaimant[row] = 0;
}

/** `damage` must be above 0. */
export function addClaim(state: WorldState, row: number, id: number, damage: number): void {
  const { rows } = state;
  if (!rows.claims[row]) {
    allocateGroup(rows, 'soleClaim');
    if (rows.soleDamage[row] === 0 || rows.soleClaimant[row] === id) {
      rows.soleClaimant[row] = id;
      rows.soleDamage[row] += damage;
      return;
    }
    setClaims(state, row, claimsOf(state, row));
  }
  const claims = rows.claims[row] as Claim[];
  const own = entryFor(claims, id);
  const recency = ++state.values.claimsMade;
  if (own) Object.assign(own, { damage: own.damage + damage, recency });
  else claims.push({ id, damage, recency });
}

export function hasClaim(state: WorldState, row: number, id: number): boolean {
  return isClaimed(state, row) && entryFor(claimsOf(state, row), id) !== undefined;
}
