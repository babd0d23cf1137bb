import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONG } from '../../support/long.js';
import { report } from '../../trials/farm.js';
import { ZONES } from './bots.js';
import { describeCluster, eventually, startRig } from './rig.js';

const COUNT = Number(process.env.FAULTS ?? 200);
const SEED = Number(process.env.SEED ?? 10);
const LEASE = Number(process.env.LEASE ?? 3);

/** Each strikes a server for `ms`, which may be less than the lease or more, and then undoes itself. */
const FAULTS = {
  async kill(_rig, server) {
    await server.stop('SIGKILL');
    await server.start();
  },
  async terminate(_rig, server) {
    // It exits with 1 if another fault keeps it from saving its last kills.
    expect(await server.stop('SIGTERM')).toBeOneOf([0, 1]);
    await server.start();
  },
  async freeze(_rig, server, ms) {
    server.signal('SIGSTOP');
    await sleep(ms);
    server.signal('SIGCONT');
  },
  async 'freeze in a write'(rig, server, ms) {
    server.link.cutAt('mobwright_respawns');
    for (let waited = 0; waited < 1000 && !server.link.isCut; waited += 10) await sleep(10);
    server.link.cut();
    const frozen = FAULTS.freeze(rig, server, ms);
    server.link.heal();
    await frozen;
  },
  async cut(_rig, server, ms) {
    server.link.cut();
    await sleep(ms);
    server.link.heal();
  },
  async 'restart PostgreSQL'({ postgres }, _server, ms) {
    await postgres.stop();
    await sleep(ms / 2);
    await postgres.start();
  },
  async 'lose Redis'({ redis }, _server, ms) {
    await redis.stop();
    await sleep(ms / 2);
    await redis.start();
  },
};

if (LONG) {
  describeCluster('two servers behind HAProxy, with bots farming', () => {
    test(`come through ${COUNT} random faults`, { timeout: COUNT * 60_000 }, async () => {
      const rig = await startRig({ lease: LEASE });
      const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
      const kinds = Object.keys(FAULTS);
      const fault = fc.record({
        kind: whole(0, kinds.length - 1),
        zone: whole(0, 1),
        aim: whole(0, 4),
        ms: whole(200, 1600 * LEASE),
        pause: whole(0, 300),
      });
      const counts = Object.fromEntries(kinds.map((kind) => [kind, 0]));
      let slowestMs = 0;
      for (const [index, { kind, zone, aim, ms, pause }] of fc
        .sample(fault, { seed: SEED, numRuns: COUNT })
        .entries()) {
        const [owner, standby] = await rig.roles(ZONES[zone]);
        await sleep(pause);
        await FAULTS[kinds[kind]](rig, aim === 0 ? standby : owner, ms);
        counts[kinds[kind]]++;
        // Two faults in three strike a cluster that is still recovering from the last.
        if (index % 3 === 2) slowestMs = Math.max(slowestMs, await rig.playResumes());
        if (index % 10 === 9) report(`after ${index + 1} faults`, { slowestMs });
      }
      await rig.playResumes();
      await eventually(() => rig.traveller.paidAfter(Date.now() - 2000));
      const reasons = rig.players.map(({ disconnections }) => disconnections.map(({ reason }) => reason));
      const pingTimeouts = reasons.map((ofOne) => ofOne.filter((reason) => reason === 'ping timeout').length);
      const { problems, figures } = await rig.verdict();
      report(`${COUNT} random faults, seed ${SEED}`, {
        ...counts,
        ...figures,
        slowestMs,
        pingTimeouts,
        problems: problems.length,
      });
      expect(problems).toEqual([]);
    });
  });
} else test.skip(`${COUNT} random faults are left to npm run trials -- cluster`);
