// Pins how each scene ends, and stores this release's snapshot fixture. Those of earlier releases are left alone.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createWorld } from 'mobwright';
import { BESTIARY, packFrom, RUINS } from '../test/scenes/bestiary.js';
import { playAll } from '../test/scenes/outcome.js';

const root = new URL('../', import.meta.url);
const writeJson = (url, value) => writeFileSync(url, `${JSON.stringify(value, null, 2)}\n`);

writeJson(new URL('test/determinism/pins.json', root), playAll('wasm'));

const source = { ...BESTIARY, grid: RUINS };
const world = createWorld(packFrom(source), { seed: 1 });
world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
while (world.tick < 200) world.step();

// test/saves/fixture.test.ts looks for each of these marks in every release's fixture.
const idOf = (key) => world.ids().find((id) => world.enemy(id).key === key);
world.addPlayer({ id: 'zoë', x: 200, y: 200, hp: 80, level: 7, data: { bag: ['rope', 3] } });
world.damagePlayer('zoë', 12.5);
world.damage(idOf('elder'), Infinity, { by: 1 });
const [marked] = world.addSpawn({ enemy: 'wolf', x: 210, y: 200, key: 'marked' });
world.damage(marked, 22.5, { by: 'zoë' });
world.applyStatus(marked, { kind: 'stun', seconds: 4 });
world.startAttack('zoë', marked);
world.setBlocked(5, 0, false);
world.overflow = 'evict-farthest';
world.advance(0.02);

const { version } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const folder = new URL(`test/fixtures/snapshots/${version}/`, root);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('world.snapshot', folder), world.snapshot());
writeFileSync(new URL('pack.json', folder), `${JSON.stringify(source)}\n`);
const enemies = world.ids().map((id) => {
  const { type, x, y, hp, maxHp, state, target, key, phase } = world.enemy(id);
  return JSON.stringify({ id, type, x, y, hp, maxHp, state, target, key, phase });
});
writeFileSync(new URL('enemies.json', folder), `[\n${enemies.join(',\n')}\n]\n`);
console.log(`Pinned the scenes, and stored the snapshot fixture of ${version}.`);
