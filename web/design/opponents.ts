import type { Player, PlayerId, Point, World } from 'mobwright';
import { bots } from 'mobwright/lab';
import { FloorPlan } from '../floor-plan.js';
import { clamp } from '../geometry.js';
import type { DuelSetup } from './duel.js';

export type Opponent = 'dummy' | 'bot' | 'you';

/** Plays the player for one step. `direction` is the visitor's, with a length of at most 1. */
export type Turn = (dt: number, direction: Point) => void;

/** Walks where the visitor steers, and swings at the nearest enemy in range. */
function visitor(world: World, id: PlayerId): Turn {
  const plan = new FloorPlan(world.pack.grid);
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  return (dt, direction) => {
    const me = world.player(id) as Player;
    const stride = me.speed * dt;
    const { x, y } = plan.slide(me, { x: me.x + direction.x * stride, y: me.y + direction.y * stride });
    world.movePlayer(id, clamp(x, minX, maxX), clamp(y, minY, maxY));
    const target = world.nearest(x, y, me.attackRange);
    if (target === undefined) world.stopAttack(id);
    else if (target !== me.target) world.startAttack(id, target);
  };
}

export function takeControl(world: World, id: PlayerId, opponent: Opponent, bot: DuelSetup['bot']): Turn {
  world.stopAttack(id);
  if (opponent === 'you') return visitor(world, id);
  return bots[opponent === 'dummy' ? 'idle' : bot](world, id);
}
