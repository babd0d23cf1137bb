import { createWorld, definePack } from 'mobwright';
import { expect, it } from 'vitest';

const pack = definePack({ format: 1, name: 'party', enemies: { post: { hp: 10, speed: 0, radius: 0.1 } } });

it.each([2, 3, 8, 9, 14])('has each hunter take the nearest of %d players, and the lowest id of a tie', (size) => {
  const world = createWorld(pack);
  // On whole numbers, so that many distances are equal.
  const players = Array.from({ length: size }, (_, at) => ({ id: size - at, x: 2 * (at % 4), y: 2 * (at >> 2) }));
  for (const player of players) world.addPlayer({ ...player, hp: Infinity });
  const ids = world.spawn(
    Array.from({ length: 81 }, (_, at) => ({ type: 'post', x: at % 9, y: Math.floor(at / 9) })),
  ).ids;
  for (const player of players) {
    player.x += 2;
    world.movePlayer(player.id, player.x, player.y);
  }
  world.step();

  expect(ids).toHaveLength(81);
  for (const id of ids) {
    const { x, y, target } = world.enemy(id);
    const square = (player) => (player.x - x) ** 2 + (player.y - y) ** 2;
    expect(target).toBe(players.toSorted((a, b) => square(a) - square(b) || a.id - b.id)[0].id);
  }
});
