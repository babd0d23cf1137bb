import type { Player, StatusEffect, StatusType, World } from '../../index.js';
import type { Timers } from '../ledger/ledger.js';

const READY_MADE: Record<string, ((status: StatusEffect, type: StatusType) => Partial<StatusEffect>) | undefined> = {
  slow: ({ factor }, { speed }) => ({ factor: Math.min(1, factor ?? speed) }),
  burn: (status, { perSecond }) => ({ perSecond: status.perSecond ?? perSecond }),
};

export function timersOf({ statusEffects, cooldowns }: Player): Timers | undefined {
  // JSON has no infinity, and a status may last for ever.
  const lasting = statusEffects.map((status) => ({
    ...status,
    seconds: Math.min(status.seconds as number, Number.MAX_VALUE),
  }));
  const waiting = Object.entries(cooldowns).filter(([, seconds]) => seconds > 0);
  return lasting.length + waiting.length > 0
    ? { statuses: lasting, cooldowns: Object.fromEntries(waiting) }
    : undefined;
}

/**
 * Gives a character its timers back, `away` seconds after they were read. Cooldowns have run on meanwhile. Statuses
 * have not, or logging out would be a cure for poison. Whatever the pack does not have is dropped.
 */
export function restoreTimers(world: World, id: number, { statuses, cooldowns }: Timers, away: number): void {
  const present = (world.player(id) as Player).cooldowns;
  const waiting = Object.entries(cooldowns)
    .filter(([skill, seconds]) => Object.hasOwn(present, skill) && seconds - away > present[skill])
    .map(([skill, seconds]) => [skill, seconds - away]);
  if (waiting.length > 0) world.updatePlayer(id, { cooldowns: Object.fromEntries(waiting) });
  for (const status of statuses) {
    const type = world.pack.statuses[status.kind];
    // A shield would come back whole, however much of it had been used.
    if (!type || type.absorb) continue;
    // One of the ready-made three takes only its own numbers, whatever another pack meant by its name.
    const numbers = type.builtIn ? READY_MADE[status.kind]?.(status, type) : status;
    world.applyPlayerStatus(id, { ...numbers, kind: status.kind, seconds: status.seconds, stacks: status.stacks });
  }
}
