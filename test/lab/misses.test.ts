import { definePack } from 'mobwright';
import { renderReport, study } from 'mobwright/lab';
import { expect, test } from 'vitest';

const melee = { hp: 9, behavior: 'melee', aggro: 'always', damage: 1, attackRange: 10 };
const pack = definePack({
  format: 1,
  name: 'ring',
  enemies: { ogre: { ...melee, windup: 0.5 }, rat: melee },
  spawns: [
    { enemy: 'ogre', x: 5, y: 0 },
    { enemy: 'rat', x: -5, y: 0 },
  ],
});

test('the swings that a bot dodges are counted by type, for gates and in the report', async () => {
  let dodged = 0;
  const dodger = (world, player) => () => {
    for (const { kind } of world.drainEvents()) {
      if (kind === 'telegraphed') world.movePlayer(player, 0, 100);
      if (kind !== 'playerMissed') continue;
      dodged++;
      world.movePlayer(player, 0, 0);
    }
  };
  const result = await study(pack, {
    bot: dodger,
    duration: 10,
    expect: ['misses[ogre].min > 3', 'misses[rat].max == 0'],
  });
  const [run] = result.variants[0].runs;
  expect([run.misses, run.types.ogre.misses, result.passed]).toEqual([dodged, dodged, true]);
  expect(renderReport(result)).toContain('"Misses by type"');
  expect(renderReport(await study(pack, { bot: 'idle', duration: 10 }))).not.toContain('"Misses by type"');
});
