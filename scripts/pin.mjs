// Pins how each scene ends, and stores this release's fixtures if it has none. A stored fixture is the proof that old
// files still open, so it is replaced only on request: `npm run pin -- --replace snapshots --replace recordings`.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createWorld } from 'mobwright';
import { BESTIARY, packFrom, RUINS } from '../test/scenes/bestiary.js';
import { playAll } from '../test/scenes/outcome.js';
import { recordGame } from '../test/scenes/recorded-game.js';

/** @import { World } from 'mobwright' */

const root = new URL('../', import.meta.url);
const PINS = new URL('test/determinism/pins.json', root);

/** @param {World} world */
const enemiesOf = (world) => world.ids().flatMap((id) => world.enemy(id) ?? []);

function snapshotFiles() {
  const source = { ...BESTIARY, grid: RUINS };
  const world = createWorld(packFrom(source), { seed: 1 });
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  while (world.tick < 200) world.step();

  // test/saves/fixture.test.ts looks for each of these marks in every release's fixture.
  world.addPlayer({ id: 'zoë', x: 200, y: 200, hp: 80, level: 7, data: { bag: ['rope', 3] } });
  world.damagePlayer('zoë', 12.5);
  for (const { id, key } of enemiesOf(world)) if (key === 'elder') world.damage(id, Infinity, { by: 1 });
  const [marked] = world.addSpawn({ enemy: 'wolf', x: 210, y: 200, key: 'marked' });
  world.damage(marked, 22.5, { by: 'zoë' });
  world.applyStatus(marked, { kind: 'stun', seconds: 4 });
  world.startAttack('zoë', marked);
  world.setBlocked(5, 0, false);
  world.overflow = 'evict-farthest';
  world.advance(0.02);

  const enemies = enemiesOf(world).map(({ id, type, x, y, hp, maxHp, state, target, key, phase }) =>
    JSON.stringify({ id, type, x, y, hp, maxHp, state, target, key, phase }),
  );
  return {
    'world.snapshot': world.snapshot(),
    'pack.json': `${JSON.stringify(source)}\n`,
    'enemies.json': `[\n${enemies.join(',\n')}\n]\n`,
  };
}

/** The digest of the pins stands for the rules: while it holds, the recording must replay exactly. */
function recordingFiles() {
  const rules = createHash('sha256').update(readFileSync(PINS)).digest('hex');
  return { 'game.mwrec': recordGame(), 'pins.sha256': `${rules}\n` };
}

const FIXTURES = { snapshots: snapshotFiles, recordings: recordingFiles };
const { replace = [] } = parseArgs({ options: { replace: { type: 'string', multiple: true } } }).values;
if (!replace.every((kind) => Object.hasOwn(FIXTURES, kind))) {
  console.error(`--replace takes ${Object.keys(FIXTURES).join(' or ')}.`);
  process.exit(2);
}

writeFileSync(PINS, `${JSON.stringify(playAll('wasm'), null, 2)}\n`);
console.log('Pinned the scenes.');

/** @type {{ version: string }} */
const { version } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
for (const [kind, make] of Object.entries(FIXTURES)) {
  const path = `test/fixtures/${kind}/${version}/`;
  const folder = new URL(path, root);
  if (existsSync(folder) && !replace.includes(kind)) {
    console.log(`Kept ${path}; --replace ${kind} would store it anew.`);
    continue;
  }
  const files = Object.entries(make());
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) writeFileSync(new URL(name, folder), contents);
  console.log(`Stored ${path}.`);
}
