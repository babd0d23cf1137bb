import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { mobwright, serveCommand } from '../cli/run.js';
import { Client, FIRST, field, joinAs, metrics, serve, tempFolder, until } from './harness.js';

import { freePort } from './postgres.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

test('metrics count players, enemies and kills, and show a stall as a late step', async () => {
  const server = await serve({ packs: [field(), field({ name: 'a "quoted" cave' })] });
  await (await joinAs(server, 1)).attack().next('loot:drop');
  const lateness = (all, suffix, more = '') => all[`mobwright_step_lateness_seconds_${suffix}{${more}zone="field"}`];
  const veryLate = (all) => lateness(all, 'count') - lateness(all, 'bucket', 'le="0.25",');
  const before = await metrics(server);
  expect(before).toMatchObject({
    'mobwright_players{zone="field"}': 1,
    'mobwright_enemies{zone="field"}': 0,
    'mobwright_enemies{zone="a \\"quoted\\" cave"}': 1,
    mobwright_connections: 1,
    mobwright_ledger_queue: 0,
    mobwright_ledger_kills_total: 1,
    process_resident_memory_bytes: expect.any(Number),
  });

  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  await server.pass(0.3);
  const stalled = await metrics(server);
  expect(veryLate(stalled)).toBeGreaterThan(veryLate(before));
  // The time that the world dropped is not counted against later steps.
  const prompt = (all) => lateness(all, 'bucket', 'le="0.05",');
  await until(async () => expect(prompt(await metrics(server))).toBeGreaterThan(prompt(stalled)));
});

test('--watch applies edits however they are saved, and keeps the old pack, saying why, when one is bad', async () => {
  const folder = tempFolder();
  const file = join(folder, 'pack.yaml');
  const slimes = (count, more = {}) =>
    JSON.stringify({
      ...field({ spawns: Array.from({ length: count }, (_, y) => ({ enemy: 'slime', x: 100, y })) }).source,
      ...more,
    });
  writeFileSync(file, slimes(1));
  const server = await serveCommand(['.', '--watch'], folder);
  const client = await joinAs(server, 1);
  await client.attack().next('loot:drop');
  const living = (count) =>
    until(async () => expect((await metrics(server))['mobwright_enemies{zone="field"}']).toBe(count));
  const kept = (cause) => until(() => expect(server.output.stderr).toMatch(new RegExp(`${cause}.*kept the old pack`)));

  writeFileSync(file, slimes(2));
  const { enemyId } = await client.next('enemy:spawn', (spawn) => spawn.enemyId !== FIRST);
  // The slime that was killed stays dead.
  await living(1);

  writeFileSync(file, slimes(3, { tickRate: 'fast' }));
  await kept('pack.yaml:1:\\d+: .*fast');
  writeFileSync(file, slimes(3, { name: 'moor' }));
  await kept('needs a restart');
  rmSync(file);
  await kept('no such file');
  await living(1);

  for (const count of [3, 4]) {
    writeFileSync(`${file}.tmp`, slimes(count));
    renameSync(`${file}.tmp`, file);
    await living(count - 1);
  }

  // An included sheet is followed from before it exists.
  writeFileSync(file, slimes(4, { include: ['wolves.csv'] }));
  await kept('wolves.csv');
  for (const wolves of [1, 2]) {
    writeFileSync(join(folder, 'wolves.csv'), `enemy,x,y\n${'wolf,900,0\n'.repeat(wolves)}`);
    await living(3 + wolves);
  }
  expect((await client.attack(enemyId).next('inventory:data', ({ exp }) => exp > 7)).exp).toBe(14);
  expect((await server.stop('SIGTERM')).code).toBe(0);
});

test('--auth decides joins, --watch follows a module, and SIGTERM exits 0 whatever they hold open', async () => {
  const folder = tempFolder();
  const pack = (
    spawns,
  ) => `import { definePack } from ${JSON.stringify(new URL('../../dist/index.js', import.meta.url))};
    export default definePack(${JSON.stringify(field({ spawns }).source)});`;
  writeFileSync(join(folder, 'pack.mjs'), pack([]));
  writeFileSync(
    join(folder, 'auth.mjs'),
    "setInterval(() => {}, 1000); export default ({ token }) => token === 'hush' && { x: 12 };",
  );
  const server = await serveCommand(['pack.mjs', '--auth', 'auth.mjs', '--watch'], folder);
  const client = new Client(server.url).emit('player:join', { characterId: 1, token: 'guess' });
  await client.next('player:join_error');
  expect((await client.emit('player:join', { characterId: 1, token: 'hush' }).next('player:joined')).x).toBe(12);
  writeFileSync(join(folder, 'pack.mjs'), pack([{ enemy: 'wolf', x: 0, y: 0 }]));
  expect((await client.next('enemy:spawn')).name).toBe('Wolf');
  expect(await server.stop('SIGTERM')).toMatchObject({ code: 0, stderr: expect.not.stringContaining('hush') });

  writeFileSync(join(folder, 'empty.mjs'), 'export const nothing = 0;');
  expect(await mobwright(['serve', '--port', '0', '--auth', 'empty.mjs'], folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: --auth empty\.mjs must export a function.*\n$/),
  });
});

test('the secret is read from the environment, and without pg, PostgreSQL asks for it in one line', async () => {
  const folder = tempFolder();
  for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => name !== 'pg')) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  const args = ['dist/cli/main.js', 'serve', '--port', '0', '--db', `postgres://127.0.0.1:${await freePort()}/game`];
  const run = (secret) =>
    spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', env: { MOBWRIGHT_JWT_SECRET: secret } });
  expect(run('')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: MOBWRIGHT_JWT_SECRET.* is empty/),
  });
  expect(run('s'.repeat(32))).toMatchObject({
    status: 1,
    stderr: 'error: PostgreSQL needs the package "pg". Install it with: npm install pg\n',
  });
});
