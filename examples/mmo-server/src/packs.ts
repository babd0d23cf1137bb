import { definePack } from 'mobwright';

/** What both zones have: the items, the characters' skill, and what it does to monsters. */
const shared = {
  format: 1,
  tickRate: 20,
  viewDistance: 1500,
  player: { radius: 35, speed: 600, regen: 1, skills: ['nova'] },
  items: { gold: { name: 'Gold' }, potion: { name: 'Healing Potion' }, crown: { name: 'Barrow Crown' } },
  statuses: { chilled: { seconds: '3s', speed: 0.5 } },
  skills: {
    nova: {
      manual: true,
      every: '1.5s',
      target: 'self',
      do: [{ area: { at: 'self', radius: 250, do: [{ damage: { factor: 3 } }, { status: 'chilled' }] } }],
    },
  },
  enemyDefaults: { behavior: 'melee', radius: 25, speed: 110, respawn: '10s' },
} as const;

/** The open field, which everybody shares. */
export const marsh = definePack({
  ...shared,
  name: 'marsh',
  bounds: { minX: -3000, minY: -3000, maxX: 3000, maxY: 3000 },
  enemies: {
    toad: { name: 'Bog Toad', hp: 50, damage: 2, xp: 20, drops: [{ item: 'gold', chance: '100%', quantity: [5, 8] }] },
  },
  spawns: [{ enemy: 'toad', x: 500, y: 0, count: 8, area: [100, 100], wanderRadius: 100 }],
});

/** The dungeon. Each party gets an instance of its own. */
export const barrow = definePack({
  ...shared,
  name: 'barrow',
  bounds: { minX: -600, minY: -600, maxX: 600, maxY: 600 },
  enemies: {
    wight: {
      name: 'Barrow Wight',
      hp: 300,
      damage: 6,
      xp: 200,
      aggro: 'aggressive',
      aggroRange: 800,
      respawn: '1h',
      skills: [
        {
          id: 'chill',
          every: '2s',
          telegraph: '0.5s',
          do: [{ shot: { speed: 700, damage: 12, onHit: [{ status: 'chilled' }] } }],
        },
      ],
      drops: [{ item: 'crown', chance: '100%' }],
    },
  },
  spawns: [{ enemy: 'wight', x: 400, y: 0 }],
});
