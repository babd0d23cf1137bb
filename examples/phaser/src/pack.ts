import { definePack, type TypeIdOf, type World } from 'mobwright';

/** Distances are pixels. */
export const pack = definePack({
  format: 1,
  name: 'lantern',
  pool: { capacity: 1500, overflow: 'evict-farthest' },
  leash: { distance: 1400, ring: [700, 850] },
  player: { hp: 100, radius: 12, speed: 170, regen: 2 },
  enemies: {
    bat: { hp: 10, speed: 85, radius: 10, damage: 3, xp: 1, weight: 10, tier: 'early' },
    slime: {
      hp: 36,
      speed: 50,
      radius: 17,
      damage: 6,
      xp: 2,
      weight: 3,
      tier: 'early',
      onDeath: { summon: { enemy: 'droplet', count: 3 } },
    },
    droplet: { hp: 8, speed: 70, radius: 8, damage: 2, xp: 1 },
    wisp: {
      behavior: 'sniper_mobile',
      hp: 24,
      speed: 75,
      radius: 11,
      xp: 4,
      weight: 1,
      tier: 'late',
      maxAlive: 10,
      keepDistance: [220, 300],
      shot: { every: '3s', telegraph: '600ms', range: 420, speed: 200, radius: 6, damage: 8 },
    },
    boar: {
      hp: 70,
      speed: 60,
      radius: 16,
      damage: 12,
      xp: 5,
      weight: 1,
      tier: 'late',
      charge: { every: '4s', telegraph: '700ms', range: 260, speed: 420, distance: 340 },
    },
    golem: {
      tier: 'ELITE',
      hp: 900,
      speed: 55,
      radius: 34,
      damage: 20,
      xp: 50,
      knockbackResist: '90%',
      shockwave: { every: '4s', telegraph: '800ms', range: 200, radius: 170, damage: 18 },
    },
  },
  waves: {
    ring: [520, 700],
    phases: [
      { at: 0, every: '1s', count: 4, minimum: 60, tiers: { early: 1 } },
      { at: '20s', every: '1s', count: 7, minimum: 100, tiers: { early: 0.9, late: 0.1 } },
      { at: '1m', every: '500ms', count: 6, minimum: 200, tiers: { early: 0.8, late: 0.2 } },
    ],
    scheduled: [
      { at: '15s', every: '30s', enemy: 'bat', count: 50, formation: 'ring' },
      { at: '40s', every: '45s', enemy: 'golem' },
    ],
    repeat: { from: '1m', scaling: { hp: 1.4, damage: 1.15, speed: 1.05 } },
  },
});

export type EnemyKind = TypeIdOf<typeof pack>;
export type LanternWorld = World<EnemyKind>;

/** The player's id. */
export const HERO = 1;
