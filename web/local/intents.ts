import { EnemyFlag, type Player, type World } from 'mobwright';
import type { Camera } from '../draw/camera.js';
import type { Intent } from '../draw/overlay.js';

/** More lines than this would hide the crowd that they explain. */
const MOST_INTENTS = 250;

/** `withHome` asks `explain`, which may look at the whole crowd: it is for residents and for one chosen enemy. */
export function intentOf(world: World, id: number, withHome: boolean): Intent | undefined {
  const enemy = world.enemy(id);
  if (!enemy) return undefined;
  const target = enemy.target === undefined ? undefined : world.player(enemy.target);
  const intent = { at: enemy, goal: enemy.goal, target };
  if (!withHome) return intent;
  const { home, wanderRadius, aggroRange, route, threat: list } = world.explain(id);
  const threat = list.map(({ player, threat }) => ({ ...(world.player(player) as Player), threat }));
  // One that is fighting has no use for its aggro range.
  return { ...intent, home, wanderRadius, aggroRange: target ? 0 : aggroRange, route, threat };
}

/** The enemies in or near the view; of a large crowd, an even sample. */
export function intentsInView(world: World, camera: Camera): Intent[] {
  const { count, id, x, y, flags } = world.columns;
  const intents: Intent[] = [];
  for (let at = 0; at < count; at += Math.ceil(count / MOST_INTENTS)) {
    if (!camera.sees(x[at], y[at], camera.halfWidth)) continue;
    const intent = intentOf(world, id[at], (flags[at] & EnemyFlag.resident) !== 0);
    if (intent) intents.push(intent);
  }
  return intents;
}
