import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../server/harness.js';
import { install, npm } from './example.js';

describe('the MMO server example', () => {
  let server: ReturnType<typeof spawn>;
  let url: string;
  beforeAll(async () => {
    await install('mmo-server');
    await npm('mmo-server', 'run', 'build');
    const options = { cwd: 'examples/mmo-server', env: { ...process.env, PORT: '0' } };
    server = spawn(process.execPath, ['dist/main.js'], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
    [url] = String(await once(server.stdout, 'data')).match(/http:\S+/);
  });
  afterAll(async () => {
    server.kill();
    expect(await once(server, 'exit')).toEqual([0, null]);
  });

  const logIn = (name: string, password: string) =>
    fetch(`${url}/login`, { method: 'POST', body: JSON.stringify({ name, password }) });

  it('lets its own client kill with its skill and pick up the loot, while a stock client watches', async () => {
    const watcher = new Client(url).emit('player:join', await (await logIn('watcher', 'secret')).json());
    expect(await watcher.next('enemy:spawn')).toMatchObject({ name: 'Bog Toad', element: 'neutral' });

    const output = await npm('mmo-server', 'run', 'play', url);
    expect(output).toMatch(/Frost Nova hits Bog Toad for 60\n.*scout kills Bog Toad\n.*bag {"toad-skin":1}/s);

    const { enemyId } = await watcher.next('enemy:death');
    const story = watcher.log.filter(({ event, payload }) => payload.enemyId === enemyId && event !== 'enemy:move');
    expect(story.slice(0, 4).map(({ event }) => event)).toEqual([
      'enemy:spawn',
      'skill:hit',
      'enemy:health_update',
      'enemy:death',
    ]);
    await watcher.next('ground:dropped');
    watcher.emit('ground:pick_up', watcher.all('ground:dropped').at(-1));
    expect((await watcher.next('ground:refused')).reason).toMatch(/not yours|gone/);
  });

  it('refuses a wrong password, a made-up token, a teleport and a skill that is not ready', async () => {
    const session = await (await logIn('mage', 'right')).json();
    expect((await logIn('mage', 'wrong')).status).toBe(401);
    const client = new Client(url).emit('player:join', { ...session, token: 'made up' });
    expect(await client.next('player:join_error')).toEqual({ error: 'Log in first' });

    client.emit('player:join', session).emit('player:position', null).emit('player:position', { x: 2500, y: 0 });
    expect(await client.next('player:corrected')).toEqual({ x: 0, y: 0, z: 0 });
    client.emit('skill:cast').emit('skill:cast');
    expect(await client.next('skill:refused')).toEqual({ reason: 'Frost Nova is not ready' });
  });
});
