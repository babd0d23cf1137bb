import type { PlayerId } from '../pack/values.js';
import { entryFor } from '../state/by-player.js';
import { type Claim, Trait } from '../state/enemies.js';
import { has, setTrait } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';

// Most enemies are only ever hurt by one player. That claim is held in columns, since an object for each wounded enemy
// of a large crowd makes every garbage collection long. A second claimant turns it into a list.

const NO_CLAIMS: readonly Claim[] = [];

/** Who has hurt it, in the order of first hits. */
export function claimsOf(state: WorldState, row: number): readonly Claim[] {
  const { claims, soleClaimant, soleDamage } = state.enemies;
  if (!has(state, row, Trait.soleClaim)) return claims[row] ?? NO_CLAIMS;
  return [{ player: soleClaimant[row] as PlayerId, damage: soleDamage[row], recency: 0 }];
}

export function isClaimed(state: WorldState, row: number): boolean {
  return has(state, row, Trait.soleClaim) || state.enemies.claims[row] !== undefined;
}

export function setClaims(state: WorldState, row: number, claims: readonly Claim[] = NO_CLAIMS): void {
  const { enemies } = state;
  if (claims.length > 0) allocateGroup(enemies, 'claimed');
  if (enemies.groups.has('claimed')) enemies.claims[row] = claims.length > 0 ? [...claims] : undefined;
  if (!has(state, row, Trait.soleClaim)) return;
  setTrait(state, row, Trait.soleClaim, false);
  enemies.soleClaimant[row] = undefined;
  enemies.soleDamage[row] = 0;
}

export function addClaim(state: WorldState, row: number, player: PlayerId, damage: number): void {
  const { enemies } = state;
  if (!isClaimed(state, row)) {
    allocateGroup(enemies, 'soleClaim');
    setTrait(state, row, Trait.soleClaim, true);
    enemies.soleClaimant[row] = player;
  }
  if (has(state, row, Trait.soleClaim)) {
    if (enemies.soleClaimant[row] === player) {
      enemies.soleDamage[row] += damage;
      return;
    }
    setClaims(state, row, claimsOf(state, row));
  }
  const claims = enemies.claims[row] as Claim[];
  const own = entryFor(claims, player);
  const recency = ++state.values.claimsMade;
  if (own) {
    own.damage += damage;
    own.recency = recency;
  } else claims.push({ player, damage, recency });
}

/** A player who leaves loses every claim, and is no longer credited with burns. */
export function dropClaims(state: WorldState, player: PlayerId): void {
  const { claims, soleClaimant, statuses, count } = state.enemies;
  const theirs = (claim: Claim): boolean => claim.player === player;
  for (let row = 0; row < count; row++) {
    if (has(state, row, Trait.soleClaim) ? soleClaimant[row] === player : claims[row]?.some(theirs)) {
      const others = claimsOf(state, row).filter((claim) => !theirs(claim));
      setClaims(state, row, others);
    }
    const borne = statuses[row];
    if (borne) for (const status of borne) if (status.by === player) status.by = null;
  }
}
