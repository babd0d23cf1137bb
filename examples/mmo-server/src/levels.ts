import type { PlayerStats } from 'mobwright';
import type { Holdings } from 'mobwright/server';

/** Level 2 takes 40 XP, level 3 takes 160, and level 4 takes 360. */
export function levelOf(xp: number): number {
  return 1 + Math.floor(Math.sqrt(xp / 40));
}

/** The server applies these as a character joins, and again whenever its XP or items change. */
export function statsOf({ xp, items }: Holdings): PlayerStats {
  const level = levelOf(xp);
  return { level, maxHp: 180 + 20 * level, damage: 15 + 5 * level, defense: items.crown ? 5 : 0 };
}
