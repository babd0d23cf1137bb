import { study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { dyingAt, field, horde } from './packs.js';

const differenceIn = ({ variants }, name, at = 1) => variants[at].differences.find(({ measure }) => measure === name);

test('a pack against itself shows no effect', async () => {
  const result = await study(horde(), { against: horde(), duration: 20 });
  expect(result.variants.map(({ runs }) => runs.map(({ seed }) => seed))).toEqual(Array(2).fill([...Array(10).keys()]));
  expect(result.variants[1].differences.length).toBeGreaterThan(5);
  for (const each of result.variants[1].differences) {
    expect(each).toMatchObject({ difference: 0, interval: [0, 0], verdict: 'same' });
  }
  expect(result.findings).toEqual(['horde: every measure is the same, on every seed.']);
});

test("the interval is that of Student's paired t, on his own sleep data", async () => {
  // R's t.test(extra ~ group, sleep, paired = TRUE) gives 1.58, from 0.7001142 to 2.4598858, with p = 0.002833.
  const extra = {
    before: [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
    after: [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
  };
  const bot = (world, player, seed) => () => {
    if (world.tick === Math.round(20 + 10 * extra[world.pack.name][seed])) world.damagePlayer(player, 1e9);
  };
  const result = await study(field({}, { name: 'after' }), {
    against: field({}, { name: 'before' }),
    bot,
    duration: 9,
  });
  expect(differenceIn(result, 'survival')).toMatchObject({
    difference: expect.closeTo(1.58, 6),
    interval: [expect.closeTo(0.7001142, 5), expect.closeTo(2.4598858, 5)],
    p: expect.closeTo(0.002833, 5),
    verdict: 'clear',
  });
  expect(result.findings).toEqual(['after raises survival by 57%.']);
});

test('about 95% of intervals hold the true difference, and noise is seldom called clear', async () => {
  // Each of 30 kills drops with a known chance. The extra row shifts the rolls, so that a pair shares little luck.
  const bot = (world, player) => () => {
    const { ids } = world.spawn(Array(30).fill({ type: 'slime', x: 0, y: 0 }));
    for (const id of ids) world.damage(id, 99, { by: player });
  };
  const gel = (chance) => ({ item: 'gel', chance });
  const against = field({ drops: [gel(0.3)] });
  const set = { 'enemies.slime.drops': [0.5, 0.3].map((chance) => [{ ...gel(0.5), quantity: 0 }, gel(chance)]) };
  const truth = (30 * 0.2 * 3600) / 0.1;
  const seen = { covered: 0, falseAlarms: 0 };
  const TRIALS = 120;
  for (let trial = 0; trial < TRIALS; trial++) {
    const result = await study(against, { against, set, bot, duration: 0.1, runs: 3, seed: 3 * trial });
    const [low, high] = differenceIn(result, 'itemsPerHour').interval;
    if (low <= truth && truth <= high) seen.covered++;
    if (differenceIn(result, 'itemsPerHour', 2).verdict === 'clear') seen.falseAlarms++;
  }
  // With three pairs, an interval from the normal distribution would hold it four times in five.
  expect(seen.covered / TRIALS).toBeGreaterThan(0.9);
  expect(seen.covered / TRIALS).toBeLessThan(1);
  expect(seen.falseAlarms / TRIALS).toBeLessThanOrEqual(0.05);
});

test('one run gives no interval, and a few that agree give no certainty', async () => {
  const options = { set: { 'pool.capacity': [5, 10] }, bot: 'idle', duration: 15 };
  const [one, three, twelve] = await Promise.all([1, 3, 12].map((runs) => study(horde(), { ...options, runs })));
  expect(differenceIn(one, 'evicted')).toMatchObject({ difference: -5, interval: null, verdict: 'unclear' });
  expect(one.findings[0]).toContain('one run cannot tell');
  expect(differenceIn(three, 'evicted').verdict).toBe('possible');
  expect(differenceIn(twelve, 'evicted').verdict).toBe('clear');
});

test('survival that outlasts the run is a lower bound wherever a statistic rests on it', async () => {
  const played = async (seconds) =>
    (await study(field(), { bot: dyingAt(seconds), duration: 10, runs: 5 })).variants[0];
  const few = await played([2, 4, 6]);
  expect(few.summary.survival).toMatchObject({ median: 6, min: 2, censored: 2, lowerBounds: ['mean', 'max', 'p90'] });
  expect(few.findings[0]).toBe(
    'The bot first dies at 0:06 (0:02 to over 0:10). It survives the whole 0:10 in 2 of 5 runs.',
  );
  const most = await played([2, 4]);
  expect(most.summary.survival).toMatchObject({ median: 10, lowerBounds: expect.arrayContaining(['median']) });
  expect(most.findings[0]).toContain('in 3 of 5 runs, so its median survival is longer than these runs can tell');
});

test('a sweep plays every combination, and each is the pack that one would write', async () => {
  const set = { 'leash.distance': [150, 300], 'enemies.*.speed': [5], 'waves.phases[0].every': ['500ms', 2] };
  const { variants } = await study(horde(), { set, runs: 1, duration: 10 });
  expect(variants.map(({ set }) => Object.values(set).join())).toEqual([
    '150,5,500ms',
    '150,5,2',
    '300,5,500ms',
    '300,5,2',
  ]);
  const { leash, enemies, waves } = horde().source;
  const written = horde({
    leash: { ...leash, distance: 300 },
    enemies: { bat: { ...enemies.bat, speed: 5 } },
    waves: { ...waves, phases: [{ at: 0, every: 0.5, count: 1 }] },
  });
  expect(variants[2].runs).toEqual((await study(written, { duration: 10 })).variants[0].runs);
  const [{ pack }] = (await study(horde(), { set: { leash: [null], 'player.aspd': [190] }, duration: 1 })).variants;
  expect([pack.leash, pack.player.attackInterval]).toEqual([undefined, 0.5]);
});

test('null removes a field from those entries that have it', async () => {
  const { bat } = horde().source.enemies;
  const pack = horde({ enemies: { bat, spitter: { ...bat, shot: { every: 1, speed: 50, damage: 1, range: 90 } } } });
  const [variant] = (await study(pack, { set: { 'enemies.*.shot': [null] }, duration: 1 })).variants;
  expect(variant.pack.source.enemies).toEqual({ bat, spitter: bat });
});

test('differences that are equal but for rounding are not taken for certainty', async () => {
  // 0.3 − 0.1 and 0.4 − 0.2 differ in their last bit.
  const bot = (world, player, seed) => () => {
    if (world.tick === 1 + seed + world.pack.pool.capacity - 10) world.damagePlayer(player, Number.POSITIVE_INFINITY);
  };
  const { variants } = await study(horde(), { bot, set: { 'pool.capacity': [10, 12] }, runs: 2, duration: 1 });
  expect(variants[1].differences[0]).toMatchObject({ measure: 'survival', p: 0.5, verdict: 'possible' });
});

test.each([
  [{ 'enemies.*.sped': [null] }, /did you mean "speed"/],
  [{ 'leash.distanse': [500] }, /did you mean "distance"/],
  [{ 'leash.distance': ['far'] }, /leash\.distance=far.*expected a number/],
  [{ 'leash.distance': [] }, /one value or more/],
  [{ 'enemies.bta.hp': [1] }, /did you mean "bat"/],
  [{ 'enemyDefaults.hp': [1] }, /enemies\.\*/],
  [{ 'waves.phases[3].every': [1] }, /no entry 3/],
  [{ 'tickRate.fast': [1] }, /single value/],
  [{ 'leash..distance': [1] }, /write a path/],
  [{ '__proto__.hp': [1] }, /unknown/],
  [{ 'pool.capacity': Array(65).fill(1) }, /over 64/],
])('the sweep %j is refused with its cause', async (set, cause) => {
  await expect(study(horde(), { set })).rejects.toMatchObject({
    code: 'options',
    message: expect.stringMatching(cause),
  });
});

test('a focus that is no type of the pack is refused', async () => {
  await expect(study(horde(), { focus: 'nobody' })).rejects.toThrow('focus must be a type of the pack, not "nobody"');
});
