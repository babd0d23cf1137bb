import { bots, renderReport, study } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { field, horde } from './packs.js';

const only = async (pack, options) => (await study(pack, options)).variants[0];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const statue = (changes) => ({ bat: { name: 'Bat', hp: 10, speed: 0, weight: 1, ...changes } });

test('timelines, types and causes each add up to the totals of the run', async () => {
  const [run] = (await only(arena, { bot: 'explore', duration: 155 })).runs;
  for (const name of ['evicted', 'leashed', 'damageTaken', 'xp']) {
    expect(run[name]).toBeGreaterThan(0);
    expect(sum(run.timeline[name])).toBe(run[name]);
  }
  for (const name of ['spawned', 'killed', 'evicted', 'damageTaken']) {
    expect(sum(Object.values(run.types).map((type) => type[name]))).toBe(run[name]);
  }
  expect(sum(Object.values(run.damageByCause))).toBe(run.damageTaken);
});

test('a shot counts for its type after the shooter has died', async () => {
  const enemies = statue({ shot: { every: 1, speed: 50, damage: 3, range: 500 } });
  const bot = (world) => () => {
    for (const { kind, id } of world.drainEvents()) if (kind === 'fired') world.damage(id, 99);
  };
  const [run] = (await only(horde({ enemies }), { bot, duration: 20 })).runs;
  expect(run.damageTaken).toBeGreaterThan(0);
  expect(run.types.bat.damageTaken).toBe(run.damageTaken);
});

test('findings state when the pool fills, and who is evicted unmet or in plain sight', async () => {
  const pack = horde({ enemies: statue() });
  const far = await only(pack, { bot: 'idle', duration: 49.5 });
  expect(far.runs[0]).toMatchObject({ spawned: 49, evicted: 39, poolFullAt: 10 });
  expect(far.findings).toEqual([
    'The bot survives the whole 0:49.',
    'No enemy comes within 30 of the bot.',
    'The pool of 10 is full from 0:10 on.',
    '80% of all enemies are evicted, and none of those vanishes within 30 of the bot.',
    '80% of Bat spawns are evicted before they come within 30.',
    'The leash never acts on this way of playing.',
    'No enemy ever hurts the bot.',
  ]);
  const close = await only(pack, { bot: 'idle', duration: 49.5, near: 150 });
  expect(close.runs[0].timeline.near.slice(10)).toEqual(Array(40).fill(10));
  expect(close.findings).toContain('80% of all enemies are evicted, and 100% of those vanish within 150 of the bot.');
  expect(close.findings.join()).not.toContain('before they come');
});

test('findings tell a pool that refuses, one that never fills, and one that empties again', async () => {
  const findings = async (pool, bot = 'idle') => (await only(horde({ pool }), { bot, duration: 40.5 })).findings;
  expect(await findings({ capacity: 10, overflow: 'refuse' })).toContain(
    'The pool refuses 30 spawns a run: 75% of all that were asked for.',
  );
  expect(await findings({ capacity: 99 })).toContain('The pool of 99 never fills: at most 40 places are in use.');
  const bomb = (world) => () => world.tick === 350 && world.ids().map((id) => world.damage(id, 99));
  expect(await findings({ capacity: 10 }, bomb)).toContain(
    'The pool of 10 first fills at 0:10, but has room again by the end.',
  );
});

test('time to kill runs from the first hit, quiet ones too, and deaths are mapped where they happen', async () => {
  const swung = await only(field(), { duration: 60 });
  const [run] = swung.runs;
  expect(run.types.slime.timeToKill).toBeCloseTo(2, 0);
  expect(swung.summary.xpPerHour.median).toBe(60 * 7 * run.killed);
  expect(run.deathPlaces).toEqual({ enemies: [[75, 75, run.killed]], bot: [] });

  const aura = (world, player) => () => world.damage(0, 1, { by: player, quiet: true });
  expect((await only(field(), { bot: aura, duration: 60 })).runs[0].timeToKill).toBe(2.9);
});

test('types and items that share a name are told apart by their ids', async () => {
  const drops = [
    { item: 'gel', chance: 1 },
    { item: 'goo', chance: 0 },
  ];
  const { slime } = field({ drops }).source.enemies;
  const items = { gel: { name: 'Gel' }, goo: { name: 'Gel' } };
  const result = await study(field({}, { enemies: { slime, twin: slime }, items }), { duration: 10 });
  expect(result.variants[0].findings).toEqual(
    expect.arrayContaining(['Slime (twin) never appears in 0:10.', 'Gel (goo) never dropped in 1 run.']),
  );
  expect(renderReport(result)).toContain('"label":"Slime (slime)"');
});

test('drop rates agree with repeated rows, oneOf and empty quantities, and a real gap is named', async () => {
  const drops = [
    { item: 'gel', chance: 0.5 },
    { item: 'gel', chance: 0.5 },
    { item: 'dust', chance: 1, quantity: [0, 1] },
    { oneOf: ['gem', 'coin'].map((item) => ({ item, chance: 0.5 })) },
  ];
  const pack = field({ hp: 1, drops });
  const fair = await only(pack, { duration: 300, runs: 2 });
  expect(fair.findings).toContain('No drop rate, of 4 tried, is further from the stated one than chance explains.');

  const lucky = (world, player) => {
    world.updatePlayer(player, { dropRate: 2 });
    return bots.farm(world, player);
  };
  const { findings } = await only(pack, { bot: lucky, duration: 100 });
  expect(findings).toContainEqual(expect.stringMatching(/^Slime drops gel in 100% of \d+ kills, against a stated 75%/));
  expect(findings).toContainEqual(expect.stringMatching(/^Slime drops coin in 0% .* stated 25%/));
});
