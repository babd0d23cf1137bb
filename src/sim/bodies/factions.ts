// Who is on which side. Only foes can hurt each other.

import { NOBODY, Side, Trait } from '../state/rows.js';
import { creditOf, has, isInPlay, isPlayer, rowOf } from './combatant.js';
import type { WorldState } from './world-state.js';

/** `values.armies` counts down from here, so that the AI gets a whole step to forget foes who have gone. */
export const ARMIES_LINGER = 2;

/** The side that it is on now, charms included. */
export function factionOf(state: WorldState, row: number): number {
  return state.crowd.slots.faction[state.rows.slot[row]];
}

export function isFoeOf(state: WorldState, faction: number, row: number): boolean {
  return state.rules.hostile[faction][factionOf(state, row)] === 1;
}

export function areFoes(state: WorldState, row: number, other: number): boolean {
  return row !== other && isFoeOf(state, factionOf(state, row), other);
}

/** True of one that this combatant could have as its target. */
export function isFairGame(state: WorldState, row: number, other: number): boolean {
  return isInPlay(state, other) && areFoes(state, row, other);
}

/** The id of the player who is credited with what it does now: nobody, for a pet that has been turned against its owner. */
export function loyaltyOf(state: WorldState, row: number): number {
  const credit = creditOf(state, row);
  const player = credit === NOBODY ? NOBODY : rowOf(state, credit);
  return player >= 0 && factionOf(state, row) !== factionOf(state, player) && areFoes(state, row, player)
    ? NOBODY
    : credit;
}

/** Allies are of one faction, or both on the players' side. */
export function isAllyOf(state: WorldState, faction: number, row: number): boolean {
  const { hostile, friendly } = state.rules;
  const other = factionOf(state, row);
  return !hostile[faction][other] && (faction === other || friendly[faction] + friendly[other] === 2);
}

export function isFriendly(state: WorldState, row: number): boolean {
  return state.rules.friendly[factionOf(state, row)] === 1;
}

/** True if a full pool may not evict it. */
export function isProtected(state: WorldState, row: number): boolean {
  return has(state, row, Trait.protected) || isFriendly(state, row);
}

/** How many living enemies are foes of a faction. */
export function enemiesAgainst({ rules, census }: WorldState, faction: number): number {
  const foes = rules.hostile[faction];
  let count = 0;
  for (let other = 0; other < foes.length; other++) count += foes[other] * census.byFaction[other];
  return count;
}

/** Writes the side in a body's slot. Call it only while the census does not count that body. */
export function showFaction(state: WorldState, row: number, faction: number): void {
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).faction[slot] = faction;
  if (faction !== (isPlayer(state, row) ? Side.players : Side.enemies)) state.values.armies = ARMIES_LINGER;
}

/** True if any enemy is not of `enemies`, or any player not of `players`. */
export function hasArmies(state: WorldState): boolean {
  const { census, players } = state;
  return (
    census.byFaction[Side.enemies] < census.living || players.some(({ row }) => factionOf(state, row) !== Side.players)
  );
}
