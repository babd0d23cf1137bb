import type { PackTables, Player, StatusEffect, StatusType, World } from '../../index.js';
import type { Timers } from '../ledger/ledger.js';

const READY_MADE: Record<string, ((status: StatusEffect, type: StatusType) => Partial<StatusEffect>) | undefined> = {
  slow: ({ factor }, { speed }) => ({ factor: Math.min(1, factor ?? speed) }),
  burn: (status, { perSecond }) => ({ perSecond: status.perSecond ?? perSecond }),
};

/**
 * When each skill that a character has used is ready again, in epoch milliseconds. The world reports only the skills
 * that it has now, and putting one away, or visiting a zone without it, must not reset its cooldown.
 */
export type Deadlines = Map<string, number>;

/** True if the pack has a skill of that id that a player may be given. */
export function hasSkill({ skills, sharedSkills }: PackTables, skill: string): boolean {
  return skills.some(({ id }, index) => id === skill && index < sharedSkills);
}

/** Reads a character's timers, and brings `deadlines` up to date with them. */
export function timersOf({ statusEffects, cooldowns }: Player, deadlines: Deadlines): Timers | undefined {
  const now = Date.now();
  for (const [skill, seconds] of Object.entries(cooldowns)) deadlines.set(skill, now + 1000 * seconds);
  // A skill that waits for ever is one that is used once in each fight.
  for (const [skill, at] of deadlines) if (at <= now || at === Number.POSITIVE_INFINITY) deadlines.delete(skill);
  // JSON has no infinity, and a status may last for ever.
  const lasting = statusEffects.map((status) => ({
    ...status,
    seconds: Math.min(status.seconds as number, Number.MAX_VALUE),
  }));
  const waiting = Array.from(deadlines, ([skill, at]) => [skill, (at - now) / 1000]);
  return lasting.length + waiting.length > 0
    ? { statuses: lasting, cooldowns: Object.fromEntries(waiting) }
    : undefined;
}

/**
 * Gives a character the timers that were read at `readAt`, in epoch milliseconds. Cooldowns have run on meanwhile.
 * Statuses have not, or logging out would be a cure for poison. A status that the pack does not have is dropped.
 */
export function restoreTimers(world: World, id: number, timers: Timers, readAt: number, deadlines: Deadlines): void {
  const now = Date.now();
  const present = (world.player(id) as Player).cooldowns;
  for (const [skill, seconds] of Object.entries(timers.cooldowns)) {
    const at = Math.max(Math.min(readAt, now) + 1000 * seconds, deadlines.get(skill) ?? 0);
    const left = (at - now) / 1000;
    deadlines.set(skill, at);
    if (hasSkill(world.pack, skill) && left > (Object.hasOwn(present, skill) ? present[skill] : 0)) {
      world.updatePlayer(id, { cooldowns: { [skill]: left } });
    }
  }
  for (const status of timers.statuses) {
    const type = world.pack.statuses[status.kind];
    // A shield would come back whole, however much of it had been used.
    if (!type || type.absorb) continue;
    // One of the ready-made three takes only its own numbers, whatever another pack meant by its name.
    const numbers = type.builtIn ? READY_MADE[status.kind]?.(status, type) : status;
    world.applyPlayerStatus(id, { ...numbers, kind: status.kind, seconds: status.seconds, stacks: status.stacks });
  }
}
