import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Bench } from '../../web/design/bench.js';
import { runLab } from '../../web/design/lab.js';
import { checkPack } from '../../web/editor/check.js';
import { ROOT, read } from '../docs/pages.js';

const GALLERY = readdirSync(join(ROOT, 'packs'), { recursive: true }).filter((path) => path.endsWith('.yaml'));
const STILL = { seconds: 0, opponent: 'dummy', direction: { x: 0, y: 0 } } as const;

it.each(GALLERY)('plays %s in the workbench with no warning, alone and whole, and through an edit', (path) => {
  const { source, warnings } = checkPack(read(`packs/${path}`));
  expect(warnings).toEqual([]);
  for (const company of [false, true]) {
    const bench = new Bench();
    // The worker sends copies, which fail on anything but plain data.
    const { setup } = structuredClone(bench.load({ source, wanted: { company }, restart: false }));
    const first = bench.frame(STILL);
    expect(first.world.enemies.get(first.story.subject).type).toBe(setup.enemy);
    bench.frame({ ...STILL, opponent: 'bot', steps: 20 });
    expect(bench.load({ source, wanted: { company }, restart: false }).restarted).toBe(false);
    expect(structuredClone(bench.frame(STILL)).story.time).toBeGreaterThan(0);
  }
});

it('moves a player who is pulled, as far as the pack says', () => {
  const skill = '{ every: 1s, do: { push: { distance: -6, seconds: 0.3s } } }';
  const bench = new Bench();
  const { source } = checkPack(
    `{ format: 1, name: pit, tickRate: 10, enemies: { hook: { hp: 1, skills: [${skill}] } } }`,
  );
  bench.load({ source, wanted: {}, restart: false });
  const places = Array.from({ length: 18 }, () => bench.frame({ ...STILL, steps: 1 }).world.players.get(1).x);
  expect([...new Set(places.map(Math.round))]).toEqual([0, 2, 4, 6]);
});

const LONG = 'w'.repeat(5000);
const packOf = (parts) => JSON.stringify({ format: 1, name: 'pit', enemies: { rat: { hp: 1 } }, ...parts });

it.each([
  ['a name', { enemies: { rat: { hp: 1, name: LONG } } }],
  ['an id', { statuses: { [LONG]: {} } }],
  ['a name of the type "data"', { enemies: { data: { hp: 1, name: LONG } } }],
])('keeps %s that is too long to lay out from the page', (_, parts) => {
  expect(() => checkPack(packOf(parts))).toThrow('is longer than 200 characters');
});

it('takes long texts in data, until defaults multiply them, and cuts them short in a problem', () => {
  const enemyDefaults = { hp: 1, data: { lore: LONG.repeat(100) } };
  const types = (length) => Object.fromEntries(Array.from({ length }, (_, at) => [`rat${at}`, {}]));
  expect(checkPack(packOf({ enemyDefaults, enemies: types(1) })).source).toContain(LONG);
  expect(() => checkPack(packOf({ enemyDefaults, enemies: types(100) }))).toThrow('over 40 MB');
  const { errors } = checkPack(packOf({ [LONG]: 1 }));
  expect(errors).toHaveLength(1);
  expect(JSON.stringify(errors).length).toBeLessThan(2500);
});

it('times the kill of the enemy under study, and not of its adds', async () => {
  const withHp = (hp) => {
    const skills = [{ every: 3, do: { summon: { enemy: 'imp', max: 1 } } }];
    const enemies = { boss: { hp, skills }, imp: { hp: 1, speed: 50 } };
    return checkPack(packOf({ tickRate: 5, player: { damage: 10, attackRange: 50 }, enemies })).source;
  };
  const setup = { enemy: 'boss', company: false, bot: 'kite' } as const;
  const { rows } = await runLab({ source: withHp(200), baseline: withHp(100), setup }, () => {});
  const [time, kills] = rows;
  // Ten swings a second apart, and then twenty.
  expect(time.before).toBeGreaterThanOrEqual(9);
  expect(time.after).toBeGreaterThanOrEqual(19);
  expect(kills.after).toBeLessThan(kills.before);
  expect([time.verdict, kills.verdict]).toEqual(['clear', 'clear']);
});
