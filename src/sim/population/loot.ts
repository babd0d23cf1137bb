import type { EventFields } from '../api/events.js';
import { claimsOf } from '../bodies/claims.js';
import { has, playerAt, rowOf, typeOf } from '../bodies/combatant.js';
import { xpOf } from '../bodies/stats.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Drop, DropRow } from '../pack/enemy-type.js';
import type { PlayerId } from '../pack/values.js';
import { comparePlayerIds, type PlayerState } from '../state/players.js';
import { countWithin, roll } from '../state/random.js';
import { Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';

/** A claim under the game's own name for its player. */
type Claim = { player: PlayerId; damage: number; recency: number };

type Rewards = Pick<EventFields['died'], 'xp' | 'lootFor' | 'xpFor' | 'drops' | 'contributors'>;

/** Rolls what a dying enemy pays, and says to whom. Only one that a player has hurt, or that the game itself has killed, pays. */
export function settleRewards(state: WorldState, row: number, { source, cause, skill }: Blow): Rewards {
  const claims = claimsOf(state, row).map(({ id, damage, recency }) => {
    return { player: (playerAt(state, rowOf(state, id)) as PlayerState).id, damage, recency };
  });
  const byGame = source < 0 && skill < 0 && (cause === 'command' || cause === 'status');
  const pays = has(state, row, Trait.rewards) && (claims.length > 0 || byGame);
  const xp = pays ? xpOf(state, row) : 0;
  const contributors = claims.map(({ player, damage }) => ({ player, damage }));
  const rewards: Rewards = { xp, xpFor: [], drops: [], contributors };
  if (!pays) return rewards;
  const owner = lootOwner(state, claims);
  if (owner !== undefined) {
    rewards.lootFor = owner;
    rewards.xpFor = state.pack.combat.xpShare === 'damage' ? splitXp(xp, claims) : [{ player: owner, xp }];
  }
  const dropRate = owner === undefined ? 1 : (state.playerById.get(owner)?.dropRate ?? 1);
  rewards.drops = rollDrops(state, typeOf(state, row).drops, dropRate);
  return rewards;
}

function lootOwner(state: WorldState, claims: readonly Claim[]): PlayerId | undefined {
  const best = (order: (a: Claim, b: Claim) => number): PlayerId | undefined => [...claims].sort(order)[0]?.player;
  switch (state.pack.combat.lootOwner) {
    case 'first-hit':
      return claims[0]?.player;
    case 'most-damage':
      return best((a, b) => b.damage - a.damage || comparePlayerIds(a.player, b.player));
    case 'killer':
      // A player who kills it is the last to have hurt it.
      return best((a, b) => b.recency - a.recency);
  }
}

/** By damage dealt, in whole points; those left over go to the largest remainders. */
function splitXp(xp: number, claims: readonly Claim[]): Rewards['xpFor'] {
  const total = claims.reduce((sum, claim) => sum + claim.damage, 0);
  const exact = claims.map((claim) => xp * (claim.damage / total));
  const shares = claims.map(({ player }, at) => ({ player, xp: Math.floor(exact[at]) }));
  const remainder = (at: number): number => exact[at] - Math.floor(exact[at]);
  const order = [...claims.keys()].sort(
    (a, b) => remainder(b) - remainder(a) || comparePlayerIds(claims[a].player, claims[b].player),
  );
  let left = shares.reduce((sum, share) => sum - share.xp, xp);
  for (const at of order) {
    const extra = Math.min(1, left);
    shares[at].xp += extra;
    left -= extra;
  }
  return shares;
}

function rollDrops({ streams }: WorldState, rows: readonly DropRow[], dropRate: number): Rewards['drops'] {
  const succeeds = (drop: Drop): boolean => roll(streams.loot, drop.chance * dropRate);
  const drops: Rewards['drops'] = [];
  for (const row of rows) {
    const drop = ('oneOf' in row ? row.oneOf : [row]).find(succeeds);
    const quantity = drop ? countWithin(streams.loot, drop.quantity) : 0;
    if (drop && quantity > 0) drops.push({ item: drop.item, quantity });
  }
  return drops;
}
