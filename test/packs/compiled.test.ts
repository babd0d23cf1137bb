import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createWorld, definePack, restoreWorld } from 'mobwright';
import { loadPack } from 'mobwright/node';
import * as builtIn from 'mobwright/packs';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { mobwright } from '../cli/run.js';
import { newProject, write } from '../docs/pages.js';
import { errorOf } from './small-pack.js';

const FIXTURE = resolve('test/fixtures/packs/format-1.yaml');
const HEAD = 'format: 1\nname: cellar\n';
const RAT = `${HEAD}enemies: { rat: { hp: 5 } }`;
const DRIFT = `import { defineBehavior } from 'mobwright';
export const SPEED = 60;
export const sideways = defineBehavior({ name: 'drift', steer: (self, { move }) => move(SPEED, 0) });`;

function projectWith(files) {
  const folder = newProject();
  for (const [name, text] of Object.entries(files)) write(folder, name, text);
  return folder;
}

async function compile(folder, line) {
  const result = await mobwright(['compile', ...line.split(' ')], folder);
  expect(result, result.stderr).toMatchObject({ code: 0 });
  return result;
}

function node(folder, input) {
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], { input, cwd: folder });
  return `${stdout}${stderr}`;
}

/** Every key in its order, every prototype and every frozen flag, which `toEqual` would pass over. */
function anatomy(value) {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? 'function' : value;
  const fields = Object.entries(value).map(([key, part]) => [key, anatomy(part)]);
  return { bare: Object.getPrototypeOf(value) === null, frozen: Object.isFrozen(value), fields };
}

function expectSamePack(compiled, defined) {
  expect(anatomy(compiled)).toEqual(anatomy(defined));
  for (const { id, data } of compiled.types) expect(data).toBe(compiled.source.enemies[id].data ?? data);

  const [ours, theirs] = [compiled, defined].map((pack) => {
    const world = createWorld(pack, { seed: 3 });
    world.addPlayer({ id: 1, x: 0, y: 0 });
    world.addSpawn({ enemy: pack.types[0].id, x: 5, y: 5, respawn: '2s' });
    for (let frame = 0; frame < 120; frame++) world.advance(1 / 60);
    return world;
  });
  expect(ours.hash()).toBe(theirs.hash());
  expect(restoreWorld(compiled, theirs.snapshot()).hash()).toBe(theirs.hash());

  const bad = { enemy: 'nobody', x: '1', respawn: 'soon', cont: 2 };
  const { message, problems } = errorOf(() => defined.readSpawn(bad));
  expect(problems).toHaveLength(5);
  expect(() => ours.addSpawn(bad)).toThrow(message);
}

describe('a compiled pack is the pack that its source defines', () => {
  it.each(Object.entries(builtIn))('if it is the built-in %s', async (name, pack) => {
    expectSamePack(pack, await loadPack(`packs/${name}.yaml`));
  });

  it('if it has every field of format 1', async () => {
    const folder = projectWith({});
    await mobwright(['compile', FIXTURE, '-o', 'pack.js'], folder);
    expectSamePack(await loadPack(join(folder, 'pack.js')), await loadPack(FIXTURE));
  });

  it('if it has ids that look like code, and values that JSON loses', async () => {
    const enemies = `enemies:
  __proto__: { hp: 1, drops: [{ item: constructor, chance: 1 }], data: &same { far: .inf, zero: -0.0, __proto__: 1 } }
  "*/ throw 1; /*\\n'\`\\\\": { hp: 1, data: *same }`;
    const folder = projectWith({ 'pack.yaml': `${HEAD}player: { hp: .inf }\n${enemies}` });
    await compile(folder, '. -o pack.js');
    expectSamePack(await loadPack(join(folder, 'pack.js')), await loadPack(folder));
  });

  it('and can be varied through its source', () => {
    expect(definePack({ ...builtIn.arena.source, pool: { capacity: 7 } }).pool.capacity).toBe(7);
  });
});

describe('mobwright compile', () => {
  it('writes TypeScript that knows the type ids, and bundles without the compiler', async () => {
    const game = `import { createWorld } from 'mobwright';
import pack from './pack.js';
createWorld(pack).spawn([{ type: 'rat', x: 0, y: 0 }]);
// @ts-expect-error
createWorld(pack).spawn([{ type: 'bat', x: 0, y: 0 }]);`;
    const folder = projectWith({ 'pack.yaml': RAT, 'game.ts': game });
    await compile(folder, 'pack.yaml -o pack.ts');
    const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'game.ts'];
    const tsc = spawnSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...options], { cwd: folder });
    expect([tsc.status, `${tsc.stdout}`]).toEqual([0, '']);

    const rolldownOptions = { input: join(folder, 'game.ts') };
    const { output } = await build({ configFile: false, logLevel: 'silent', build: { write: false, rolldownOptions } });
    const modules = output[0].moduleIds.map((id) => id.replaceAll('\\', '/')).join('\n');
    expect(modules).toContain('/content/compiled.js');
    expect(modules).not.toMatch(/\/content\/(check|compile|define-pack)\.js|\/fields\/(pack|enemy)\.js/);
  });

  it('links custom behaviours, and says when one is missing', async () => {
    const folder = projectWith({
      'pack.yaml': `${HEAD}enemies: { rat: { hp: 5, speed: 60, behavior: drift } }`,
      'code/drift.js': DRIFT,
    });
    await compile(folder, '. --behaviors code/drift.js -o pack.js');
    const game = `import { createWorld } from 'mobwright';
import pack from './pack.js';
const world = createWorld(pack);
const [id] = world.spawn([{ type: 'rat', x: 0, y: 0 }]).ids;
for (let frame = 0; frame < 60; frame++) world.advance(1 / 60);
console.log(Math.round(world.enemy(id).x));`;
    expect(node(folder, game)).toBe('60\n');
    expect((await mobwright('compile pack.js -o other.js'.split(' '), folder)).stderr).toMatch(/"drift".*--behaviors/);
    write(folder, 'code/drift.js', DRIFT.replace("'drift'", "'glide'"));
    expect(node(folder, game)).toContain('needs the behaviour "drift"');
  });

  it('writes a module that another release refuses', async () => {
    const folder = projectWith({ 'pack.yaml': RAT });
    await compile(folder, '. -o pack.js');
    const text = readFileSync(join(folder, 'pack.js'), 'utf8');
    write(folder, 'pack.js', text.replace(/\('[\da-f]{16}'/, "('0123456789abcdef'"));
    expect(node(folder, "import './pack.js';")).toContain('another release of Mobwright; run mobwright compile again');
  });

  it('replaces its own output, and keeps a copy of anything else', async () => {
    const folder = projectWith({ 'pack.yaml': RAT, 'pack.js': '// mine' });
    expect((await compile(folder, '. -o pack.js')).stderr).toContain('pack.js.1.bak');
    write(folder, 'pack.yaml', RAT.replace('5', '6'));
    expect((await compile(folder, '. -o pack.js')).stderr).toBe('');
    expect(readFileSync(join(folder, 'pack.js.1.bak'), 'utf8')).toBe('// mine');
  });

  it.each([
    ['bad.yaml -o out.js', 1, /bad\.yaml:3:\d+: enemies\.rat\.hp/],
    ['mesh.js -o out.js', 1, /enemies\.rat\.data\.draw: is not plain data/],
    ['mesh.js -o ./mesh.js', 2, /one of the files to compile/],
    ['arena -o out.json', 2, /must end in \.js/],
    ['arena -o nowhere/out.js', 1, /cannot be written/],
    ['arena --behaviors none.js -o out.js', 1, /none\.js: no such file/],
    ['arena --behaviors mesh.js -o out.js', 1, /exports no behaviour/],
  ])('refuses `%s`, and writes nothing', async (line, code, cause) => {
    const folder = projectWith({
      'bad.yaml': RAT.replace('5', 'lots'),
      'mesh.js': `import { definePack } from 'mobwright';
export default definePack({ format: 1, name: 'a', enemies: { rat: { hp: 1, data: { draw() {} } } } });`,
    });
    const result = await mobwright(['compile', ...line.split(' ')], folder);
    expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(cause) });
    expect(existsSync(join(folder, 'out.js'))).toBe(false);
  });
});
