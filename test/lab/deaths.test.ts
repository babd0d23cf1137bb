import { renderReport, study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { dyingAt, field } from './packs.js';

const chaser = { hp: 99, speed: 50, behavior: 'chase' };
const play = (enemies, spawns, player, options) =>
  study(field({}, { enemies, spawns, player }), { bot: 'idle', duration: 10, ...options });

test('a touch by several is shared among them, and a death goes to the one that dealt most', async () => {
  const enemies = {
    rat: { ...chaser, name: 'Rat', damage: 1 },
    ogre: { ...chaser, name: 'Ogre', damage: 9 },
    guard: { hp: 9, behavior: 'melee', aggro: 'never', damage: 50 },
  };
  const spawns = [
    { enemy: 'rat', x: 1, y: 0 },
    { enemy: 'ogre', x: -1, y: 0 },
    { enemy: 'guard', x: 0, y: 1.8 },
  ];
  const { variants, passed } = await play(
    enemies,
    spawns,
    { hp: 30, immunity: 1 },
    { duration: 2.5, expect: ['deaths[rat].max == 0'] },
  );
  const [{ types, deathLog, timeline }] = variants[0].runs;
  expect([types.rat.damageTaken, types.ogre.damageTaken, types.guard.damageTaken]).toEqual([3, 27, 0]);
  expect(deathLog).toEqual([{ time: 2.1, killer: 'ogre', skill: 'contact' }]);
  expect([timeline.deaths, passed]).toEqual([[0, 0, 1], true]);
  expect(variants[0].findings).toContain('Ogre kills it first, by contact.');
});

test('the findings blame what ended the first life, not what hurts a revived bot later', async () => {
  const enemies = {
    archer: { name: 'Archer', hp: 9, shot: { every: 2, speed: 500, damage: 10, range: 99 } },
    giant: { ...chaser, name: 'Giant', damage: 500 },
  };
  const spawns = [
    { enemy: 'archer', x: 20, y: 0 },
    { enemy: 'giant', x: -120, y: 0 },
  ];
  const result = await play(enemies, spawns, { hp: 10, immunity: 0.3 }, { runs: 2 });
  expect(result.variants[0].findings).toEqual(
    expect.arrayContaining([
      'Archer kills it first in 2 of 2 runs, by shot.',
      expect.stringMatching(/^Giant kills it most often: \d+ of \d+ deaths\.$/),
      "Up to the bot's first death, Archer does the most harm: 100% of the damage taken.",
    ]),
  );
  expect(renderReport(result)).toContain('["1","1","0:02","Archer","shot"]');
});

test('a death that the game itself deals has no killer', async () => {
  const [{ runs, findings }] = (await study(field(), { bot: dyingAt([2]), duration: 3 })).variants;
  expect(runs[0].deathLog).toEqual([{ time: 2, killer: null, skill: null }]);
  expect(findings.join()).not.toContain('kills it');
});
