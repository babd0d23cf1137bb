import { cancelAction } from '../ai/abilities/action.js';
import { steer } from '../ai/steering.js';
import type { StatusEffect } from '../api/options.js';
import { due } from '../state/clock.js';
import type { Status } from '../state/enemies.js';
import { isAlive, isReturning, typeOf, wake } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { damageEnemy } from './damage.js';

/** A burn whose steps add up to the enemy's HP kills it, however the sum rounds. */
const LETHAL_SLACK = 1 + 1e-6;

/** False if the enemy shrugs it off. A weaker status waits behind a stronger one, and counts once that ends. */
export function applyStatus(state: WorldState, row: number, effect: StatusEffect): boolean {
  if (typeOf(state, row).statusImmune || isReturning(state, row) || effect.seconds === 0) return false;
  const { kind } = effect;
  const added: Status = {
    kind,
    strength: kind === 'slow' ? -effect.factor : kind === 'burn' ? effect.perSecond : 1,
    until: state.values.time + effect.seconds,
    by: kind === 'burn' && effect.by !== undefined && state.playerById.has(effect.by) ? effect.by : null,
  };
  const covers = (a: Status, b: Status): boolean => a.kind === b.kind && a.strength >= b.strength && a.until >= b.until;
  const others = (state.enemies.statuses[row] ?? []).filter((status) => !covers(added, status));
  if (!others.some((status) => covers(status, added))) others.push(added);
  if (kind === 'stun') cancelAction(state, row);
  setStatuses(state, row, others);
  return true;
}

export function clearStatuses(state: WorldState, row: number, kind: Status['kind'] | undefined): void {
  const statuses = state.enemies.statuses[row];
  if (statuses) setStatuses(state, row, kind ? statuses.filter((status) => status.kind !== kind) : []);
}

function setStatuses(state: WorldState, row: number, statuses: Status[]): void {
  allocateGroup(state.enemies, 'afflicted');
  state.enemies.statuses[row] = statuses.length > 0 ? statuses : undefined;
  steer(state, row);
  wake(state, row);
}

/** The strongest of a kind that lasts beyond the time `after`. */
function strongest(state: WorldState, row: number, kind: Status['kind'], after: number): Status | undefined {
  const statuses = state.enemies.statuses[row];
  let best: Status | undefined;
  for (let at = 0; statuses && at < statuses.length; at++) {
    const status = statuses[at];
    if (status.kind === kind && status.until > after && (!best || status.strength > best.strength)) best = status;
  }
  return best;
}

/** When the strongest status of a kind ends; 0 if there is none. */
export function statusUntil(state: WorldState, row: number, kind: Status['kind']): number {
  return strongest(state, row, kind, 0)?.until ?? 0;
}

export function slowFactor(state: WorldState, row: number): number {
  const slow = strongest(state, row, 'slow', 0);
  return slow ? -slow.strength : 1;
}

/** Burns for the part of this step that each burn covered, then drops what has ended. */
export function runStatuses(state: WorldState, row: number): void {
  const { enemies, values } = state;
  if (!enemies.statuses[row]) return;
  for (let from = values.time - state.dt; from < values.time; ) {
    const burn = strongest(state, row, 'burn', from);
    if (!burn) break;
    const to = Math.min(burn.until, values.time);
    const amount = burn.strength * (to - from);
    const lethal = amount * LETHAL_SLACK >= enemies.hp[row];
    damageEnemy(state, row, lethal ? enemies.hp[row] : amount, { by: burn.by ?? undefined, quiet: true });
    if (!isAlive(state, row)) return;
    from = to;
  }
  const statuses = enemies.statuses[row];
  if (!statuses.some((status) => due(state, status.until))) return;
  setStatuses(
    state,
    row,
    statuses.filter((status) => !due(state, status.until)),
  );
}
