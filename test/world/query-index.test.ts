import { createWorld, definePack } from 'mobwright';
import { describe, expect, it } from 'vitest';

const RADII = { mite: 0.1, rat: 1, ogre: 3, giant: 90 };

function generator(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function packOf(scale, growth = 1) {
  const types = Object.entries(RADII).map(([name, radius]) => [
    name,
    { hp: 10, speed: 30 * scale, radius: radius * scale * growth },
  ]);
  return definePack({ format: 1, name: 'index', pool: { capacity: 1500 }, enemies: Object.fromEntries(types) });
}

/** Asks from near a body, and holds the answers against a look at every enemy. */
function compareQueries(world, random, scale, growth) {
  const { count, id, x, y, type } = world.columns;
  const from = Math.floor(random() * count);
  const [atX, atY] = [x[from] + random() * 9 * scale, y[from] - random() * 9 * scale];
  const bodies = Array.from({ length: count }, (_, at) => ({
    id: id[at],
    dx: x[at] - atX,
    dy: y[at] - atY,
    radius: Object.values(RADII)[type[at]] * scale * growth,
  })).sort((a, b) => a.id - b.id);
  const distance = ({ dx, dy }) => Math.hypot(dx, dy);
  const idsWhere = (touches) => bodies.filter(touches).map((body) => body.id);

  for (const reach of [0, 6 * scale, 70 * scale, Infinity]) {
    expect(world.inCircle(atX, atY, reach)).toEqual(idsWhere((body) => distance(body) <= reach + body.radius));
  }
  const nearest = bodies.reduce((best, body) => (distance(body) < distance(best) ? body : best));
  expect(world.nearest(atX, atY, Infinity)).toBe(nearest.id);
  for (const angle of [0, Math.PI / 2, 0.002, 7 * random()]) {
    const [length, wayX, wayY] = [200 * random() * scale, Math.cos(angle), Math.sin(angle)];
    const besideSegment = ({ dx, dy, radius }) => {
      const along = Math.max(0, Math.min(length, dx * wayX + dy * wayY));
      return Math.hypot(dx - along * wayX, dy - along * wayY) <= radius + scale;
    };
    const met = world.alongSegment(atX, atY, atX + length * wayX, atY + length * wayY, 2 * scale);
    expect(met.sort((a, b) => a - b)).toEqual(idsWhere(besideSegment));
  }
}

describe.each(['wasm', 'js'])('queries of a crowd that changes between them, with the %s kernel', (kernel) => {
  it.each([
    [1, 0],
    [0.01, -900_000],
    [100, 500_000],
  ])('agree with a look at every enemy, at scale %d round %d', (scale, origin) => {
    const random = generator(7 + Math.abs(origin));
    const world = createWorld(packOf(scale), { kernel });
    const place = () => origin + (random() - 0.5) * 400 * scale;
    const some = (most) => world.ids().filter((_, __, ids) => random() < most / ids.length);
    const newcomer = () => ({
      type: random() < 0.005 ? 'giant' : ['mite', 'rat', 'ogre'][Math.floor(random() * 3)],
      x: place(),
      y: place(),
    });
    const spawn = (length) => world.spawn(Array.from({ length }, newcomer));
    spawn(200);
    let growth = 1;
    let saved = { bytes: world.snapshot(), pack: world.pack, growth };
    const changes = [
      () => world.step(),
      () => world.step(0),
      () => spawn(3),
      () => spawn(250),
      () => some(3).map((id) => world.despawn(id)),
      () => [some(0.7 * world.count).map((id) => world.despawn(id)), spawn(130)],
      () => some(5).map((id) => world.push(id, 9 * scale, -4 * scale)),
      () => some(300).map((id) => world.teleport(id, place(), place())),
      () => world.addPlayer({ id: world.players().length + 1, x: place(), y: place(), hp: Infinity }),
      () => {
        saved = { bytes: world.snapshot(), pack: world.pack, growth };
      },
      () => {
        world.restore(saved.bytes, { pack: saved.pack });
        growth = saved.growth;
      },
      () => {
        growth = 3 - growth;
        world.restore(world.snapshot(), { pack: packOf(scale, growth) });
      },
    ];
    for (let turn = 0; turn < 150; turn++) {
      changes[Math.floor(random() * changes.length)]();
      compareQueries(world, random, scale, growth);
    }
  });
});

describe('an id that a query gave', () => {
  it('names the same enemy after another world has given it too, and after the departed are cleared away', () => {
    const [one, other] = [createWorld(packOf(1)), createWorld(packOf(1))];
    for (const world of [one, other])
      world.spawn(Array.from({ length: 600 }, (_, at) => ({ type: 'rat', x: 5 * at, y: 0 })));
    const id = one.nearest(5 * 500, 0);
    for (const early of other.ids().slice(0, 400)) other.despawn(early);
    other.step();

    expect(other.nearest(5 * 500, 0)).toBe(id);
    expect(one.enemy(id).x).toBe(5 * 500);
    expect(one.nearest(5 * 500, 0)).toBe(id);
    expect(other.enemy(id).x).toBe(5 * 500);
  });
});
