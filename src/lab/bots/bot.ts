import type { PlayerId, World } from '../../index.js';

/**
 * A way of playing. It is called once, with a player who is already in the world, and returns the turn that the player
 * takes before each step of `dt` seconds. A run repeats exactly if its bot reads nothing but the world and `seed`.
 */
export type Bot = (world: World, player: PlayerId, seed?: number) => (dt: number) => void;

/** A bot that is `async`, or whose turn is. The world stands still until each promise has settled. */
export type AsyncBot = (
  world: World,
  player: PlayerId,
  seed?: number,
) => PromiseLike<(dt: number) => unknown> | ((dt: number) => PromiseLike<unknown>);
