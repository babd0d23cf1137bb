import { study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { dyingAt, field, horde } from './packs.js';

async function outcomes(pack, options, wanted) {
  const { variants, passed } = await study(pack, { ...options, expect: Object.keys(wanted) });
  expect(Object.fromEntries(variants[0].gates.map(({ expression, outcome }) => [expression, outcome]))).toEqual(wanted);
  expect(passed).toBe(Object.values(wanted).every((outcome) => outcome === 'passed'));
}

test('a gate on survival is decided only by what the runs can tell', () =>
  outcomes(
    field(),
    { bot: dyingAt([4]), runs: 3, duration: 10 },
    {
      'survival.median >= 8s': 'passed',
      'survival.median > 0:10': 'passed',
      'survival.median >= 1m': 'undecided',
      'survival.median <= 1m': 'undecided',
      'survival.median <= 10': 'failed',
      'survival.median == 10s': 'failed',
      'survival.mean >= 8s': 'passed',
      'survival.mean >= 9s': 'undecided',
      'survival.min==4000ms': 'passed',
      ' survival.min > 4 ': 'failed',
      'timeToKill.median < 5s': 'undecided',
    },
  ));

test('a gate may name a type, an item or a stretch of time', async () => {
  const gates = {
    'killed[slime].min == 3': 'passed',
    'loot[2001].max == 6': 'passed',
    'timeToKill[slime].p90 < 3s': 'passed',
  };
  await outcomes(field({ drops: [{ item: 2001, chance: 1, quantity: 2 }] }), { duration: 10 }, gates);
  const stretches = { 'near[15s..20s].mean == 10': 'passed', 'near[0..5s].mean >= 5': 'failed' };
  await outcomes(horde(), { bot: 'idle', duration: 20, near: 200 }, stretches);
});

test('a gate that is missed narrowly does not round its value to the limit', async () => {
  const gates = ['survival.median > 4s', 'survival.median >= 2s'];
  const { variants } = await study(field(), { bot: 'farm', duration: 11, expect: ['xpPerHour.max >= 6873'] });
  expect(variants[0].gates[0]).toMatchObject({ outcome: 'failed', message: 'it is 6872.72727273' });
  const dying = await study(field(), { bot: dyingAt([4, 5]), runs: 2, duration: 10, expect: gates });
  expect(dying.variants[0].gates.map(({ message }) => message)).toEqual(['it is 4.5 s', 'it is 0:04']);
});

test('gates judge each setting of a sweep, and not the pack that it is set against', async () => {
  const options = { against: horde(), set: { 'pool.capacity': [5, 50] }, expect: ['evicted.max == 0'] };
  const { variants, passed } = await study(horde(), { ...options, bot: 'idle', duration: 15, runs: 1 });
  expect(variants.map(({ gates }) => gates.map(({ outcome }) => outcome))).toEqual([[], ['failed'], ['passed']]);
  expect(passed).toBe(false);
});

test.each([
  ['', /no comparison/],
  ['survival.median', /no comparison.*quotes/],
  ['>= 8m', /MEASURE\.STATISTIC/],
  ['survivl.median >= 8m', /did you mean "survival"/],
  ['constructor.median >= 1', /use one of survival, near/],
  ['survival >= 8m', /survival\.median/],
  ['survival.medain >= 8m', /did you mean "median"/],
  ['survival.median => 8m', /unknown comparison "=>"/],
  ['survival.median >=', /value is missing/],
  ['survival.median >= soon', /a duration.*"soon"/],
  ['killed.median >= 8m', /plain number/],
  ['killed.min > 1 && deaths.max < 2', /plain number/],
  ['killed[bta].min > 1', /did you mean "bat"/],
  ['leashed[bat].min > 1', /nothing in brackets/],
  ['near[7m].min > 1', /6m\.\.7m/],
  ['near[9m..11m].min > 1', /after the run does/],
])('the gate %j is refused before anything is played', async (gate, cause) => {
  const bot = () => expect.unreachable();
  await expect(study(horde(), { bot, expect: [gate] })).rejects.toMatchObject({
    name: 'LabError',
    code: 'options',
    message: expect.stringMatching(cause),
  });
});
