import { EnemyFlag } from '../api/views.js';
import { endCast } from '../bodies/casting.js';
import { has, hasBody, isPlayer, isPrevented, targetOf, typeOf } from '../bodies/combatant.js';
import { isDashing, isFleeing, isImmune, isReturning } from '../bodies/enemy.js';
import { preventsOf, statusesOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { PREVENT_SHIFT, Trait, type WritableRows } from '../state/rows.js';
import { schedule } from './schedule.js';
import { steer } from './steering.js';
import { huntNearest } from './targeting.js';

const STATUS_FLAGS = { slow: EnemyFlag.slowed, stun: EnemyFlag.stunned, burn: EnemyFlag.burning } as const;

/**
 * Works out afresh all that follows from the rows that `edit` has marked: what their statuses prevent, how their bodies
 * move and look, and when they next wake. It draws no random number and sends no event, so its order does not matter.
 */
export function syncEdited(state: WorldState): void {
  const { edited } = state;
  const rows = state.rows as WritableRows;
  for (let at = 0; at < edited.count; at++) {
    const row = edited.items[at];
    rows.traits[row] = (rows.traits[row] & ((1 << PREVENT_SHIFT) - 1)) | (preventsOf(state, row) << PREVENT_SHIFT);
    if (hasBody(state, row) && !isPlayer(state, row)) {
      if (isPrevented(state, row, Prevent.skills)) endCast(state, row);
      if (targetOf(state, row) < 0) huntNearest(state, row);
      show(state, row);
      steer(state, row);
    }
    schedule(state, row);
    rows.traits[row] &= ~Trait.edited;
  }
  edited.count = 0;
}

/** Writes what a renderer sees. The flag `moving` is left for the reader, since every step changes it. */
function show(state: WorldState, row: number): void {
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  let flags = targetOf(state, row) < 0 ? 0 : EnemyFlag.fighting;
  if (typeOf(state, row).boss) flags |= EnemyFlag.boss;
  if (has(state, row, Trait.resident)) flags |= EnemyFlag.resident;
  if (has(state, row, Trait.protected)) flags |= EnemyFlag.protected;
  if (has(state, row, Trait.enraged)) flags |= EnemyFlag.enraged;
  if (isReturning(state, row)) flags |= EnemyFlag.returning;
  if (isImmune(state, row)) flags |= EnemyFlag.immune;
  if (isFleeing(state, row)) flags |= EnemyFlag.fleeing;
  if (state.rows.cast[row]) flags |= isDashing(state, row) ? EnemyFlag.dashing : EnemyFlag.windingUp;
  for (const { kind } of statusesOf(state, row)) flags |= STATUS_FLAGS[kind];
  slots.shown[slot] = flags;
  slots.type[slot] = state.rows.type[row];
  slots.radius[slot] = typeOf(state, row).radius;
  slots.windup[slot] = 0;
}
