import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { STOP_AT_RANGE, Targeting } from './targeting.js';

/** After losing this many fights in a row to one enemy, the bot ignores that enemy for `AVOID_SECONDS`. */
const MAX_DEFEATS = 2;
const AVOID_SECONDS = 300;

/** Walks to the nearest enemy, stands and fights until one of them is dead, and goes on to the next. */
export const farm: Bot = (world, player) => {
  const targeting = new Targeting(world);
  let lastTargetId: number | undefined;
  let defeats = 0;
  return (dt) => {
    const me = world.player(player) as Player;
    targeting.castManualSkill(me);
    if (lastTargetId !== undefined && me.target === undefined) {
      defeats = world.enemy(lastTargetId) ? defeats + 1 : 0;
      if (defeats >= MAX_DEFEATS) targeting.ignore(lastTargetId, AVOID_SECONDS);
    }
    const target = targeting.current(me) ?? targeting.attackNearest(me);
    if (target?.id !== lastTargetId) defeats = 0;
    lastTargetId = target?.id;
    if (target) targeting.closeIn(me, target, STOP_AT_RANGE * me.attackRange, dt);
  };
};
