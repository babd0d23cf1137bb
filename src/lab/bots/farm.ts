import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { Hunter } from './targeting.js';

/** The share of its attack range at which it stops walking. */
const STANDS_AT = 2 / 3;

/** After so many fights in a row that one enemy outlasts, it keeps away from that one for so many seconds. */
const MOST_DEFEATS = 2;
const KEEPS_AWAY = 300;

/** Walks to the nearest enemy, stands and fights until one of them is dead, and goes on to the next. */
export const farm: Bot = (world, player) => {
  const hunter = new Hunter(world);
  let foe: number | undefined;
  let defeats = 0;
  return (dt) => {
    const me = world.player(player) as Player;
    if (foe !== undefined && me.target === undefined) {
      defeats = world.enemy(foe) ? defeats + 1 : 0;
      if (defeats >= MOST_DEFEATS) hunter.shun(foe, KEEPS_AWAY);
    }
    const target = hunter.current(me) ?? hunter.attackNearest(me);
    if (target?.id !== foe) defeats = 0;
    foe = target?.id;
    if (target) hunter.closeIn(me, target, STANDS_AT * me.attackRange, dt);
  };
};
