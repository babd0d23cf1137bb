import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Bench } from '../../web/design/bench.js';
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
