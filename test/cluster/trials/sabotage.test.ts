import { expect, test } from 'vitest';
import { health } from '../../server/harness.js';
import { LONG } from '../../support/long.js';
import { ZONES } from './bots.js';
import { describeCluster, eventually, runs, startRig } from './rig.js';

/** Cuts the owner off until the standby has played, and lets it come back. */
async function kindsOfProblem(sabotage) {
  const rig = await startRig({ lease: 2, sabotage });
  const [owner, standby] = await rig.roles();
  await eventually(() => owner.bots[0].paidAfter(Date.now() - 1000));
  const cutAt = Date.now();
  owner.link.cut();
  await eventually(() => standby.bots[0].paidAfter(cutAt));
  const takenAt = Date.now();
  await eventually(() => owner.bots[0].deaths.at(-1).at > takenAt || !owner.bots[0].socket.connected);
  owner.link.heal();
  await eventually(async () => !(await runs(owner, ZONES[0])) && (await health(owner)).pendingKills === 0);
  const kinds = async () => [...new Set((await rig.verdict()).problems.map(({ kind }) => kind))];
  return { kinds, query: rig.query };
}

describeCluster('two servers behind HAProxy, with bots farming', () => {
  test('fail the checker when their fencing is taken out, and when the ledger is tampered with', async () => {
    const { kinds, query } = await kindsOfProblem(['without-fencing.js']);
    expect(await kinds()).toContain('stale write');
    expect(await kinds()).not.toContain('lost');

    // As a failover to a replica that lags would: the kills go, and all that they paid.
    await query(`delete from mobwright_kills where grants like '%"characterId":1,%';
      delete from mobwright_inventory where character_id = 1; delete from mobwright_characters where character_id = 1`);
    expect(await kinds()).toContain('lost');
    await query('update mobwright_inventory set quantity = quantity + 1 where character_id = 2');
    expect(await kinds()).toContain('doubled');
  });

  test.runIf(LONG)('fail the checker when they ignore the keys of transactions', async () => {
    const { kinds } = await kindsOfProblem(['../../trials/ignoring-keys.js']);
    expect(await kinds()).toContain('item made');
  });

  test.runIf(LONG)('fail the checker when an owner runs on past its lease', async () => {
    const { kinds } = await kindsOfProblem(['without-stopping.js']);
    expect(await kinds()).toContain('two owners');
  });
});
