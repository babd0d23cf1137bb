import type { Pack } from '../../index.js';
import type { Bot } from './bot.js';
import { explore } from './explore.js';
import { farm } from './farm.js';
import { flee } from './flee.js';
import { kite } from './kite.js';
import { slay } from './slay.js';

/** Stands where it started. */
const idle: Bot = () => () => {};

/** The built-in bots. One of your own may call any of them for its movement. */
export const bots = Object.freeze({ kite, flee, idle, farm, explore, slay });

export type BotName = keyof typeof bots;

export function defaultBot(pack: Pack): BotName {
  return pack.waves ? 'kite' : 'farm';
}

export function botNamed(name: string): Bot {
  if (Object.hasOwn(bots, name)) return bots[name as BotName];
  throw new RangeError(`Unknown bot "${name}". The bots are: ${Object.keys(bots).join(', ')}.`);
}
