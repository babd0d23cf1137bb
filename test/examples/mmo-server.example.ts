import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { connect } from 'mobwright/client';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serveCommand } from '../cli/run.js';
import { tempDatabase, until } from '../server/harness.js';
import { install, npm } from './example.js';

const FOLDER = join(process.cwd(), 'examples/mmo-server');

async function enter(url, characterId) {
  const game = await connect<Record<string, never>>(url, { characterId });
  onTestFinished(() => game.close());
  const holds = (item) => game.inventory?.items.find(({ item_id }) => item_id === item)?.quantity ?? 0;
  await until(() => expect(game.inventory?.items.length).toBeGreaterThan(0));
  return Object.assign(game, { holds, next: (event) => new Promise<never>((resolve) => game.on(event, resolve)) });
}

/** Walks toward the nearest monster and casts, until `done`. */
function hunt(game, done) {
  return until(async () => {
    const { x, y, speedFactor } = game.self;
    const [prey] = [...game.enemies.values()]
      .map((enemy) => ({ dx: enemy.x - x, dy: enemy.y - y }))
      .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));
    const distance = prey ? Math.hypot(prey.dx, prey.dy) : 0;
    if (distance > 100)
      game.move(x + (prey.dx / distance) * 3 * speedFactor, y + (prey.dy / distance) * 3 * speedFactor);
    else if (performance.now() >= game.self.readyAt.nova) await game.cast('nova');
    expect(await done()).toBe(true);
  }, 90_000);
}

describe('the MMO server example', () => {
  beforeAll(async () => {
    await install('mmo-server');
    await npm('mmo-server', 'run', 'build');
  });

  it('is played to the end by its own client, and stops cleanly', async () => {
    const env = { ...process.env, PORT: '0', DATABASE: tempDatabase() };
    const server = spawn(process.execPath, ['dist/main.js'], { cwd: FOLDER, env, stdio: ['ignore', 'pipe', 'ignore'] });
    onTestFinished(() => void server.kill('SIGKILL'));
    const [url] = String(await once(server.stdout, 'data')).match(/http:\S+/);
    const output = await npm('mmo-server', 'run', 'play', url);
    expect(output).toMatch(
      /Scout kills Bog Toad.*A potion, please: { ok: true }.*Scout kills Barrow Wight.*1 Barrow Crown/s,
    );
    server.kill();
    expect(await once(server, 'exit')).toEqual([0, null]);
  });

  it('lets a party level up, shop, trade and clear a dungeon of its own, and keeps it all through a crash', async () => {
    const args = ['--game', join(FOLDER, 'dist/game.js'), '--db', tempDatabase()];
    const server = await serveCommand(args);
    const [ann, bob, eve] = [await enter(server.url, 1), await enter(server.url, 2), await enter(server.url, 3)];
    expect(await eve.request('party:accept', { by: 1 })).toEqual({ ok: false, reason: 'not invited' });
    expect(await ann.request('dungeon:enter')).toEqual({ ok: false, reason: 'too weak' });
    await ann.request('party:invite', { characterId: 2 });
    await bob.request('party:accept', { by: 1 });

    // Only Ann fights, and Bob gets half.
    await hunt(
      ann,
      () => ann.enemies.size === 0 && bob.inventory.exp >= 40 && Math.min(ann.holds('gold'), bob.holds('gold')) >= 5,
    );
    await until(() => expect([bob.self.maxHp, eve.self.maxHp, eve.inventory.exp]).toEqual([220, 200, 0]));

    const buy = { key: 'click', item: 'potion', count: 1 };
    expect(await Promise.all([bob.request('shop:buy', buy), bob.request('shop:buy', buy)])).toEqual([
      { ok: true },
      { ok: true, repeated: true },
    ]);
    expect(await eve.request('shop:buy', buy)).toEqual({ ok: false, reason: 'insufficient' });
    expect(await bob.request('shop:buy', { ...buy, count: -1 })).toEqual({ error: expect.stringMatching(/^count: /) });

    const offered = bob.next('trade:offered');
    await ann.request('trade:offer', { to: 2, give: { gold: 3 }, want: { potion: 2 } });
    expect(await eve.request('trade:accept', await offered)).toEqual({ ok: false, reason: 'no such offer' });
    expect(await bob.request('trade:accept', await offered)).toEqual({ ok: true });
    await until(() => expect([ann.holds('potion'), bob.holds('potion')]).toEqual([3, 0]));

    await hunt(ann, async () => (await ann.request<{ ok: boolean }>('dungeon:enter')).ok);
    expect(await bob.request('dungeon:enter')).toEqual({ ok: true });
    await until(() => expect([bob.zone?.name, [...bob.players.keys()], eve.players.size]).toEqual(['barrow', [1], 0]));
    const victim = () => [ann, bob].find(({ self }) => self.statuses.some(({ kind }) => kind === 'chilled'));
    await until(() => expect(victim()?.self.speedFactor).toBe(0.5), 30_000);
    expect(await ann.request('potion:drink', { key: 'sip' })).toEqual({ ok: true });
    await hunt(ann, () => ann.holds('crown') + bob.holds('crown') === 1);
    expect(await ann.request('dungeon:leave')).toEqual({ ok: true });
    await until(() => expect([ann.zone?.name, [...ann.players.keys()]]).toEqual(['marsh', [3]]));

    await server.stop('SIGKILL');
    const again = await enter((await serveCommand(args)).url, 1);
    expect(again.inventory).toEqual(ann.inventory);
    expect([again.holds('potion'), again.self.maxHp]).toEqual([2, ann.self.maxHp]);
  });
});
