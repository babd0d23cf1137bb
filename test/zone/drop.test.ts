import { expect, test } from 'vitest';
import { Client, FIRST, field, until } from '../server/harness.js';
import { at, expectInSync, game, mirrorOf, record } from './game.js';

/** A game that drops players whose sockets go. Player 1 has hit the wolf, and player 2 looks on. */
async function fight() {
  const server = await game(field({ player: { hp: 1e6 }, spawns: [at('wolf', 100)] }));
  const { io, zone, world } = server;
  const left = [];
  io.removeAllListeners('connection').on('connection', (socket) => {
    socket.once('player:join', (join) => {
      zone.join(socket, { id: join.characterId, x: 0, y: 0 }, join);
      socket.on('disconnect', () => zone.drop(join.characterId, (player) => left.push(player)));
    });
  });
  const [fighter, bystander] = [await mirrorOf(server, 1), await mirrorOf(server, 2)];
  world.damage(FIRST, 50, { by: 1 });
  await until(() => expect(fighter.self.hp).toBeLessThan(1e6));
  return { ...server, fighter, bystander, left };
}

test('a dropped player stays in its fight, and resumes it with either stream, unnoticed by others', async () => {
  const server = await fight();
  const { world, zone, io, fighter, bystander, left } = server;
  const heard = record(bystander, 'playerRemoved', 'player:left');
  const gone = () => until(() => expect(io.of('/').sockets.size).toBe(1));
  fighter.close();
  await gone();
  const { hp } = world.player(1);
  await until(() => expect(world.player(1).hp).toBeLessThan(hp));

  const plain = new Client(server.url).emit('player:join', { characterId: 1 });
  expect(await plain.next('enemy:spawn')).toMatchObject({ health: 1e6 - 50 });
  plain.socket.disconnect();
  await gone();
  const back = await mirrorOf(server, 1);
  await expectInSync(back, zone);
  expect(back.self.hp).toBeLessThan(hp);
  expect([[...back.players.keys()], world.enemy(FIRST).target, heard, left]).toEqual([[2], 1, [], []]);
});

test('one who is in no fight leaves at once, and one who is leaves after 8 s', async () => {
  const { world, fighter, bystander, left, io } = await fight();
  bystander.close();
  fighter.close();
  await until(() => expect(io.of('/').sockets.size).toBe(0));
  expect(left.map(({ id }) => id)).toEqual([2]);
  for (let step = 0; step < 8 * world.pack.tickRate; step++) world.step();
  await until(() => expect(left.map(({ id }) => id)).toEqual([2, 1]));
  expect(world.players()).toEqual([]);
});

test('closing the zone hands over those who wait, and a failure to store one is reported', async () => {
  const { zone, errors } = await fight();
  zone.drop(1, ({ id }) => {
    throw new Error(`no room for ${id}`);
  });
  expect(errors).toEqual([]);
  zone.close();
  expect(errors).toMatchObject([{ message: 'no room for 1' }]);
});

test('a socket that goes after the zone has closed hands its player over at once', async () => {
  const { zone, fighter, left } = await fight();
  zone.close();
  fighter.close();
  await until(() => expect(left.map(({ id }) => id)).toEqual([1]));
});
