import type { Pack } from '../../index.js';
import type { Bot } from './bot.js';
import { farm } from './farm.js';
import { flee } from './flee.js';
import { kite } from './kite.js';

/** Stands where it started. */
const idle: Bot = () => () => {};

export const bots = Object.freeze({ kite, flee, idle, farm });

export type BotName = keyof typeof bots;

export function defaultBot(pack: Pack): BotName {
  return pack.waves ? 'kite' : 'farm';
}
