import { createWorld } from 'mobwright';
import { meadow } from 'mobwright/packs';
import { emptyWorld } from '../support/world.js';

/** Seconds in a step of `meadow`, and of the packs made here. */
export const DT = 0.05;

/** The first resident of each of `meadow`'s types. */
export const MEADOW = {
  blobby: 2000001,
  hoplet: 2000004,
  crawlid: 2000006,
  shroomkin: 2000008,
  buzzer: 2000010,
  mosswort: 2000011,
};

/** `meadow`, with its `spawned` events drained. */
export function meadowWorld(options = {}) {
  const world = createWorld(meadow, options);
  world.drainEvents();
  return world;
}

/**
 * A world whose residents have ids from 0, with its `spawned` events drained. Types start as a passive melee monster
 * of 1,000 HP; spawns start as a `wolf` at the origin.
 */
export function field(enemies, spawns = [{}], rest = {}, options = {}) {
  const world = emptyWorld(
    enemies,
    {
      tickRate: 20,
      enemyDefaults: { behavior: 'melee', hp: 1000, speed: 100, damage: 5 },
      spawns: spawns.map((spawn) => ({ enemy: 'wolf', x: 0, y: 0, ...spawn })),
      ...rest,
    },
    options,
  );
  world.drainEvents();
  return world;
}

/** Adds a player who cannot die, unless `stats` says otherwise. */
export function join(world, id, x = 0, y = 0, stats = {}) {
  world.addPlayer({ id, x, y, hp: Infinity, ...stats });
}

/** Steps for `seconds`, calling `each` after every step, and drains and returns the events. */
export function play(world, seconds, each = () => {}) {
  for (let left = Math.round(seconds / DT); left > 0; left--) {
    world.step(DT);
    each();
  }
  return world.drainEvents();
}

/** Steps until `done`, and returns the seconds that it took. */
export function until(world, done, limit = 120) {
  const start = world.tick;
  while (!done()) {
    if ((world.tick - start) * DT >= limit) throw new Error(`still not ${done} after ${limit} s`);
    world.step(DT);
  }
  return (world.tick - start) * DT;
}

/** Kills an enemy, and returns its `died`. Other events are dropped. */
export function slay(world, id, by) {
  world.damage(id, Infinity, { by });
  return world.drainEvents().find((event) => event.kind === 'died' && event.id === id);
}

export function threatOf(world, id) {
  return Object.fromEntries(world.explain(id).threat.map(({ player, threat }) => [player, threat]));
}
