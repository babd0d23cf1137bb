import { definePack } from 'mobwright';

export const marsh = definePack({
  format: 1,
  name: 'marsh',
  tickRate: 20,
  viewDistance: 1200,
  bounds: { minX: -3000, minY: -3000, maxX: 3000, maxY: 3000 },
  player: { hp: 200, radius: 35, speed: 600, damage: 15, regen: 4 },
  enemyDefaults: { behavior: 'melee', aggro: 'passive', radius: 25, speed: 110, respawn: '10s' },
  enemies: {
    toad: { name: 'Bog Toad', hp: 50, damage: 2, xp: 10, drops: [{ item: 'toad-skin', chance: '100%' }] },
    wisp: {
      name: 'Marsh Wisp',
      hp: 140,
      damage: 6,
      xp: 35,
      data: { element: 'fire' },
      drops: [{ item: 'ember', chance: '40%', quantity: [1, 3] }],
    },
  },
  spawns: [
    { enemy: 'toad', x: 600, y: 0, count: 6, area: [150, 150], wanderRadius: 200 },
    { enemy: 'wisp', x: -1800, y: 900, count: 12, area: [700, 700], wanderRadius: 400 },
  ],
});
