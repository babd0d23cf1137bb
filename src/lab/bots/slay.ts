import type { Enemy, Player } from '../../index.js';
import type { Bot } from './bot.js';
import { foesOf } from './steering.js';
import { STOP_AT_RANGE, Targeting } from './targeting.js';

/** Seconds between looks at the whole map. */
const SEARCH_SECONDS = 1;

/** Makes for the foe with the most HP on the map, such as a boss, and stops only for those that attack it. */
export const slay: Bot = (world, player) => {
  const targeting = new Targeting(world);
  let searchAt = 0;
  return (dt) => {
    const me = world.player(player) as Player;
    const foesWithin = (range: number): Enemy[] =>
      world.inCircle(me.x, me.y, range, foesOf(me)).map((id) => world.enemy(id) as Enemy);
    targeting.castManualSkill(me);
    let target = targeting.current(me);
    if (target?.target !== player && world.time >= searchAt) {
      searchAt = world.time + SEARCH_SECONDS;
      const attackers = foesWithin(me.attackRange).filter((foe) => foe.target === player);
      const foes = attackers.length > 0 ? attackers : foesWithin(Number.POSITIVE_INFINITY);
      target = targeting.attackFirst(
        me,
        foes.sort((a, b) => b.maxHp - a.maxHp),
      );
    }
    if (target) targeting.closeIn(me, target, STOP_AT_RANGE * me.attackRange, dt);
  };
};
