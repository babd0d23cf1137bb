import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Document, NodeIO } from '@gltf-transform/core';
import { createWorld, definePack } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { build } from 'vite';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { mobwright } from '../cli/run.js';
import { newProject } from '../docs/pages.js';
import { folderWith, HEAD, refusalOf, sourceOf } from '../files/folder.js';
import { block, chase, hits, packOn, run, spawnAt } from './support.js';

/** It is not symmetrical, so that a mirrored reading differs. */
const LEVEL = [block(0, 0, 16, 10, -1, 0), block(2, 1, 12, 5, -0.5, 0, 3)].flat();
const verticesOf = (positions) =>
  Array.from({ length: positions.length / 3 }, (_, at) => positions.slice(3 * at, 3 * at + 3));

/** With `mirrored`, each face winds the other way, as an exporter that mirrors an axis writes it. */
function obj(positions, convert = (vertex) => vertex, mirrored = false) {
  const vertices = verticesOf(positions).map((vertex) => `v ${convert(vertex).join(' ')}`);
  const faces = verticesOf(vertices.map((_, index) => index + 1)).map(
    (face) => `f ${(mirrored ? face.reverse() : face).join(' ')}`,
  );
  return `${[...vertices, ...faces].join('\n')}\n`;
}

/** The level as a mesh under two nodes, whose transforms shift, turn and mirror it into place. */
function gltf() {
  const document = new Document();
  const local = verticesOf(verticesOf(LEVEL)).flatMap((face) =>
    face.reverse().flatMap(([x, y, z]) => [(x - 4) / 2, y / 2, -z / 2]),
  );
  const positions = document
    .createAccessor()
    .setType('VEC3')
    .setArray(new Float32Array(local))
    .setBuffer(document.createBuffer());
  const mesh = document.createMesh().addPrimitive(document.createPrimitive().setAttribute('POSITION', positions));
  const child = document.createNode().setMesh(mesh).setScale([-2, 2, 2]);
  document
    .createScene()
    .addChild(document.createNode().setTranslation([4, 0, 0]).setRotation([0, 1, 0, 0]).addChild(child));
  return document;
}

const withLevel = (name, content, options = '', rest = '') => ({
  'pack.yaml': `${HEAD}enemies: { rat: { hp: 1 } }\ninclude: [{ file: ${name}, ${options} }]\n${rest}`,
  [name]: content,
});
const surfaceOf = async (files) => (await sourceOf(files)).navmesh.surface;

beforeEach(() => void vi.stubEnv('MOBWRIGHT_CACHE', folderWith({})));

describe('one level gives one mesh', () => {
  test('from OBJ files as editors save them', async () => {
    const clean = await surfaceOf(withLevel('a.obj', obj(LEVEL)));
    const untidy = `\xEF\xBB\xBF# caf\xE9\nmtllib gone.mtl\no level\nvn 0 1 0\n${obj(LEVEL).replace(/^f (\d+)/gm, 'f\t$1//1')}l 1 2\n`;
    for (const files of [
      withLevel('level', Buffer.from(untidy.replaceAll('\n', '\r\n'), 'latin1')),
      withLevel(
        'a.obj',
        obj(LEVEL, ([x, y, z]) => [x, z, y], true),
        'up: z',
      ),
      withLevel(
        'a.obj',
        obj(LEVEL, ([x, y, z]) => [-x * 4, y * 4, z * 4], true),
        'scale: [-0.25, 0.25, 0.25]',
      ),
    ]) {
      expect(await surfaceOf(files)).toBe(clean);
    }
  });

  test('from glTF and GLB, with node transforms and without their textures', async () => {
    const clean = await surfaceOf(withLevel('a.obj', obj(LEVEL)));
    const { json, resources } = await new NodeIO().writeJSON(gltf());
    const [[uri, bytes]] = Object.entries(resources);
    const textured = { ...json, images: [{ uri: 'gone.png' }], extensionsRequired: ['KHR_texture_basisu'] };
    const embedded = {
      ...json,
      buffers: [
        { ...json.buffers[0], uri: `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}` },
      ],
    };
    expect(await surfaceOf(withLevel('a.glb', await new NodeIO().writeBinary(gltf())))).toBe(clean);
    expect(await surfaceOf({ ...withLevel('a.gltf', JSON.stringify(textured)), [uri]: bytes })).toBe(clean);
    expect(await surfaceOf(withLevel('a.json', JSON.stringify(embedded)))).toBe(clean);
  });
});

test("a file's (x, y, z) is the pack's (x, z, y), and a face that is not convex keeps its shape", async () => {
  const corners = [
    [20, 6],
    [20, 0],
    [0, 0],
    [0, 20],
    [6, 20],
    [6, 6],
  ];
  const text = `${corners.map(([x, z]) => `v ${x} 7 ${z + 100}\n`).join('')}f -6 -5 -4 -3 -2 -1\n`;
  const world = createWorld(await loadPack(folderWith(withLevel('a.obj', text))));
  expect(world.nearestGround({ x: 3, y: 117 })).toEqual({ x: 3, y: 117, z: 7 });
  expect(world.nearestGround({ x: 9, y: 111, z: 7 }).x).toBeLessThan(6);
});

test('a baked mesh is taken as it is, joined where its corners do not meet, with walls that hide', async () => {
  const quad = (left, back, right, front) => block(left, back, right, front, 0, 0).slice(0, 18);
  const horseshoe = [quad(0, 0, 4, 20), quad(4, 15, 6, 18), quad(6, 0, 10, 20)].flat();
  const world = createWorld(packOn((await sourceOf(withLevel('a.obj', obj(horseshoe), 'baked: true'))).navmesh));
  world.addPlayer({ id: 1, x: 5.7, y: 2, z: 0 });
  expect(world.nearestGround({ x: -1, y: 3 })).toEqual({ x: 0, y: 3, z: 0 });
  expect(world.canSee(3, 2, 7, 2)).toBe(false);
  expect(Math.max(...chase(world, spawnAt(world, 'chaser', 3, 2)).map(({ y }) => y))).toBeGreaterThan(15);
  expect(hits(run(world, 1)).length).toBeGreaterThan(0);
});

test('a mesh is built once, with progress, and a damaged cache is built again', async () => {
  const folder = folderWith(withLevel('a.obj', obj(LEVEL)));
  const load = async () => {
    const progress = [];
    return { progress, source: (await loadPack(folder, { onProgress: (...told) => progress.push(told) })).source };
  };
  const first = await load();
  expect(first.progress).toEqual([0, 1].map((done) => [done, 1, join(folder, 'a.obj')]));
  expect(await load()).toEqual({ ...first, progress: [] });
  const cache = join(process.env.MOBWRIGHT_CACHE, 'meshes');
  const [entry] = readdirSync(cache).map((name) => join(cache, name));
  writeFileSync(entry, readFileSync(entry, 'utf8').replace(' 0 ', ' 1 '));
  expect(await load()).toEqual(first);
});

test('each kind of bad level gets an error that names its cause', async () => {
  const glb = await new NodeIO().writeBinary(gltf());
  const { json } = await new NodeIO().writeJSON(gltf());
  for (const [name, content, options, message] of [
    ['a.obj', 'v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n', '', /no walkable surface.*which axis is up/],
    ['a.obj', '', '', /no walkable surface.*no triangles/],
    ['a.obj', 'v 0 0 0\nv 1,5 0 0\n', '', /a\.obj:2.*three numbers/],
    ['a.obj', 'v 0 0 0\nf 1 2 3\n', '', /a\.obj:2.*1 vertices before it/],
    ['a.obj', obj(LEVEL), 'scale: 1000', /the limit is 25000000/],
    ['a.obj', obj(LEVEL), 'scale: [1, 0, 1]', /scale.*none of them 0/],
    ['a.obj', obj(LEVEL), 'agent: { radus: 1 }', /radus.*radius/],
    ['a.obj', gzipSync(obj(LEVEL)), '', /is compressed/],
    ['a.fbx', 'Kaydara FBX Binary  \0', '', /export it as glTF/],
    ['a.glb', glb.subarray(0, glb.length - 40), '', /cut short/],
    ['a.gltf', JSON.stringify(json), '', /\.bin is missing/],
    [
      'a.gltf',
      JSON.stringify({ ...json, extensionsRequired: ['KHR_draco_mesh_compression'] }),
      '',
      /compressed with Draco/,
    ],
  ]) {
    expect((await refusalOf(withLevel(name, content, options))).join('\n')).toMatch(message);
  }
  const astray = withLevel('a.obj', obj(LEVEL), '', 'spawns:\n  - { enemy: rat, x: 300, y: 0 }');
  expect(await refusalOf(astray)).toEqual([expect.stringMatching(/^pack\.yaml:6.*far from any walkable surface/)]);
});

test('the command line imports a level, and draws it with its spawns', async () => {
  const rest =
    'spawns: [{ enemy: rat, x: 10, y: 3, z: 2.4, count: 2 }]\nregions: { "<door>": { from: [0, 6], to: [1, 9] } }';
  const folder = folderWith(withLevel('a.obj', obj(LEVEL), 'agent: { radius: 0.4 }, scale: [1, 1, 2]', rest));
  const imported = await mobwright(['import', 'a.obj', '--agent', 'radius=0.4', '--scale', '1,1,2', '--json'], folder);
  expect(imported.stderr).toMatch(/a\.obj: building.*a\.obj: built a navigation mesh/s);
  expect(JSON.parse(imported.stdout).navmesh).toEqual((await loadPack(folder)).source.navmesh);
  expect((await mobwright(['check', 'pack.yaml', '--picture', 'a.svg'], folder)).code).toBe(0);
  const picture = readFileSync(join(folder, 'a.svg'), 'utf8');
  expect(picture).toMatch(/^<svg.*class="floor".*rat ×2/s);
  expect(picture).toContain('&#60;door&#62;');
});

test('a program that forgets the import is told of it, and a compiled pack brings just the code that it needs', async () => {
  const folder = newProject();
  const source = await sourceOf(
    withLevel('a.obj', obj(LEVEL), '', 'spawns: [{ enemy: rat, x: 10, y: 3, z: 2.4, wanderRadius: 3 }]'),
  );
  writeFileSync(join(folder, 'pack.json'), JSON.stringify(source));
  const node = (input) =>
    execFileSync(process.execPath, ['--input-type=module'], { input, cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  const play =
    'const world = createWorld(pack); for (let i = 0; i < 600; i++) world.step(); console.log(world.hash());';
  const defining = `import { createWorld, definePack } from 'mobwright'; const pack = definePack(${JSON.stringify(source)}); ${play}`;
  const world = createWorld(definePack(source));
  run(world, 10);
  expect(() => node(defining)).toThrow(/import 'mobwright\/navmesh' before/);

  await mobwright(['compile', 'pack.json', '-o', 'pack.js'], folder);
  const modulesOf = async (game) => {
    writeFileSync(join(folder, 'game.js'), game);
    const rolldownOptions = { input: join(folder, 'game.js') };
    const { output } = await build({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      build: { write: false, rolldownOptions },
    });
    expect(node(output.find(({ isEntry }) => isEntry).code).trim()).toBe(world.hash());
    return output
      .flatMap(({ moduleIds }) => moduleIds)
      .join()
      .replaceAll('\\', '/');
  };
  expect(await modulesOf(`import 'mobwright/navmesh'; ${defining}`)).not.toMatch(/navcat/);
  expect(await modulesOf(`import { createWorld } from 'mobwright'; import pack from './pack.js'; ${play}`)).not.toMatch(
    /navcat|space\/walls/,
  );
});
