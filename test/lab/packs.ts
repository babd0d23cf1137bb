import { definePack } from 'mobwright';

/** A horde small enough to play by the hundred: one slow chaser a second, and a bot that only a test's change kills. */
export const hordeSource = {
  format: 1,
  name: 'horde',
  tickRate: 10,
  bounds: { minX: -500, minY: -500, maxX: 500, maxY: 500 },
  pool: { capacity: 10 },
  leash: { distance: 200, ring: [80, 100] },
  player: { hp: 1e6, speed: 50, damage: 5, attackRange: 30 },
  enemies: { bat: { name: 'Bat', hp: 10, speed: 20, damage: 1, xp: 1, weight: 1 } },
  waves: { ring: [80, 100], phases: [{ at: 0, every: 1, count: 1 }] },
};
export const horde = (changes = {}) => definePack({ ...hordeSource, ...changes });

/** One harmless resident within reach, which takes three swings a second apart and is back a second later. */
export const field = (slime = {}, changes = {}) =>
  definePack({
    format: 1,
    name: 'field',
    tickRate: 10,
    player: { damage: 10 },
    enemies: { slime: { name: 'Slime', hp: 30, xp: 7, respawn: 1, aggro: 'never', behavior: 'melee', ...slime } },
    spawns: [{ enemy: 'slime', x: 50, y: 0 }],
    ...changes,
  });

/** A bot that dies at `seconds[seed]`, or never. */
export const dyingAt = (seconds) => (world, player, seed) => () => {
  if (world.tick === seconds[seed] * world.pack.tickRate) world.damagePlayer(player, Number.POSITIVE_INFINITY);
};
