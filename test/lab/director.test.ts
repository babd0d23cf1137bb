import { bots, renderReport, study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { horde } from './packs.js';

const DURATION = 360;
const SETTING = { duration: DURATION, runs: 8 };
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** The bats a second that the waves are meant to bring at a time, before the director presses or eases off. */
const nominal = (seconds) => 0.3 * (1 + seconds / 60);

const packWith = (waves) =>
  horde({
    pool: { capacity: 60 },
    player: { hp: 100, speed: 50, damage: 10, attackRange: 12, regen: 4 },
    enemies: { bat: { hp: 10, speed: 30, damage: 4, weight: 1 } },
    waves: { ring: [40, 50], ...waves },
  });

/** Both stand their ground, but the strong one strikes twice as often. A run counts up to the first death. */
const fighter = (attackInterval) => (world, player) => {
  world.updatePlayer(player, { attackInterval });
  const turn = bots.farm(world, player);
  world.onCommand(({ call }) => {
    if (call === 'revivePlayer') world.updatePlayer(player, { targetable: false, attackRange: 0, speed: 0 });
  });
  return turn;
};
const playBoth = (pack) =>
  Promise.all([1.2, 0.6].map((interval) => study(pack, { ...SETTING, bot: fighter(interval) })));
const survivalOf = ({ variants: [{ summary }] }) => summary.survival;

test('the director narrows the gap between a weak and a strong bot, against fixed waves of the same mean strength', async () => {
  const director = { credits: 0.3, growth: 1, press: 2, easeAt: 0.15, easeFor: 12 };
  const directed = await playBoth(packWith({ phases: [{ every: 0.5 }], director }));

  // What the director really sent in each life, as a share of the nominal rate, sets the fixed waves' strength.
  const lives = directed.flatMap(({ variants }) => variants[0].runs);
  const strength = mean(lives.map(({ survival, spawned }) => spawned / (nominal(survival / 2) * survival)));
  const phases = Array.from({ length: DURATION / 10 }, (_, at) => ({
    at: 10 * at,
    every: 1 / (strength * nominal(10 * at + 5)),
  }));
  const fixed = await playBoth(packWith({ phases }));

  const [[weak, strong], [weakFixed, strongFixed]] = [directed, fixed].map((both) => both.map(survivalOf));
  expect([weak, strong, weakFixed, strongFixed].map(({ censored }) => censored)).toEqual([0, 0, 0, 0]);
  expect(strong.mean).toBeGreaterThan(weak.mean);
  expect(strong.mean / weak.mean).toBeLessThan(0.9 * (strongFixed.mean / weakFixed.mean));
  expect(strong.mean - weak.mean).toBeLessThan(strongFixed.mean - weakFixed.mean);

  const { timeline, spawned } = lives[0];
  expect(mean(timeline.spent) * timeline.spent.length).toBeCloseTo(spawned);
  expect(Math.max(...timeline.intensity)).toBeGreaterThan(0.5);
  expect(renderReport(directed[0])).toContain("The director's intensity");
  expect(renderReport(fixed[0])).not.toContain("The director's");
});
