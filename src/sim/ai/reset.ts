import { isClaimed, setClaims } from '../combat/claims.js';
import { setPhase } from '../combat/phases.js';
import { addsOf, livingAdds } from '../population/adds.js';
import { despawn } from '../population/life.js';
import { due } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { Trait } from '../state/enemies.js';
import { has, livingRow, setTrait, typeOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { steer } from './steering.js';

/** Seconds with no target, hit or attacker in range after which a resident heals. */
const LEFT_ALONE = 10;

/** Undoes a fight: wounds, loot claims, phases, enrage and adds. */
export function reset(state: WorldState, row: number): void {
  const { enemies } = state;
  enemies.hp[row] = enemies.maxHp[row];
  setClaims(state, row);
  setTrait(state, row, Trait.enraged, false);
  if (enemies.phase[row] > 0) setPhase(state, row, 0);
  dismissAdds(state, row);
  steer(state, row);
}

/** Despawns the adds of this life, then theirs, and so on. */
function dismissAdds(state: WorldState, row: number): void {
  const leaving = livingAdds(state, row).filter((add) => !has(state, add, Trait.leftOver));
  for (let at = 0; at < leaving.length; at++) {
    for (const add of livingAdds(state, leaving[at])) leaving.push(add);
    despawn(state, leaving[at], 'removed');
  }
  livingAdds(state, row);
}

function hasAdds(state: WorldState, row: number): boolean {
  const ofThisLife = (add: number): boolean => add >= 0 && !has(state, add, Trait.leftOver);
  return addsOf(state, row)?.some((id) => ofThisLife(livingRow(state, id))) ?? false;
}

/** True if a resident that is out of any fight will heal and reset, once it has been left alone. */
export function mends(state: WorldState, row: number): boolean {
  const { enemies } = state;
  const marked =
    enemies.hp[row] < enemies.maxHp[row] ||
    enemies.phase[row] > 0 ||
    has(state, row, Trait.enraged) ||
    isClaimed(state, row) ||
    hasAdds(state, row);
  return marked && has(state, row, Trait.resident) && typeOf(state, row).heals;
}

export function mendsAt(state: WorldState, row: number): number {
  return state.enemies.disturbedAt[row] + LEFT_ALONE;
}

export function mendIfLeftAlone(state: WorldState, row: number): void {
  const { enemies } = state;
  if (!mends(state, row) || !due(state, mendsAt(state, row))) return;
  const wounded = enemies.hp[row] < enemies.maxHp[row];
  reset(state, row);
  if (wounded) emit(state, 'healed', { id: enemies.id[row], hp: enemies.hp[row] });
}
