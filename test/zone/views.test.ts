import { expect, test } from 'vitest';
import { FIRST, field, joinAs, serve } from '../server/harness.js';
import { at, game } from './game.js';

const viewed = (...spawns) => field({ viewDistance: 1000, spawns });

/** Puts a player somewhere, and returns what a client hears of it. */
async function after(server, client, player, x) {
  client.clear();
  server.world.movePlayer(player, x, 0);
  await server.pass(0.45);
  await (client.sync?.() ?? client.settle());
  return client.log.map(({ event, payload }) => [event, payload.reason ?? payload.enemyId ?? payload.characterId]);
}

test('an enemy enters at the view distance and leaves beyond 110% of it', async () => {
  const server = await game(viewed(at('slime', 1001)));
  const client = await server.join(1);
  expect(client.log).toEqual([]);
  expect(await after(server, client, 1, 1)).toEqual([['enemy:spawn', FIRST]]);
  expect(await after(server, client, 1, -99)).toEqual([]);
  expect(await after(server, client, 1, -100)).toEqual([['enemy:despawn', 'out of view']]);
  expect(await after(server, client, 1, 0)).toEqual([]);
});

test('a player enters and leaves at the same distances', async () => {
  const server = await serve({ packs: [viewed()] });
  const client = await joinAs(server, 1);
  await joinAs(server, 2);
  await client.settle();
  expect(await after(server, client, 2, 1100)).toEqual([['player:moved', 2]]);
  expect((await after(server, client, 2, 1101)).at(-1)).toEqual(['player:left', 2]);
  server.world.damagePlayer(2, 99);
  expect(await after(server, client, 2, 1001)).toEqual([]);
  expect(await after(server, client, 2, 1000)).toEqual([
    ['player:moved', 2],
    ['combat:health_update', 2],
  ]);
});

test('a fight is heard only by those who see the enemy, and a late arrival gets its wounds', async () => {
  const server = await serve({ packs: [viewed(at('wolf', 100))] });
  const [fighter, far] = [await joinAs(server, 1), await joinAs(server, 2)];
  await after(server, far, 2, 3000);
  far.clear();
  await fighter.attack().next('combat:death');
  server.zone.emitNear(FIRST, 'howl');
  await fighter.next('howl');
  expect((await far.settle()).log).toEqual([]);

  await after(server, far, 2, 900);
  expect(far.all('enemy:spawn')).toMatchObject([{ health: fighter.all('combat:damage').at(-1).targetHealth }]);
});

test('an enemy out of view cannot be attacked, and one that leaves it is lost', async () => {
  const spawns = [at('slime', 2000), at('walker', 900)];
  const server = await serve({ packs: [field({ viewDistance: 1000, spawns, player: { attackRange: 5000 } })] });
  const client = await joinAs(server, 1);
  expect(await client.attack(FIRST).next('combat:error')).toEqual({ message: 'Enemy not found' });
  server.world.startAttack(1, FIRST);
  await server.pass(0.1);
  expect(server.world.enemy(FIRST).hp).toBe(30);

  await client.attack(FIRST + 1).next('combat:damage');
  client.clear();
  server.world.teleport(FIRST + 1, 1500, 0);
  expect(await client.next('combat:auto_attack_stopped')).toEqual({ reason: 'Target lost' });
  expect(server.world.player(1).target).toBeUndefined();
});
