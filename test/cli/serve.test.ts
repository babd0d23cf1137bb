import { existsSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Client, field, joinAs, serve, tempFolder, until } from '../server/harness.js';
import { mobwright, serveCommand } from './run.js';

test('on meadow, a client sees twelve monsters wander, kills one, sees it respawn, and keeps its loot through kill -9', async () => {
  const folder = tempFolder();
  const server = await serveCommand(['--seed', '1'], folder);
  const client = await joinAs(server, 1);
  const monsters = client.all('enemy:spawn');
  expect(monsters.map(({ enemyId }) => enemyId)).toEqual(Array.from({ length: 12 }, (_, i) => 2_000_001 + i));
  await until(() => expect(new Set(client.all('enemy:move').map(({ enemyId }) => enemyId)).size).toBe(12), 30_000);

  // As a game does: walk to where the server says that the target is. Not every kill drops something.
  client.socket.on('combat:out_of_range', ({ targetX, targetY, targetZ, requiredRange }) => {
    client.emit('player:position', { x: targetX - requiredRange, y: targetY, z: targetZ });
  });
  const prey = monsters.filter(({ templateId }) => templateId !== 'buzzer').sort((a, b) => a.health - b.health);
  let inventory = { items: [] };
  while (inventory.items.length === 0)
    inventory = await client.attack(prey.shift().enemyId).next('inventory:data', undefined, 30_000);
  const loot = await client.next('loot:drop');
  expect(new Set(inventory.items.map((item) => item.item_id))).toEqual(new Set(loot.items.map((item) => item.itemId)));
  expect(inventory.exp).toBe(client.all('enemy:death').reduce((sum, { exp }) => sum + exp, 0));

  const slain = monsters.find(({ enemyId }) => enemyId === loot.enemyId);
  const respawn = await client.next(
    'enemy:spawn',
    (spawn) => spawn !== slain && spawn.enemyId === slain.enemyId,
    40_000,
  );
  expect(respawn).toMatchObject({ name: slain.name, health: slain.maxHealth });
  expect(client.events()).not.toContain('combat:target_lost');

  await server.stop('SIGKILL');
  expect(existsSync(join(folder, 'mobwright.db'))).toBe(true);
  expect(await (await joinAs(await serveCommand([], folder), 1)).inventory()).toEqual(inventory);
});

test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])(
  '%s ends the server with 0, and its logs are JSON on standard error',
  async (signal) => {
    const folder = tempFolder();
    writeFileSync(join(folder, 'field.json'), JSON.stringify(field().source));
    const server = await serveCommand(
      ['field.json', 'meadow', '--origin', 'http://a.example', '--origin', 'http://b.example'],
      folder,
    );
    expect(await (await fetch(`${server.url}/zones`)).json()).toEqual(['field', 'meadow']);
    const client = new Client(server.url, { extraHeaders: { Origin: 'http://a.example' } });
    await client.emit('player:join', { characterId: 1, token: 'hush' }).attack().next('loot:drop');

    const { code, stdout, stderr } = await server.stop(signal);
    expect({ code, stdout }).toEqual({ code: 0, stdout: `listening on ${server.url}\n` });
    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    ).toEqual(['serving', 'joined']);
    expect(stderr).not.toContain('hush');
  },
);

test.runIf(existsSync('/dev/full'))(
  'a log that cannot be written, as to a closed terminal, stops no drain',
  async () => {
    const server = await serveCommand([], tempFolder(), openSync('/dev/full', 'w'));
    await (await joinAs(server, 1)).inventory();
    expect((await server.stop('SIGHUP')).code).toBe(0);
  },
);

test('a port in use is one line and exit 1', async () => {
  const { port } = new URL((await serve()).url);
  expect(await mobwright(['serve', '--port', port])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: Cannot listen on 127\.0\.0\.1:\d+: the port is in use.*\n$/),
  });
});
