import fc from 'fast-check';
import { expect, test } from 'vitest';
import { field, joinAs, serve, tempDatabase, until } from './harness.js';
import { describeOnEachDatabase, inspect, unreliableLink } from './postgres.js';

const give = (key, characterId, items) => ({ key, changes: [{ characterId, give: items }] });
const pass = (key, from, to, items) => ({
  key,
  changes: [
    { characterId: from, take: items },
    { characterId: to, give: items },
  ],
});

describeOnEachDatabase((newDatabase, kind) => {
  test('a transaction is all or nothing, once for each key, and outlives a restart', async () => {
    const db = await newDatabase();
    const first = await serve({ db });
    const swap = {
      key: 'swap',
      changes: [
        { characterId: 1, take: { gold: 5 }, give: { sword: 1 }, xp: 3, state: { quest: { step: 2 } } },
        { characterId: 2, take: { sword: 1 }, give: { gold: 5 } },
      ],
    };
    expect(await first.ledger.transact(give('wage', 1, { gold: 5 }))).toStrictEqual({ ok: true });
    expect(await first.ledger.transact(swap)).toStrictEqual({ ok: false, reason: 'insufficient' });
    expect(await first.ledger.inventory(1)).toEqual({ characterId: 1, xp: 0, items: { gold: 5 }, state: {} });
    await first.ledger.transact(give('forge', 2, { sword: 1 }));
    expect(await first.ledger.transact(swap)).toStrictEqual({ ok: true });
    await first.close();

    const { ledger } = await serve({ db });
    expect(await ledger.transact(swap)).toStrictEqual({ ok: true, repeated: true });
    expect(await ledger.inventory(1)).toEqual({
      characterId: 1,
      xp: 3,
      items: { sword: 1 },
      state: { quest: { step: 2 } },
    });
    expect((await ledger.inventory(2)).items).toEqual({ gold: 5 });
  });

  test('random transactions from two processes at once never spend an item twice, or use a key twice', async () => {
    const db = await newDatabase();
    const servers = [await serve({ db }), await serve({ db, packs: [field({ name: 'cave' })] })];
    const ids = [1, 2, 3, 4];
    const held = new Map(ids.map((id) => [id, 10]));
    for (const id of ids) await servers[0].ledger.transact(give(`start ${id}`, id, { gold: 10 }));
    const id = fc.constantFrom(...ids);
    const move = fc.record({ from: id, to: id, gold: fc.integer({ min: 1, max: 12 }), key: fc.nat(150) });
    const moves = fc.sample(fc.noBias(move), { seed: 4, numRuns: 300 });
    const results = await Promise.all(
      moves.map(({ from, to, gold, key }, at) => servers[at % 2].ledger.transact(pass(`k${key}`, from, to, { gold }))),
    );

    const done = moves.filter((_, at) => results[at].ok && !results[at].repeated);
    for (const { from, to, gold } of done) held.set(from, held.get(from) - gold).set(to, held.get(to) + gold);
    expect(new Set(done.map(({ key }) => key)).size).toBe(done.length);
    for (const [at, { key }] of moves.entries())
      if (results[at].repeated) expect(done.map((one) => one.key)).toContain(key);
    for (const id of ids) expect((await servers[1].ledger.inventory(id)).items.gold ?? 0).toBe(held.get(id));
    expect(Math.min(...held.values())).toBeGreaterThanOrEqual(0);
    expect(new Set(results.map((result) => JSON.stringify(result))).size).toBe(3);
  });

  test('a transaction waits out a locked database, and one that cannot be stored holds up no other', async () => {
    const server = await serve({ db: await newDatabase() });
    await server.ledger.transact(give('full', 1, { gold: Number.MAX_SAFE_INTEGER }));
    const query = await inspect(server.db);
    await query(kind === 'sqlite' ? 'begin immediate' : 'begin; lock table mobwright_transactions');
    const outcomes = Promise.allSettled([
      server.ledger.transact(give('over', 1, { gold: 1 })),
      server.ledger.transact({ key: 'large', changes: [{ characterId: 2, state: { notes: 'x'.repeat(20_000) } }] }),
      server.ledger.transact(give('fine', 2, { gold: 1 })),
    ]);
    await server.pass(0.4);
    await query('rollback');
    expect(await outcomes).toMatchObject([
      { reason: { message: expect.stringMatching(/more than 2\^53/) } },
      { reason: { message: expect.stringMatching(/state of character 2.*16384 bytes/) } },
      { value: { ok: true } },
    ]);
    expect(await server.ledger.transact(give('over', 2, { gold: 1 }))).toEqual({ ok: true });
  });

  test.runIf(kind === 'postgres')('a commit whose answer is lost is answered as a first success', async () => {
    const link = await unreliableLink(await newDatabase());
    const { ledger } = await serve({ db: link.url, lease: 3600 });
    await ledger.transact(give('warm up', 1, { potion: 2 }));
    link.atCommit = 'lose the answer';
    const drink = { key: 'drink', changes: [{ characterId: 1, take: { potion: 1 } }] };
    expect(await ledger.transact(drink)).toStrictEqual({ ok: true });
    expect(link.atCommit).toBeUndefined();
    expect((await ledger.inventory(1)).items).toEqual({ potion: 1 });
  });
});

test('the owners are told, with the names in the pack, and an empty stack goes', async () => {
  const server = await serve();
  const [seller, buyer] = [await joinAs(server, 1), await joinAs(server, 2)];
  await seller.attack().next('inventory:data');
  await server.ledger.transact(pass('sale', 1, 2, { 2001: 2 }));
  expect((await seller.next('inventory:data')).items.map(({ item_id }) => item_id)).toEqual(["o'pal"]);
  expect(await buyer.next('inventory:data')).toMatchObject({ items: [{ item_id: 2001, name: 'Gel', quantity: 2 }] });
});

test('what is taken must be held beforehand, XP included, and state can be a condition', async () => {
  const { ledger } = await serve();
  let keys = 0;
  const reason = async (...changes) => {
    return (
      await ledger.transact({ key: `${keys++}`, changes: changes.map((change) => ({ characterId: 1, ...change })) })
    ).reason;
  };
  expect(await reason({ take: { gold: 1 }, give: { gold: 2 } })).toBe('insufficient');
  expect(
    await reason({ give: JSON.parse('{"gold":3,"__proto__":1}'), xp: 5, state: { a: 1, b: [2] } }),
  ).toBeUndefined();
  expect(await reason({ take: { gold: 2 } }, { take: { gold: 2 } })).toBe('insufficient');
  expect(await reason({ take: { constructor: 1 } })).toBe('insufficient');
  expect(await reason({ xp: -6 })).toBe('insufficient');
  expect(await reason({ ifState: { b: [3] }, xp: 1 })).toBe('conflict');
  expect(await reason({ ifState: { b: [2], toString: null }, state: { a: null, c: 'x' }, xp: -5 })).toBeUndefined();
  expect(JSON.stringify(await ledger.inventory(1))).toBe(
    '{"characterId":1,"xp":0,"items":{"gold":3,"__proto__":1},"state":{"b":[2],"c":"x"}}',
  );
});

test.each([
  [{ changes: [] }, /key must be text/],
  [{ key: 'a\0', changes: [] }, /NUL/],
  [{ key: 'k', changes: [{ characterId: '1' }] }, /characterId must be a whole number/],
  [{ key: 'k', changes: [{ characterId: 1, take: { gold: -1 } }] }, /take.gold must be a whole number from 0/],
  [{ key: 'k', changes: [{ characterId: 1, give: { gold: 0.5 } }] }, /give.gold must be a whole number/],
  [{ key: 'k', changes: [{ characterId: 1, take: new Map([['gold', 1]]) }] }, /plain object/],
  [{ key: 'k', changes: [{ characterId: 1, tkae: { gold: 1 } }] }, /did you mean "take"/],
  [{ key: 'k', changes: [{ characterId: 1, xp: Number.NaN }] }, /xp must be a finite number/],
  [{ key: 'k', changes: [{ characterId: 1, state: { seen: { ids: new Set() } } }] }, /ids must be JSON data/],
])('a malformed transaction is refused by name: %j', async (transaction, message) => {
  await expect((await serve()).ledger.transact(transaction as never)).rejects.toThrow(message);
});

test('a stopping server stores what its hooks still ask for, and then refuses', async () => {
  const db = tempDatabase();
  const onLeave = async ({ characterId, server }) => {
    const { xp } = await server.ledger.inventory(characterId);
    await server.ledger.transact({ key: 'bye', changes: [{ characterId, state: { left: xp } }] });
  };
  const server = await serve({ db, onLeave });
  await joinAs(server, 1);
  await server.close();
  await expect(server.ledger.transact(give('late', 1, { gold: 1 }))).rejects.toThrow(/has stopped/);
  const { ledger } = await serve({ db });
  await until(async () => expect((await ledger.inventory(1)).state).toEqual({ left: 0 }));
});
