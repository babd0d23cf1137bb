import { createWorld, type PackTables, type Player, type PlayerStats, restoreWorld, type World } from '../index.js';
import { arena } from '../packs/index.js';
import type { EnemyStoreOptions, ResetOptions } from './types.js';

/** The id of the store's one player. */
export const PLAYER = 1;
export const UNKILLABLE = { hp: Number.POSITIVE_INFINITY, maxHp: Number.POSITIVE_INFINITY };

/** A new world, or a snapshot's. Its player gets `stats`, unless the snapshot brings a player with its own. */
export function openWorld(
  options: EnemyStoreOptions,
  stats: PlayerStats = {},
  { snapshot, allowPackChange }: ResetOptions = {},
): World {
  const { pack = arena as PackTables, waves = false, kernel, damageFormula, seed, dead } = options;
  const world =
    snapshot === undefined
      ? createWorld(pack, { seed, waves, kernel, damageFormula, dead })
      : restoreWorld(pack, snapshot, { kernel, damageFormula, allowPackChange });
  const player = world.player(PLAYER);
  if (!player) world.addPlayer({ id: PLAYER, ...stats, ...UNKILLABLE });
  else if (player.hp !== UNKILLABLE.hp) world.updatePlayer(PLAYER, UNKILLABLE);
  return world;
}

/** Of the stats that `setPlayer` has just given to `player`, those that outlast a game. A place or a timer does not. */
export function lastingStats(given: PlayerStats, player: Player): PlayerStats {
  const { id, x, y, z, alive, hp, maxHp, target, cooldown, ...stats } = player;
  const named: Record<string, unknown> = { ...given, attackInterval: given.attackInterval ?? given.aspd };
  return Object.fromEntries(Object.entries(stats).filter(([name]) => named[name] !== undefined));
}
