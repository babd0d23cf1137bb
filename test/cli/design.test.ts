import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../server/harness.js';
import { designCommand, mobwright } from './run.js';

const PACK = 'format: 1\nname: den\nenemies:\n  ogre: { hp: lots }\n';

it('opens a pack with mistakes, saves it in its own style, and only for its own page', async () => {
  const folder = tempFolder();
  const file = join(folder, 'real.yaml');
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  writeFileSync(file, windows(PACK));
  chmodSync(file, 0o640);
  symlinkSync(file, join(folder, 'pack.yaml'));
  const { hostname, origin, port, hash } = new URL((await designCommand(['.'], folder)).url);
  expect(hostname).toBe('127.0.0.1');
  const own = { authorization: `Bearer ${hash.split('=')[1]}` };
  const ask = (method, route, body, headers = own) =>
    fetch(`${origin}/design/${route}`, { method, headers, body: body && JSON.stringify(body) });

  expect((await (await ask('GET', 'file')).json()).text).toBe(PACK);
  const { errors } = await (await ask('POST', 'check', { text: `include: gone.csv\n${PACK}` })).json();
  expect(errors.map(({ line, file }) => [line, file])).toEqual([
    [1, undefined],
    [5, undefined],
  ]);

  const save = { text: PACK.replace('lots', '9'), base: PACK };
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { ...own, origin: 'http://localhost:1' }]) {
    expect((await ask('PUT', 'file', save, headers)).status).toBe(403);
    expect((await ask('GET', 'file', undefined, headers)).status).toBe(403);
  }
  const renamed = await new Promise((resolve) =>
    request(`${origin}/design/file`, { headers: { ...own, host: 'other.test' } }, resolve).end(),
  );
  expect(renamed.resume().statusCode).toBe(403);
  expect((await ask('PUT', 'file', { base: PACK })).status).toBe(400);
  expect((await ask('PUT', 'file', { ...save, base: 'older' })).status).toBe(409);
  expect(readFileSync(file, 'utf8')).toBe(windows(PACK));

  expect((await ask('PUT', 'file', save)).status).toBe(200);
  expect(readFileSync(file, 'utf8')).toBe(windows(save.text));
  expect([statSync(file).mode & 0o777, lstatSync(join(folder, 'pack.yaml')).isSymbolicLink()]).toEqual([0o640, true]);
  expect(readdirSync(folder).sort()).toEqual(['pack.yaml', 'real.yaml']);

  expect(await mobwright(['design', 'arena', '--port', port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is in use'),
  });
});

it.each([
  ['gone.yaml', 'no such file'],
  ['pack.mjs', 'is code'],
])('refuses %s', async (name, words) => {
  expect(await mobwright(['design', name])).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
});
