import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { poolerService } from '../../deploy/local/services.js';
import { serveCommand } from '../cli/run.js';
import { FIRST, field, joinAs, serve, tempDatabase, tempFolder, until } from '../server/harness.js';
import { ledgerAt } from '../server/open-ledger.js';
import { describeWith, inspect, postgresDatabases } from '../server/postgres.js';
import { cuttableLink } from './link.js';

const ready = async ({ url }) => (await fetch(`${url}/zones/field/ready`)).status === 200;

function packFile(overrides = {}) {
  const file = join(tempFolder(), 'field.json');
  writeFileSync(file, JSON.stringify(field(overrides).source));
  return file;
}

function withNoOptionGiven(newDatabase) {
  test('a second process stands by, and takes over with the dead still dead', async () => {
    const db = await newDatabase();
    const [first, second] = [await serve({ db }), await serve({ db })];
    await (await joinAs(first, 1)).attack().next('loot:drop');
    expect([first.runs('field'), second.runs('field')]).toEqual([true, false]);
    await first.close();
    await until(() => expect(second.runs('field')).toBe(true));
    expect(second.world.ids()).toEqual([]);
    expect([...first.errors, ...second.errors]).toEqual([]);
  });

  test('after a takeover, the old owner can neither write nor renew', async () => {
    const db = await newDatabase();
    const [owner, standby] = [await ledgerAt(db, 1000), await ledgerAt(db)];
    const term = { zone: 'field', epoch: (await owner.openZone('field')).epoch };
    expect(await standby.openZone('field')).toBeUndefined();
    await until(async () => expect(await standby.openZone('field')).toMatchObject({ epoch: 2 }));

    const grants = [{ characterId: 1, xp: 1, loot: [] }];
    expect(await owner.record([{ ...term, sequence: 1, enemyType: 'slime', at: 0, grants }])).toEqual([undefined]);
    const visit = { x: 0, y: 0, z: 0, hp: 1, cooldown: 0, epoch: 1, seenAt: 0 };
    await owner.save([{ ...term, kind: 'visit', key: 1, visit }]);
    expect(await owner.leases.renew([term])).toEqual([]);
    expect([(await standby.inventory(1)).xp, await standby.visit('field', 1)]).toEqual([0, undefined]);
  });

  test('a restart runs the zone at once after a signal or a kill -9, with what was checkpointed', async () => {
    const db = await newDatabase();
    const args = [packFile({ enemies: { slime: { hp: 1e6, heals: false } } }), '--db', db, '--lease', '1h'];
    let hp = 1e6;
    for (const [x, signal] of ['SIGHUP', 'SIGKILL', 'SIGTERM'].entries()) {
      const server = await serveCommand(args);
      expect(await ready(server)).toBe(true);
      const client = await joinAs(server, 1);
      expect(client.all('player:joined')).toMatchObject([{ x }]);
      expect(client.all('enemy:spawn')).toMatchObject([{ health: hp }]);
      await client
        .emit('player:position', { x: x + 1, y: 0 })
        .attack()
        .next('combat:damage');
      await client.emit('combat:stop_attack').next('combat:auto_attack_stopped');
      hp = client.all('combat:damage').at(-1).targetHealth;
      const query = await inspect(db);
      const stored = () => query('select x, health from mobwright_visits, mobwright_wounds');
      if (signal === 'SIGKILL') await until(async () => expect(await stored()).toEqual([{ x: 2, health: hp / 1e6 }]));
      expect((await server.stop(signal)).code).toBe(signal === 'SIGKILL' ? null : 0);
    }
  });

  test('a lone server whose machine has slept runs the same world on', async () => {
    const server = await serve({ db: await newDatabase(), lease: 3600 });
    server.world.damage(FIRST, 5);
    const realNow = Date.now;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + 2 * 3600_000);
    onTestFinished(() => clock.mockRestore());
    expect(server.runs('field')).toBe(false);
    await until(() => expect(server.runs('field')).toBe(true));
    expect(server.world.enemy(FIRST).hp).toBe(25);
  });
}

describe('on SQLite', () => {
  withNoOptionGiven(async () => tempDatabase());

  test("the lease of another machine's process is honoured, though no process here has its id", async () => {
    const db = tempDatabase();
    await (await ledgerAt(db)).openZone('field');
    const query = await inspect(db);
    await query("update mobwright_zones set lease_holder = 'game-2 99999999 0123456789abcdef.0123456789ab'");
    expect((await serve({ db })).runs('field')).toBe(false);
  });
});

describeWith(['postgres'], 'on PostgreSQL', () => withNoOptionGiven(postgresDatabases()));

describeWith(['postgres', 'pgbouncer'], 'behind PgBouncer in transaction mode', () => {
  const newDatabase = postgresDatabases();
  async function pooled() {
    const pooler = await poolerService(await newDatabase());
    onTestFinished(pooler.remove);
    return (await pooler.start()).url;
  }
  withNoOptionGiven(pooled);

  test('an owner that loses its link has stopped before its successor starts', async () => {
    const db = await pooled();
    const link = await cuttableLink(db);
    const first = await serve({ db: link.url, lease: 2 });
    link.cut();
    const ranBeside = [];
    await serve({ db, onZoneStart: () => ranBeside.push(first.runs('field')) });
    await until(() => expect(ranBeside).toEqual([false]));
    link.heal();
  });
});
