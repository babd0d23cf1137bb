import { definePack } from 'mobwright';
import { stalk } from './stalk.js';

export default definePack(
  {
    format: 1,
    name: 'frozen-pass',
    tickRate: 30,
    player: { hp: 200, radius: 0.5, damage: 14, defense: 2, attackRange: 4, attackInterval: '600ms' },
    enemies: {
      wolf: {
        behavior: 'stalk',
        level: 4,
        hp: 40,
        speed: 6,
        radius: 0.6,
        // Its bite. With no `every`, it comes only when the behaviour uses it.
        shockwave: { radius: 2, damage: 6, duration: '100ms' },
        data: { element: 'frost' },
      },
      troll: {
        behavior: 'melee',
        aggro: 'always',
        level: 7,
        hp: 160,
        speed: 2,
        radius: 1,
        damage: 14,
        defense: 3,
        attackRange: 2.5,
        attackInterval: '1.5s',
        data: { element: 'frost' },
      },
    },
    waves: {
      ring: [14, 18],
      scheduled: [
        { at: 0, enemy: 'wolf', count: 5, formation: 'ring' },
        { at: '2s', enemy: 'troll' },
      ],
    },
  },
  { behaviors: [stalk] },
);
