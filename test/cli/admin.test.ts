import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { drops, FIRST, field, joinAs, serve, tempFolder } from '../server/harness.js';
import { mobwright, serveCommand } from './run.js';

const adminSecret = 'a secret of some length';
afterEach(() => void vi.unstubAllEnvs());

test('the admin routes are off without a secret, and closed without the right one', async () => {
  const status = async ({ url }, path, secret, method = 'GET') =>
    (await fetch(`${url}/admin/${path}`, { method, headers: { Authorization: `Bearer ${secret}` } })).status;
  expect(await status(await serve(), 'zones', 'undefined')).toBe(404);
  await expect(serve({ adminSecret: ' ' })).rejects.toThrow(/not empty/);
  const server = await serve({ adminSecret });
  const client = await joinAs(server, 1);
  expect(await status(server, 'players/1/kick', 'wrong', 'POST')).toBe(401);
  expect(await status(server, 'players/1/kick', adminSecret)).toBe(404);
  expect(await status(server, 'zones/nowhere/residents', adminSecret)).toBe(404);
  expect(await status(server, `zones/field/enemies/${FIRST}/respawn`, adminSecret, 'POST')).toBe(409);
  expect(await drops(server, 'admin_refused')).toBe(1);
  expect((await client.settle()).socket.connected).toBe(true);
});

test('an operator lists, explains, respawns, traces an item and kicks, and each change is logged', async () => {
  const packs = [field({ spawns: [{ enemy: 'slime', x: 100, y: 0, key: 'the/king' }] })];
  const server = await serve({ adminSecret, packs, authenticate: () => ({ name: 'Ann\u001b[2J' }) });
  const client = await joinAs(server, 1);
  await client.attack().next('loot:drop');
  await server.ledger.transact({ key: 'sale:9', changes: [{ characterId: 1, take: { 2001: 1 } }] });
  vi.stubEnv('MOBWRIGHT_ADMIN_SECRET', adminSecret);
  const admin = async (...args) => {
    const { code, stdout, stderr } = await mobwright(['admin', ...args, '--url', server.url]);
    return code === 0 ? stdout : `${code} ${stderr}`;
  };

  expect(await admin('zones')).toMatch(/^zone +state +players +enemies\nfield +running +1 +0\n$/);
  expect(await admin('players')).toMatch(/\n1 +Ann\uFFFD\[2J +field /);
  expect(JSON.parse(await admin('residents', 'field', '--json'))).toMatchObject([
    { id: FIRST, respawnIn: expect.any(Number) },
  ]);
  expect(await admin('explain', 'field', `${FIRST}`)).toMatch(/^Dead; respawns in/);
  expect(await admin('respawn', 'field', 'the/king')).toBe(`Respawned the/king (${FIRST}).\n`);
  await client.next('enemy:spawn', () => client.all('enemy:spawn').length === 2);
  expect(await admin('why', '1', '2001')).toMatch(
    /holds 1 of 2001.*\+2 +killed slime in field\n.*-1 +transaction sale:9\n$/s,
  );
  const departure = client.departure();
  expect(await admin('kick', '1')).toBe('Kicked character 1.\n');
  expect(await departure).toBe('io server disconnect');
  expect(await admin('kick', '1')).toBe('1 error: Character 1 is not connected to this process.\n');
  expect(server.logs.filter(({ message }) => message === 'an admin made a change')).toMatchObject([
    { action: 'respawn', zone: 'field', id: FIRST },
    { action: 'kick', characterId: 1 },
  ]);
  expect(JSON.stringify(server.logs)).not.toContain(adminSecret);
});

test('serve --game takes requests and hooks from a module, and names an option that it does not know', async () => {
  const folder = tempFolder();
  writeFileSync(
    join(folder, 'game.mjs'),
    `export const port = 1;
    export const onJoin = ({ characterId, server }) => server.ledger.transact({ key: 'gift', changes: [{ characterId, xp: 5 }] });
    export const requests = { xp: { handle: async ({ characterId, server, reply }) => reply(await server.ledger.inventory(characterId)) } };`,
  );
  const client = await joinAs(await serveCommand(['--game', 'game.mjs', '--db', ':memory:'], folder), 1);
  await client.next('inventory:data');
  expect(await client.ask('xp')).toMatchObject({ xp: 5 });

  writeFileSync(
    join(folder, 'both.mjs'),
    'export default { onJoin() {} }; export const authenticate = () => ({ error: "Banned" }), helper = 1;',
  );
  const banned = await joinAs(await serveCommand(['--game', 'both.mjs', '--db', ':memory:'], folder), 1);
  expect(banned.all('player:join_error')).toEqual([{ error: 'Banned' }]);

  writeFileSync(join(folder, 'typo.mjs'), 'export default { onRewards() {} };');
  expect(await mobwright(['serve', '--game', 'typo.mjs'], folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"onReward"/),
  });
});
