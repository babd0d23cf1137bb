// Recast's own test level and routes, and a level from navcat. They are skipped where the shared samples are absent.
import { readFileSync } from 'node:fs';
import { createWorld } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { folderWith, HEAD } from '../files/folder.js';
import { apart, chase, lengthOf, packOn, SAMPLES, seeded, spawnAt } from './support.js';

/** What recast-navigation 0.44 finds, over the ground. */
const LENGTHS = [
  60.3, 50, 43.7, 45.3, 44, 17.4, 45.1, 42.2, 40.1, 39.3, 19.9, 30.2, 16.9, 24.9, 23, 34.6, 28.2, 39.2, 25, 28.2, 16.9,
];

async function meshFrom(file, options = '') {
  const folder = folderWith({
    'pack.yaml': `${HEAD}enemies: {}\ninclude: [{ file: ${JSON.stringify(`${SAMPLES}/${file}`)}, ${options} }]`,
  });
  vi.stubEnv('MOBWRIGHT_CACHE', folder);
  return (await loadPack(folder)).source.navmesh;
}

beforeAll(() => {
  if (!SAMPLES) console.warn('Skipping the sample levels, since ../shared/samples is absent.');
});

describe.skipIf(!SAMPLES)('on the sample levels', () => {
  test('a chaser walks each published route within 1.15 times its length, and a shoved crowd keeps to the surface', async () => {
    const pack = packOn(await meshFrom('recast/nav_test.obj'));
    const lines = readFileSync(`${SAMPLES}/recast/nav_mesh_test.txt`, 'utf8').match(/^pf.*/gm);
    expect(lines).toHaveLength(LENGTHS.length);
    for (const [index, line] of lines.entries()) {
      const [x, z, y, toX, toZ, toY] = line.split(/\s+/).slice(1).map(Number);
      const world = createWorld(pack);
      world.addPlayer({ id: 1, x: toX, y: toY, z: toZ });
      const path = [...chase(world, spawnAt(world, 'chaser', x, y, z)), world.player(1)];
      expect(lengthOf(path) / LENGTHS[index], line).toBeLessThan(1.15);
    }

    const world = createWorld(pack);
    const random = seeded(5);
    world.addPlayer({ id: 1, x: 18, y: -7, z: -2.4 });
    const ids = Array.from({ length: 2000 }, () =>
      spawnAt(world, 'chaser', random(-28, 62), random(-46, 31), random(-3, 12)),
    );
    let worst = 0;
    for (let step = 0; step < 200; step++) {
      for (let shove = 0; shove < 100; shove++) {
        world.damage(ids[Math.floor(random(0, 2000))], 0.01, { knockback: { x: random(-8, 8), y: random(-8, 8) } });
      }
      world.step();
      world.drainEvents();
      const { x, y, z, count } = world.columns;
      for (let at = step % 4; at < count; at += 4) {
        const body = { x: x[at], y: y[at], z: z[at] };
        worst = Math.max(worst, apart(body, world.nearestGround(body)));
      }
    }
    expect(worst).toBeLessThan(0.02);
  });

  test('a hunter crosses rolling ground and a binary glTF', async () => {
    for (const [file, middle, options] of [
      ['recast/undulating.obj', 5050],
      ['gltf-navcat/nav-test.glb', 0, 'scale: 4'],
    ]) {
      const world = createWorld(packOn(await meshFrom(file, options)));
      const random = seeded(11);
      const anywhere = () => world.nearestGround({ x: middle + random(-50, 50), y: middle + random(-50, 50), z: 0 });
      const pairs = Array.from({ length: 30 }, () => [anywhere(), anywhere()]).filter(([a, b]) => world.route(a, b));
      const [from, to] = pairs.sort((a, b) => apart(b[0], b[1]) - apart(a[0], a[1]))[0];
      world.addPlayer({ id: 1, ...to });
      const walked = lengthOf(chase(world, spawnAt(world, 'chaser', from.x, from.y, from.z)));
      expect(walked).toBeGreaterThan(15);
      expect(walked).toBeLessThan(1.1 * lengthOf(world.route(from, to)));
    }
  });
});
