import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { health, metrics } from '../../server/harness.js';
import { LONG } from '../../support/long.js';
import { report } from '../../trials/farm.js';
import { ZONES } from './bots.js';
import { termsOf } from './checker.js';
import { describeCluster, eventually, runs, startRig } from './rig.js';

const LEASE = LONG ? 10 : 3;
const REDIS_AWAY_SECONDS = LONG ? 60 : 2;
const STEPS = `mobwright_step_lateness_seconds_count{zone="${ZONES[0]}"}`;

/** One cluster goes through them all in turn. Each returns what it measured. */
const TRIALS = {
  async 'two processes start at once on an empty database: one migration, one owner'({ query, atStart, servers }) {
    expect(await query('select version from mobwright_schema order by 1')).toEqual(
      [1, 2, 3].map((version) => ({ version })),
    );
    expect(atStart.map(({ zone, epoch }) => [zone, epoch])).toEqual(ZONES.toSorted().map((zone) => [zone, 1]));
    for (const zone of ZONES) {
      expect((await Promise.all(servers.map((server) => runs(server, zone)))).sort()).toEqual([false, true]);
    }
  },

  async 'the owner is killed: play resumes within the lease plus 3 s'(rig) {
    let resumedMs = Infinity;
    // The short form shares its cores with other tests, and may try again.
    for (let tries = LONG ? 1 : 3; tries > 0 && resumedMs >= rig.leaseMs + 3000; tries--) {
      await rig.upgraded();
      const [owner] = await rig.roles();
      const killedAt = Date.now();
      await owner.stop('SIGKILL');
      const endedAt = Date.now();
      resumedMs = endedAt - killedAt + (await rig.playResumes(endedAt));
      await owner.start();
    }
    expect(resumedMs).toBeLessThan(rig.leaseMs + 3000);
    return { resumedMs };
  },

  async 'the owner is frozen past its lease, then wakes: it writes nothing, and drops its clients'(rig) {
    const { owner, frozenAt, clients } = await freezeWithKillsWaiting(rig);
    const resumedMs = await rig.playResumes(frozenAt + 100);
    const [{ epoch }] = await rig.query(`select epoch from mobwright_zones where zone = '${ZONES[0]}'`);
    const written = () =>
      rig.query(`select count(*) from mobwright_kills where zone = '${ZONES[0]}' and epoch < ${epoch}`);
    const before = await written();
    const heard = () => clients.map(({ deaths }) => deaths.length);
    const heardBefore = heard();
    owner.signal('SIGCONT');
    await eventually(async () => (await metrics(owner)).mobwright_ledger_fenced_total > 0);
    await eventually(() => clients.every(({ socket }) => !socket.connected && socket.active));
    expect(await written()).toEqual(before);
    expect(heard()).toEqual(heardBefore);
    return { resumedMs };
  },

  async 'the owner is cut off from PostgreSQL, not from its clients: it stops before the standby starts'(rig) {
    const [owner, standby] = await rig.roles();
    const [client] = owner.bots;
    await eventually(() => client.paidAfter(Date.now() - 1000));
    const cutAt = Date.now();
    owner.link.cut();
    await eventually(() => rig.players[0].paidAfter(cutAt, standby.pid));
    const { from } = (await termsOf(rig.query)).findLast(({ zone }) => zone === ZONES[0]);
    const stop = owner.output
      .split('\n')
      .findLast((line) => line.includes('stopped the zone') && line.includes(ZONES[0]));
    const stoppedAt = JSON.parse(stop).time;
    expect(stoppedAt).toBeGreaterThan(cutAt);
    expect(client.deaths.at(-1).at).toBeGreaterThan(cutAt);
    expect(client.deaths.at(-1).at).toBeLessThan(from);
    expect(client.socket.connected).toBe(false);
    expect(await runs(owner, ZONES[0])).toBe(false);
    owner.link.heal();
    await eventually(async () => (await health(owner)).pendingKills === 0);
    return { stoppedAfterMs: stoppedAt - cutAt, standbyAfterMs: Math.round(from - cutAt) };
  },

  async 'PostgreSQL restarts, after longer than the lease: zones recover by themselves'(rig) {
    await rig.postgres.stop();
    await eventually(() => rig.players.every(({ socket }) => !socket.connected));
    await rig.postgres.start();
    return { resumedMs: await rig.playResumes() };
  },

  async [`Redis is away for ${REDIS_AWAY_SECONDS} s: zones never stop`](rig) {
    const [owner] = await rig.roles();
    await rig.playResumes();
    const state = async () => ({
      drops: rig.players.map(({ disconnections }) => disconnections.length),
      terms: (await termsOf(rig.query)).length,
    });
    const before = await state();
    await rig.redis.stop();
    const [from, first] = [Date.now(), await metrics(owner)];
    await sleep(1000 * REDIS_AWAY_SECONDS);
    const [until, last] = [Date.now(), await metrics(owner)];
    await rig.playResumes();
    await eventually(() => rig.traveller.paidAfter(from + 1700));
    expect(last.mobwright_redis_up).toBe(0);
    await rig.redis.start();
    for (const server of rig.servers) await eventually(async () => (await health(server)).redis === 'ok');
    expect(await state()).toEqual(before);
    const paid = rig.players[0].inventories.map(({ at }) => at).filter((at) => at >= from && at <= until);
    return {
      stepsPerSecond: (1000 * (last[STEPS] - first[STEPS])) / (until - from),
      longestWaitForLootMs: Math.max(...[...paid, until].map((at, i) => at - (paid[i - 1] ?? from))),
    };
  },

  async 'the owner gets SIGTERM: it hands over without waiting out its lease'(rig) {
    const [owner] = await rig.roles();
    const stoppedAt = Date.now();
    expect(await owner.stop('SIGTERM')).toBe(0);
    const endedAt = Date.now();
    const resumedMs = endedAt - stoppedAt + (await rig.playResumes(endedAt));
    const [old, next] = (await termsOf(rig.query)).filter(({ zone }) => zone === ZONES[0]).slice(-2);
    expect(old.until).toBeLessThan(endedAt);
    return { resumedMs, takenOverMs: Math.round(next.from - stoppedAt) };
  },
};

/** Cutting the link first lets kills gather, so that the owner wakes with something to write. */
async function freezeWithKillsWaiting(rig) {
  const [owner, standby] = await rig.roles();
  await eventually(() => owner.bots[0].paidAfter(Date.now() - 1000));
  owner.link.cutAt('for key share');
  await eventually(() => owner.link.isCut);
  const cutAt = Date.now();
  await eventually(() => owner.bots[0].deaths.at(-1).at > cutAt || !owner.bots[0].socket.connected);
  owner.signal('SIGSTOP');
  const frozenAt = Date.now();
  const clients = owner.bots.filter(({ socket }) => socket.connected);
  owner.link.heal();
  await eventually(async () => (await rig.holderOf(ZONES[0])) === standby.pid);
  return { owner, frozenAt, clients };
}

describeCluster('two servers behind HAProxy, with bots farming', () => {
  test('come through each kind of fault with nothing lost, nothing doubled and never two owners', {
    timeout: 600_000,
  }, async () => {
    const rig = await startRig({ lease: LEASE });
    for (const [name, trial] of Object.entries(TRIALS)) {
      await rig.upgraded();
      const measured = await trial(rig).catch((error) => {
        throw Object.assign(error, { message: `When ${name}: ${error.message}` });
      });
      report(name, measured ?? {});
    }
    const { problems, figures } = await rig.verdict();
    expect(problems).toEqual([]);
    expect(figures.takeovers).toBeGreaterThanOrEqual(4);
    expect(figures.resumed).toBeGreaterThanOrEqual(4);
    expect(figures.hurtAcrossRuns).toBe(true);
    report('in all', figures);
  });
});
