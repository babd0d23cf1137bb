import type { PlayerId, World } from '../../index.js';

/**
 * A scripted player. The lab calls it once, when the player is already in the world. It returns a function that the lab
 * calls before each step of `dt` seconds. A run repeats exactly if its bot reads nothing but the world and `seed`.
 */
export type Bot = (world: World, player: PlayerId, seed?: number) => (dt: number) => void;

/** A bot that is `async`, or that returns an `async` function. The lab waits for each promise before it steps. */
export type AsyncBot = (
  world: World,
  player: PlayerId,
  seed?: number,
) => PromiseLike<(dt: number) => unknown> | ((dt: number) => PromiseLike<unknown>);
