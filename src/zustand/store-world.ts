import { createWorld, type PackTables, type Player, type PlayerStats, restoreWorld, type World } from '../index.js';
import { arena } from '../packs/index.js';
import type { EnemyStoreOptions, ResetOptions } from './types.js';

/** The id of the store's one player. */
export const PLAYER = 1;
export const UNKILLABLE = { hp: Number.POSITIVE_INFINITY, maxHp: Number.POSITIVE_INFINITY };

/**
 * Creates the store's world, or restores it from a snapshot. The player gets `stats`, unless the snapshot already has a
 * player.
 */
export function createStoreWorld(
  options: EnemyStoreOptions,
  stats: PlayerStats = {},
  { snapshot, allowPackChange }: ResetOptions = {},
): World {
  const { pack = arena as PackTables, waves = false, kernel, damageFormula, systems, seed, dead } = options;
  const world =
    snapshot === undefined
      ? createWorld(pack, { seed, waves, kernel, damageFormula, systems, dead })
      : restoreWorld(pack, snapshot, { kernel, damageFormula, systems, allowPackChange });
  const player = world.player(PLAYER);
  if (!player) world.addPlayer({ id: PLAYER, ...stats, ...UNKILLABLE });
  else if (player.hp !== UNKILLABLE.hp) world.updatePlayer(PLAYER, UNKILLABLE);
  return world;
}

/**
 * Picks the stats in `given` that should survive a `reset`, with their values read back from `player`. Position and
 * timers do not survive.
 */
export function persistentStats(given: PlayerStats, player: Player): PlayerStats {
  const { id, x, y, z, alive, hp, maxHp, target, cooldown, cooldowns, ...stats } = player;
  const named: Record<string, unknown> = { ...given, attackInterval: given.attackInterval ?? given.aspd };
  return Object.fromEntries(Object.entries(stats).filter(([name]) => named[name] !== undefined));
}
