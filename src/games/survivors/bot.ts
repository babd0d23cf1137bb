import type { Player } from '../../index.js';
import type { Bot } from '../../lab/bots/bot.js';
import { fighter } from './pilots.js';
import { Ship } from './ship.js';

/** The playground's autopilot. */
const autopilot: Bot = (world, player) => {
  const ship = new Ship(world, player);
  return (dt) => ship.fly(fighter(world, world.player(player) as Player), dt);
};

export default autopilot;
