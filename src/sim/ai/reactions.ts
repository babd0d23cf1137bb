import { claimsOf } from '../combat/claims.js';
import { healEnemy } from '../combat/damage.js';
import type { Reaction } from '../pack/abilities.js';
import { rowsInCircle } from '../space/queries.js';
import { entryFor } from '../state/by-player.js';
import { due, NEVER, repeatAfter } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { type Fight, Trait } from '../state/enemies.js';
import { distanceTo, has, isAlive, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { roll } from '../state/random.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { cancelAction } from './abilities/action.js';
import { mustWaitToUse, useAbility } from './abilities/attack.js';
import { callForHelp } from './assist.js';
import { steer } from './steering.js';

/** Tries a type's reactions, in order, for an enemy that has a target. */
export function react(state: WorldState, row: number, fight: Fight, target: PlayerState): void {
  const { reactions } = typeOf(state, row);
  for (let index = 0; index < reactions.length && isAlive(state, row); index++) {
    const reaction = reactions[index];
    const deadline = fight.reactAt[index] ?? 0;
    if (!due(state, deadline) || !holds(state, row, reaction.when, fight, target)) continue;
    // Otherwise a player could spend a boss's one use of an ability by stepping out of its range or sight.
    if (reaction.do.use && mustWaitToUse(state, row, reaction.do.use, target)) continue;
    fight.reactAt[index] = reaction.every === undefined ? NEVER : repeatAfter(state, deadline, reaction.every);
    if (roll(state.streams.combat, reaction.chance)) perform(state, row, reaction.do, fight, target);
  }
}

function healthShare({ enemies }: WorldState, row: number): number {
  return enemies.hp[row] / enemies.maxHp[row];
}

/** The other enemy within `assistRange` with the least share of its HP, or -1. */
function weakestAlly(state: WorldState, row: number): number {
  let weakest = -1;
  const near = rowsInCircle(state, xOf(state, row), yOf(state, row), typeOf(state, row).assistRange, true);
  for (let at = 0; at < near.count; at++) {
    const other = near.rows[at];
    if (other !== row && (weakest < 0 || healthShare(state, other) < healthShare(state, weakest))) weakest = other;
  }
  return weakest;
}

/** An attacker has engaged it, or has hurt it and is still in the fight. One that it only noticed is none. */
function hasAttackers(state: WorldState, row: number, { threats }: Fight, least: number): boolean {
  const { enemies } = state;
  let missing = least - enemies.attackers[row];
  for (const { player } of claimsOf(state, row)) {
    if (missing <= 0) break;
    const counted = state.playerById.get(player)?.attacking === enemies.id[row];
    if (!counted && entryFor(threats, player)) missing--;
  }
  return missing <= 0;
}

function holds(state: WorldState, row: number, when: Reaction['when'], fight: Fight, target: PlayerState): boolean {
  const { hpBelow, allyHpBelow, attackersAtLeast, targetBeyond, after } = when;
  if (hpBelow !== undefined && healthShare(state, row) >= hpBelow) return false;
  if (attackersAtLeast !== undefined && !hasAttackers(state, row, fight, attackersAtLeast)) return false;
  if (targetBeyond !== undefined && distanceTo(state, row, target.x, target.y) <= targetBeyond) return false;
  if (after !== undefined && !due(state, fight.startedAt + after)) return false;
  if (allyHpBelow === undefined) return true;
  const ally = weakestAlly(state, row);
  return ally >= 0 && healthShare(state, ally) < allyHpBelow;
}

/** Each factor replaces an earlier enrage's, so that repeating never compounds; a factor of 1 leaves it. */
function enrage(state: WorldState, row: number, speed: number, damage: number): void {
  const { enemies } = state;
  const calm = !has(state, row, Trait.enraged);
  allocateGroup(enemies, 'enraged');
  enemies.traits[row] |= Trait.enraged;
  if (calm || speed !== 1) enemies.rageSpeed[row] = speed;
  if (calm || damage !== 1) enemies.rageDamage[row] = damage;
}

function perform(state: WorldState, row: number, deed: Reaction['do'], fight: Fight, target: PlayerState): void {
  const { enemies } = state;
  if (deed.signal !== undefined) emit(state, 'signalled', { id: enemies.id[row], name: deed.signal });
  if (deed.heal) healEnemy(state, row, enemies.maxHp[row] * deed.heal);
  if (deed.healAlly) {
    const ally = weakestAlly(state, row);
    if (ally >= 0) healEnemy(state, ally, enemies.maxHp[ally] * deed.healAlly);
  }
  if (deed.callHelp) callForHelp(state, row, target, deed.callHelp, false);
  if (deed.enrage) enrage(state, row, deed.enrage.speed, deed.enrage.damage);
  if (deed.flee) {
    cancelAction(state, row);
    fight.fleeUntil = Math.max(fight.fleeUntil, state.values.time + deed.flee);
  }
  steer(state, row);
  if (deed.use) useAbility(state, row, deed.use);
}
