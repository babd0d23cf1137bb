import { EnemyFlag, type Player, type World } from 'mobwright';
import type { Camera } from '../draw/camera.js';
import type { AiDebugInfo } from '../draw/debug-overlay.js';

/** The most enemies that get debug lines. More lines would hide the crowd. */
const MAX_SHOWN = 250;

/**
 * Collects the overlay's data for one enemy. `withHome` adds what `world.explain` gives. That call may scan the whole
 * crowd, so use it only for residents and for the selected enemy.
 */
export function aiDebugInfoOf(world: World, id: number, withHome: boolean): AiDebugInfo | undefined {
  const enemy = world.enemy(id);
  if (!enemy) return undefined;
  const target = enemy.target === undefined ? world.enemy(enemy.targetEnemy ?? -1) : world.player(enemy.target);
  const info = { at: enemy, goal: enemy.goal, target };
  if (!withHome) return info;
  const { home, wanderRadius, aggroRange, route, threat: list } = world.explain(id);
  const threat = list.map(({ player, threat }) => ({ ...(world.player(player) as Player), threat }));
  // One that is fighting has no use for its aggro range.
  return { ...info, home, wanderRadius, aggroRange: target ? 0 : aggroRange, route, threat };
}

/** The overlay's data for the enemies in or near the view. A large crowd is sampled evenly. */
export function aiDebugInfoInView(world: World, camera: Camera): AiDebugInfo[] {
  const { count, id, x, y, flags } = world.columns;
  const infos: AiDebugInfo[] = [];
  for (let at = 0; at < count; at += Math.ceil(count / MAX_SHOWN)) {
    if (!camera.isVisible(x[at], y[at], camera.halfWidth)) continue;
    const info = aiDebugInfoOf(world, id[at], (flags[at] & EnemyFlag.resident) !== 0);
    if (info) infos.push(info);
  }
  return infos;
}
