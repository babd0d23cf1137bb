// @ts-nocheck: tests carry no types, though a checked script imports this one.
// A pack in which every behaviour, ability and policy has an enemy, with timers short enough to matter in seconds.
import { defineBehavior, definePack } from 'mobwright';

export const weave = defineBehavior({
  name: 'weave',
  memory: { side: 1, clock: 0 },
  steer({ x, y, speed, memory }, { dt, target, random, move, use }) {
    memory.clock += dt;
    if (memory.clock > 0.7) {
      memory.clock = random() / 4;
      memory.side = -memory.side;
      use('shot');
    }
    if (target) move(Math.sign(target.x - x) * speed, Math.sign(target.y - y) * speed + memory.side * 9);
  },
});

const shot = { speed: 70, damage: 3, range: 150 };
const guard = { behavior: 'melee', attackRange: 12, attackInterval: 0.7, damage: 4, respawn: 2, speed: 30 };

export const BESTIARY = {
  format: 1,
  name: 'bestiary',
  tickRate: 20,
  firstId: 100,
  bounds: { minX: -300, minY: -300, maxX: 300, maxY: 300 },
  pool: { capacity: 60 },
  leash: { distance: 170, ring: [40, 60], pauseForBoss: false },
  wander: { speed: 20, pause: [0.3, 1.5], offset: [10, 30], arrive: 2 },
  combat: { spread: 0.2, critChance: 0.1, lootOwner: 'most-damage', xpShare: 'damage' },
  player: { hp: 400, radius: 2, damage: 9, attackRange: 70, attackInterval: 0.33, regen: 3 },
  enemyDefaults: { speed: 18, radius: 2, xp: 7 },
  enemies: {
    rat: { tier: 'LOW', hp: 20, damage: 2, weight: 10, drops: [{ item: 'tail', chance: 0.5, quantity: [1, 3] }] },
    gnat: { tier: 'LOW', hp: 5, damage: 1, radius: 1, weight: 4, maxAlive: 8, leash: 'despawn', lifetime: [6, 9] },
    gust: {
      tier: 'LOW',
      behavior: 'sweep',
      hp: 6,
      damage: 1,
      speed: 60,
      weight: 2,
      lifetime: [2, 8],
      group: { size: [2, 4], spacing: 5 },
    },
    weaver: { tier: 'HIGH', behavior: 'weave', hp: 30, weight: 2, shot },
    archer: {
      tier: 'HIGH',
      behavior: 'sniper_mobile',
      hp: 25,
      weight: 2,
      keepDistance: [25, 35],
      shot: { ...shot, every: 1.5 },
    },
    turret: {
      tier: 'HIGH',
      behavior: 'sniper_fixed',
      hp: 15,
      weight: 1,
      spawnRing: [70, 90],
      shot: { ...shot, every: 2, telegraph: 0.5 },
    },
    imp: {
      tier: 'HIGH',
      behavior: 'teleport',
      hp: 18,
      damage: 2,
      weight: 2,
      blink: { every: 2, distance: 25 },
      shot: { ...shot, count: 3, spread: 0.2 },
    },
    blob: {
      behavior: 'shockwave',
      hp: 24,
      radius: 3,
      shockwave: { every: 1.5, radius: 30, damage: 4, duration: 0.8 },
      onDeath: {
        summon: { enemy: 'gnat', count: [1, 3] },
        shockwave: { radius: 15, damage: 2 },
        shot: { count: 4, spread: 1.5, speed: 40, damage: 1 },
      },
    },
    boar: {
      tier: 'ELITE',
      hp: 90,
      damage: 6,
      radius: 4,
      knockbackResist: 0.5,
      charge: { every: 2, range: 90, telegraph: 0.4, speed: 90, distance: 60 },
    },
    queen: {
      behavior: 'boss',
      hp: 300,
      damage: 5,
      radius: 9,
      statusImmune: true,
      keepDistance: [0, 20],
      summon: { every: 2, enemy: 'rat', count: 2, max: 4 },
      phases: [
        { below: 0.7, speed: 26, shot: { ...shot, every: 1 } },
        { below: 0.3, shot: { count: 4, spread: 0.3 } },
      ],
    },
    hare: { ...guard, hp: 30, aggro: 'never' },
    wolf: { ...guard, hp: 60, aggroRange: 40, assistRange: 60, chaseRange: 70, leashGrace: 0.5, defense: 1 },
    bandit: {
      ...guard,
      hp: 80,
      aggro: 'aggressive',
      aggroRange: 60,
      assistRange: 50,
      chaseRange: 90,
      leash: 'give-up',
      windup: 0.3,
      charge: { speed: 80, distance: 30 },
      reactions: [
        { when: { hpBelow: 0.5 }, do: { flee: 1, callHelp: 90, signal: 'help' }, chance: 0.8 },
        { when: { allyHpBelow: 0.8 }, do: { heal: 0.05, healAlly: 0.1 }, every: 2 },
        { when: { targetBeyond: 20, after: 1 }, do: { use: 'charge', enrage: { speed: 1.3, damage: 2 } } },
        { when: { attackersAtLeast: 2 }, do: { signal: 'outnumbered' } },
      ],
      drops: [{ oneOf: ['gem', 'coin'].map((item) => ({ item, chance: 0.4 })) }],
    },
    shaman: { ...guard, hp: 120, aggroRange: 50, heals: false, summon: { every: 1, enemy: 'gnat', count: 1, max: 2 } },
  },
  spawns: [
    { enemy: 'hare', x: -60, y: 60, count: 3, area: [30, 30], wanderRadius: 40, respawnVariance: 2 },
    { enemy: 'wolf', x: 70, y: 50, z: 4, count: 3, wanderRadius: 30, rare: { enemy: 'shaman', chance: 0.3 } },
    { enemy: 'bandit', x: -70, y: -60, count: 2, wanderRadius: 20, link: 'gang' },
    {
      enemy: 'bandit',
      x: 50,
      y: -70,
      link: 'gang',
      key: 'lookout',
      patrol: [
        [50, -70],
        [90, -70],
        [90, -20],
      ],
    },
    { enemy: 'shaman', x: 0, y: 110, key: 'elder', respawn: 30 },
  ],
  waves: {
    phases: [
      { at: 0, every: 0.6, count: [1, 2], tiers: { LOW: 1 }, minimum: 6 },
      { at: 4, every: 0.5, count: 2, tiers: { LOW: 0.5, HIGH: 0.5 }, scaling: { hp: 1.5, speed: 1.1 } },
    ],
    scheduled: [
      { at: 1, every: 7, enemy: 'blob', count: 4, formation: 'ring' },
      { at: 2, every: 9, enemy: 'boar', count: 2, formation: 'line' },
      { at: 3, every: 5, enemy: 'rat', count: [3, 6], formation: 'cluster' },
      { at: 6, enemy: 'queen' },
    ],
    repeat: { from: 4, until: 12, scaling: { hp: 1.2, damage: 1.1 } },
  },
};

/** Rooms round the origin. One in the corner is sealed. */
export const RUINS = {
  cell: 15,
  x: -90,
  y: -75,
  rows: [
    '.....#......',
    '.....#..###.',
    '.###....#...',
    '...#....#...',
    '...#........',
    '........##.#',
    '####....#...',
    '#..#....#...',
    '#..#..###...',
    '####........',
  ],
};

export const packFrom = (source, behaviors = [weave]) => definePack(source, { behaviors });
export const bestiary = packFrom(BESTIARY);
export const walledBestiary = packFrom({ ...BESTIARY, grid: RUINS });
