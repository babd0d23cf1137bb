import { bots, simulate } from 'mobwright/lab';
import { crypt } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { field, horde } from './packs.js';

/** Where a bot stands before each step. */
function trail(pack, name, options) {
  const places = [];
  const bot = (world, player, seed) => {
    const turn = bots[name](world, player, seed);
    return (dt) => {
      const from = world.player(player);
      turn(dt);
      const { x, y } = world.player(player);
      places.push({ x, y, clear: world.canSee(from.x, from.y, x, y) });
    };
  };
  simulate(pack, { bot, ...options });
  return places;
}
const squares = (places, side) => new Set(places.map(({ x, y }) => `${Math.floor(x / side)} ${Math.floor(y / side)}`));

test.each(['kite', 'flee', 'farm', 'explore'])('the %s bot gets about the crypt, and never through a wall', (name) => {
  const places = trail(crypt, name, { duration: 60 });
  expect(places.filter(({ clear }) => !clear)).toEqual([]);
  expect(squares(places, 100).size).toBeGreaterThan(15);
});

test('the explore bot visits every part of the map, by another way on each seed', () => {
  const [first, second] = [0, 1].map((seed) => trail(horde(), 'explore', { duration: 300, seed }));
  expect(squares(first, 250).size).toBe(16);
  expect(second[50]).not.toEqual(first[50]);
});

test('the farm bot passes over a nearer enemy that is walled in, and walks round to a farther one', () => {
  const grid = { cell: 100, x: 100, y: -150, rows: ['###', '#.#', '###'] };
  const spawns = [250, 700].map((x) => ({ enemy: 'slime', x, y: 0 }));
  expect(simulate(field({ respawn: '1h' }, { grid, spawns }), { duration: 20 }).killed).toBe(1);
});

test('the farm bot gives up on an enemy that keeps beating it', () => {
  const enemies = {
    slime: { hp: 1, respawn: '1h' },
    ogre: { hp: 1e6, behavior: 'melee', damage: 50, attackRange: 150 },
  };
  const spawns = [
    { enemy: 'ogre', x: 50, y: 0 },
    { enemy: 'slime', x: 900, y: 0 },
  ];
  expect(simulate(field({}, { enemies, spawns }), { duration: 30 })).toMatchObject({ deaths: 2, killed: 1 });
});

test('a bot may drain events as its game does, and both it and the lab see them all', () => {
  let heard = 0;
  const bot = (world, player) => () => {
    if (world.tick < 90) for (const id of world.ids()) world.damage(id, 99, { by: player });
    if (world.tick % 7 === 0) heard += world.drainEvents().filter(({ kind }) => kind === 'died').length;
  };
  const { killed } = simulate(horde(), { bot, duration: 10 });
  expect(killed).toBeGreaterThan(5);
  expect(heard).toBe(killed);
});

test('a bot that steps the world, or returns no turn, is refused', () => {
  expect(() => simulate(horde(), { bot: (world) => () => world.step() })).toThrow('stepping');
  expect(() => simulate(horde(), { bot: () => {} })).toThrow('must return its turn');
});
