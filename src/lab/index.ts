export type { Bot } from './bots/bot.js';
export { type BotName, bots } from './bots/index.js';
export * from './recording/index.js';
export { type Run, type RunOptions, simulate } from './simulate.js';
