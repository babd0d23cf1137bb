import { randomInt } from 'node:crypto';
import { checkAmount, checkFinite, checkFunction, checkKeys, optional } from '../../sim/api/checks.js';
import type { Reward, RewardShare } from './game-types.js';

/** For `splitAmongParty`. */
export interface PartyOptions {
  /** The members of a character's party, or nothing if it has none. */
  partyOf(characterId: number): Iterable<number> | null | undefined;
  /** How far from the kill a member may be. Default: anywhere in the zone. */
  range?: number;
  /** The share of XP that each member beyond the first adds to the total, such as 0.1. Default: 0. */
  bonus?: number;
}

/** Splits an amount into even whole parts. What is left over goes to takers chosen at random, a unit each. */
function evenParts(amount: number, takers: number): number[] {
  const parts: number[] = Array(takers).fill(Math.floor(amount / takers));
  let left = amount - parts[0] * takers;
  for (let at = randomInt(takers); left > 0; at = (at + 1) % takers) {
    parts[at] += Math.min(1, left);
    left -= Math.min(1, left);
  }
  return parts;
}

/**
 * Returns an `onReward` that splits each character's XP and loot evenly with the members of its party who are alive,
 * and near the kill. Only the `bonus` changes the totals.
 */
export function splitAmongParty(options: PartyOptions): (reward: Reward) => Reward {
  const { partyOf } = checkKeys(options, ['partyOf', 'range', 'bonus'], 'splitAmongParty: options');
  checkFunction(partyOf, 'splitAmongParty: partyOf');
  const range = optional(options.range, 'splitAmongParty: range', checkAmount) ?? Number.POSITIVE_INFINITY;
  const bonus = optional(options.bonus, 'splitAmongParty: bonus', checkFinite) ?? 0;

  return (reward) => {
    const { zone, death } = reward;
    function isPresent(id: number): boolean {
      const player = zone.world.player(id);
      return player?.alive === true && Math.hypot(player.x - death.x, player.y - death.y) <= range;
    }
    function split({ characterId, xp, items }: RewardShare): RewardShare[] {
      const members = [...new Set([characterId, ...[...(partyOf(characterId) ?? [])].filter(isPresent)])];
      const xpParts = evenParts(xp + Math.round(xp * bonus * (members.length - 1)), members.length);
      const stacks = Object.entries(items).map(([id, quantity]) => ({
        id,
        parts: evenParts(quantity, members.length),
      }));
      return members.map((member, at) => ({
        characterId: member,
        xp: xpParts[at],
        items: Object.fromEntries(stacks.flatMap(({ id, parts }) => (parts[at] > 0 ? [[id, parts[at]]] : []))),
      }));
    }
    return { ...reward, shares: reward.shares.flatMap(split) };
  };
}
