import { defineSystem } from 'mobwright';
import { connect } from 'mobwright/client';
import { expect, onTestFinished, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { record } from '../zone/game.js';
import { Client, FIRST, field, joinAs, serve, tempDatabase, until } from './harness.js';

const arena = (overrides = {}) =>
  field({
    viewDistance: 1000,
    player: { hp: 1000, speed: 100, regen: 0, skills: ['bolt', 'meteor'], start: { x: 0, y: 0 } },
    factions: { guards: { foes: ['enemies'] } },
    statuses: { poison: { seconds: 60, perSecond: 1, stacks: 3 }, rooted: { seconds: 60, prevents: ['move'] } },
    affixes: { huge: { scaling: { hp: 2 } } },
    skills: {
      bolt: { manual: true, every: 60, range: 300, do: [{ damage: 5 }, { status: 'poison' }] },
      meteor: {
        manual: true,
        every: 0.1,
        telegraph: 0.1,
        do: [{ area: { at: 'target', radius: 50, do: [{ damage: 1 }] } }],
      },
      curse: { every: 0.3, telegraph: 0.5, interruptible: true, do: [{ damage: 2 }, { status: 'poison' }] },
    },
    enemies: {
      slime: { drops: [{ item: 2001, chance: 1 }] },
      witch: { hp: 100, aggro: 'always', damage: 0, skills: ['curse'], phases: [{ below: 0.5 }] },
      egg: { reactions: [{ on: 'hit', do: [{ transform: 'slime' }] }] },
      dog: { aggro: 'aggressive', speed: 400, damage: 50, attackInterval: 0.05 },
    },
    spawns: [
      { enemy: 'slime', x: 100, y: 0 },
      { enemy: 'slime', x: 600, y: 0 },
      { enemy: 'slime', x: 3000, y: 0 },
    ],
    ...overrides,
  });

async function mirrorOf(server, characterId, compact = true) {
  const mirror = await connect(server.url, { characterId, compact });
  onTestFinished(() => mirror.close());
  return mirror;
}

test('the server checks a cast: the skill, its cooldown, its range, and what the client can see', async () => {
  const server = await serve({ packs: [arena()] });
  const client = await joinAs(server, 1);
  const cast = async (payload) => Object.values(await client.ask('combat:cast', payload))[0];
  expect(await cast({ skill: 'curse' })).toBe('unknown-skill');
  expect(await cast({ skill: 'bolt', targetEnemyId: FIRST + 1 })).toBe('out-of-range');
  for (const unseen of [
    { targetEnemyId: FIRST + 2 },
    { x: 3000, y: 0 },
    { x: 1e300, y: 0 },
    { targetCharacterId: 9 },
  ]) {
    expect(await cast({ skill: 'meteor', ...unseen })).toBe('out-of-range');
  }
  expect(await cast({ skill: 'meteor', x: 5 })).toBe('Send both x and y, or neither');
  expect(await cast(JSON.stringify({ skill: 'bolt', targetEnemyId: `${FIRST}` }))).toBe('ok');
  expect(await cast({ skill: 'bolt', target: FIRST })).toBe('cooldown');
  expect(client.all('combat:cast_accepted')).toEqual([{ skill: 'bolt', cooldown: expect.closeTo(60) }]);
  expect(client.all('combat:error').at(-1)).toMatchObject({ skill: 'bolt', reason: 'cooldown' });
  expect(await client.next('combat:hit')).toEqual({
    enemyId: FIRST,
    byCharacterId: 1,
    skill: 'bolt',
    damage: 5,
    isCritical: false,
  });
  expect(await client.next('status:added')).toEqual({ enemyId: FIRST, kind: 'poison', stacks: 1, seconds: 60 });
  expect(server.errors).toEqual([]);
});

test.each([true, false])(
  'a mirror follows a whole fight, and a latecomer is caught up (compact: %s)',
  async (compact) => {
    const server = await serve({ packs: [arena({ spawns: [] })] });
    const { world } = server;
    const mirror = await mirrorOf(server, 1, compact);
    const heard = record(
      mirror,
      'cast:started',
      'cast:interrupted',
      'cast:released',
      'enemy:attack',
      'enemy:transform',
    );
    const heardOf = (event) => until(() => heard.find(([name]) => name === event)[1]);
    const [witch, egg] = world.spawn([
      { type: 'witch', x: 90, y: 0, affixes: ['huge'] },
      { type: 'egg', x: 0, y: 500 },
    ]).ids;
    const stop = server.zone.on('telegraphed', () => [world.damage(witch, 150, { by: 1 }), stop()]);
    expect(await heardOf('cast:interrupted')).toEqual({ enemyId: witch, skill: 'curse', cause: 'damage' });
    await until(() =>
      expect(mirror.enemies.get(witch)).toMatchObject({
        phase: 1,
        cast: { skill: 'curse', shape: { kind: 'circle' } },
      }),
    );
    expect(await heardOf('enemy:attack')).toMatchObject({ enemyId: witch, targetId: 1, damage: 2, skill: 'curse' });
    world.updateEnemy(witch, { faction: 'guards' });
    world.applyStatus(witch, { kind: 'rooted' });
    world.damage(egg, 1);
    expect(await mirror.cast('meteor', { x: 0, y: -200 })).toBe('ok');
    await until(() =>
      expect(heard).toContainEqual(['cast:released', { characterId: 1, skill: 'meteor', x: 0, y: -200 }]),
    );

    const late = await mirrorOf(server, 2, compact);
    for (const { enemies } of [mirror, late]) {
      const traits = {
        faction: 'guards',
        affixes: ['huge'],
        phase: 1,
        statuses: [{ kind: 'rooted' }],
        cast: undefined,
      };
      await until(() => expect([enemies.get(witch), enemies.get(egg)]).toMatchObject([traits, { type: 'slime' }]));
    }
    for (const one of [mirror.self, late.players.get(1)]) expect(one.statuses).toMatchObject([{ kind: 'poison' }]);
    world.clearPlayerStatus(1);
    await until(() => expect([mirror.self.statuses, late.players.get(1).statuses]).toEqual([[], []]));
  },
);

test('JSON and both versions of the stream tell the same fight, and only version 2 packs it', async () => {
  const server = await serve({ packs: [arena({ spawns: [] })] });
  const { world } = server;
  const json = await joinAs(server, 1);
  const streams = [1, 2].map((compact) =>
    new Client(server.url).emit('player:join', { characterId: 1 + compact, compact }),
  );
  for (const client of streams) await client.next('zone:frame');
  const [witch] = world.spawn([{ type: 'witch', x: 90, y: 0 }]).ids;
  await json.next('enemy:attack');
  await json.ask('combat:cast', { skill: 'bolt', targetEnemyId: witch });
  world.applyPlayerStatus(1, { kind: 'rooted', seconds: Number.POSITIVE_INFINITY });
  world.clearPlayerStatus(1);
  world.damage(witch, 1000);
  await json.next('enemy:death');

  const kinds = ['cast:started', 'cast:released', 'status:added', 'status:removed', 'combat:hit', 'enemy:attack'];
  const fightIn = (log) =>
    log
      .slice(0, log.findIndex(({ event }) => event === 'enemy:death') + 1)
      .filter(({ event }) => kinds.includes(event))
      .map(({ event, payload }) => ({ event, payload }));
  const told = fightIn(json.log);
  expect(new Set(told.map(({ event }) => event))).toEqual(new Set(kinds));
  expect(json.all('status:added')).toContainEqual({ characterId: 1, kind: 'rooted', stacks: 1, seconds: 1e9 });
  const nearly = JSON.parse(JSON.stringify(told), (_, value) =>
    typeof value === 'number' ? expect.closeTo(value, 0) : value,
  );
  for (const [index, client] of streams.entries()) {
    await until(() => {
      const reader = new FrameReader();
      const notices = client.all('zone:frame').flatMap((frame) => reader.read(frame).notices);
      expect(fightIn(notices)).toEqual(index === 0 ? told : nearly);
    });
    const bytes = Buffer.concat(client.all('zone:frame'));
    for (const text of [...kinds.slice(0, -1), '"skill"']) expect(bytes.includes(text), text).toBe(index === 0);
  }
});

test('a pet is shown with its owner, and its kills pay that owner', async () => {
  const server = await serve({ packs: [arena()] });
  const client = await joinAs(server, 1);
  const [dog] = server.world.spawn([{ type: 'dog', x: 50, y: 0, owner: 1 }]).ids;
  server.world.order(dog, { kind: 'attack', enemy: FIRST });
  expect(await client.next('enemy:spawn', ({ enemyId }) => enemyId === dog)).toMatchObject({
    ownerId: 1,
    faction: 'players',
  });
  expect(await client.next('combat:hit')).toMatchObject({ enemyId: FIRST, byCharacterId: 1, byEnemyId: dog });
  expect(await client.next('loot:drop')).toMatchObject({ enemyId: FIRST });
  expect((await server.ledger.inventory(1)).xp).toBeGreaterThanOrEqual(7);
});

test('a slow shortens a move, a root stops it, and a push is allowed only along its way', async () => {
  const server = await serve({ packs: [arena({ spawns: [] })] });
  const { world } = server;
  const client = await joinAs(server, 1);
  const walk = async (x, y) => {
    await client.emit('player:position', { x, y }).settle();
    return [world.player(1).x, world.player(1).y];
  };
  world.applyPlayerStatus(1, { kind: 'slow', factor: 0.25, seconds: 60 });
  expect(await client.next('player:stats', ({ speedFactor }) => speedFactor < 1)).toMatchObject({
    speed: 100,
    speedFactor: 0.25,
  });
  expect(await walk(90, 0)).toEqual([25, 0]);
  world.applyPlayerStatus(1, { kind: 'rooted' });
  world.perform([{ push: { distance: 400 } }], { x: 0, y: 0, aim: { x: 25, y: 0 } });
  expect(await client.next('player:pushed')).toEqual({ dx: 400, dy: 0, seconds: 0 });
  expect(await walk(25, 300)).toEqual([25, 0]);
  expect(await walk(300, 0)).toEqual([300, 0]);
  expect(await walk(900, 0)).toEqual([425, 0]);
});

test('a mirror makes a push by itself, and is not corrected', async () => {
  const server = await serve({ packs: [arena({ spawns: [] })] });
  const mirror = await mirrorOf(server, 1);
  const corrections = record(mirror, 'player:corrected');
  server.world.perform([{ push: { distance: 500, seconds: 0.3 } }], { x: -3, y: -4 });
  await until(() => expect(server.world.player(1)).toMatchObject({ x: expect.closeTo(300), y: expect.closeTo(400) }));
  expect(corrections).toEqual([]);
});

test('statuses and cooldowns outlast a reconnection, a transfer and a restart', async () => {
  const db = tempDatabase();
  const packs = [arena({ spawns: [] }), field({ name: 'plain', spawns: [] })];
  const server = await serve({ db, packs });
  const client = await joinAs(server, 1);
  server.world.applyPlayerStatus(1, { kind: 'poison', stacks: 2 });
  server.world.applyPlayerStatus(1, { kind: 'slow', factor: 0.5, seconds: 60 });
  await client.ask('combat:cast', { skill: 'bolt', x: 10, y: 0 });
  const aboutAMinute = expect.closeTo(55, -1);
  const whole = {
    speedFactor: 0.5,
    cooldowns: { bolt: aboutAMinute },
    statuses: expect.arrayContaining([{ kind: 'poison', stacks: 2, seconds: aboutAMinute }]),
  };

  await joinAs(server, 1);
  expect(server.world.player(1)).toMatchObject(whole);
  const copy = await server.addZone(packs[0]);
  await server.transfer(1, copy.name);
  expect(copy.world.player(1)).toMatchObject(whole);
  await server.transfer(1, 'field');
  await server.close();
  const again = await serve({ db, packs });
  await joinAs(again, 1);
  expect(again.world.player(1)).toMatchObject(whole);

  // A zone that lacks the skill and the poison keeps what it can, and does not make the skill ready.
  for (const name of ['plain', 'field']) expect(await again.transfer(1, name)).toBe('ok');
  expect(again.world.player(1)).toMatchObject({ ...whole, statuses: [{ kind: 'slow' }] });
});

test("the game's systems run in each zone, through an edit and a takeover", async () => {
  const db = tempDatabase();
  const counter = defineSystem({
    name: 'counter',
    version: 1,
    state: { steps: 0 },
    step: (_world, state) => void state.steps++,
  });
  const [owner, standby] = [await serve({ db }), await serve({ db, systems: [counter], sleep: false })];
  await owner.close();
  await until(() => expect(standby.world.system(counter).steps).toBeGreaterThan(3));
  standby.zone.reload(field());
  const instance = await standby.addZone(field());
  await until(() => expect(instance.world.system(counter).steps).toBeGreaterThan(3));
  expect(standby.world.system(counter).steps).toBeGreaterThan(instance.world.system(counter).steps);
});

test('a misspelt kind of event is an error that names the right one', async () => {
  const { zone } = await serve();
  expect(() => zone.on('deid' as never, () => {})).toThrow(/did you mean "died"/i);
});
