import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { createWorld } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { runs } from '../support/long.js';
import { KERNELS, run, scatter, worldOf } from './scene.js';

const share = fc.integer({ min: -100, max: 100 }).map((percent) => percent / 100);
const command = fc.oneof(
  fc.record({ spawn: fc.integer({ min: 1, max: 200 }), types: fc.array(fc.nat(6), { minLength: 1 }), reach: share }),
  fc.record({ killEvery: fc.integer({ min: 1, max: 4 }) }),
  fc.record({ player: fc.nat(5), x: share, y: share }),
  fc.record({ steps: fc.integer({ min: 1, max: 40 }), dt: fc.constantFrom(1 / 60, 1 / 20, 1 / 144, 0, 2, 1e-60) }),
);
const game = fc.record({
  unit: fc.constantFrom(0.1, 1, 25),
  width: fc.constantFrom(4, 30, 300),
  offset: fc.constantFrom(0, 1e6, -3e9),
  commands: fc.array(command, { minLength: 6, maxLength: 14 }),
});

/** The world's hash after each command. */
function play(kernel, { unit, width, offset, commands }) {
  const half = width * unit;
  const enemies = {
    drone: { radius: unit, speed: 17 * unit, damage: 1 },
    dart: { radius: 0.4 * unit, speed: 300 * unit, damage: 1 },
    giant: { radius: 9 * unit, speed: 5 * unit, damage: 1 },
    sweeper: { behavior: 'sweep', radius: unit, speed: 35 * unit, damage: 1 },
    sniper: { behavior: 'sniper_mobile', radius: 2 * unit, speed: 20 * unit, keepDistance: [8 * unit, 12 * unit] },
    turret: { behavior: 'sniper_fixed', radius: unit },
    grazer: { behavior: 'melee', radius: unit, speed: 10 * unit },
  };
  const world = worldOf(enemies, {
    kernel,
    bounds: { minX: offset - half, minY: -half, maxX: offset + half, maxY: half },
    leash: { distance: half, ring: [half / 4, half / 2] },
    wander: { pause: [0.05, 0.2], offset: [unit, 5 * unit], arrive: unit / 2 },
    spawns: [{ enemy: 'grazer', x: offset, y: 0, count: 5, wanderRadius: half }],
  });
  expect(world.kernel).toBe(kernel);
  return commands.map((next) => {
    if (next.spawn) {
      const types = next.types.map((index) => Object.keys(enemies)[index]);
      scatter(world, types, next.spawn, next.reach * half, { x: offset, y: 0 });
    }
    for (const id of next.killEvery ? world.ids() : []) if (id % next.killEvery === 0) world.damage(id, Infinity);
    if (next.player !== undefined) {
      const place = { x: offset + next.x * half, y: next.y * half };
      if (world.player(next.player)) world.movePlayer(next.player, place.x, place.y);
      else world.addPlayer({ id: next.player, ...place, hp: Infinity });
    }
    for (let step = 0; step < next.steps; step++) world.step(next.dt);
    const { count, x, y } = world.columns;
    expect([...x.subarray(0, count), ...y.subarray(0, count)].every(Number.isFinite)).toBe(true);
    return world.hash();
  });
}

test('both kernels give one hash, and finite places, whatever the sizes, scale and steps', () => {
  const property = fc.property(game, (played) => {
    expect(play('wasm', played)).toEqual(play('js', played));
  });
  fc.assert(property, { seed: 2, numRuns: runs(60) });
});

test.each([
  ['arena', arena],
  ['meadow', meadow],
])('both kernels play %s alike', (_name, pack) => {
  const [wasm, js] = KERNELS.map((kernel) => {
    const world = createWorld(pack, { seed: 5, kernel });
    world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
    run(world, 4000);
    return { hash: world.hash(), events: world.drainEvents() };
  });
  expect(wasm).toEqual(js);
});

/** Runs a module in a new Node after `setup`, and returns what it prints, as JSON. */
function inNewProcess(setup, body) {
  const program = `${setup};
    const { createWorld, definePack } = await import('mobwright');
    const pack = definePack({ format: 1, name: 'p', pool: { capacity: 5000 }, enemies: { a: { hp: 1, speed: 9 } } });
    const play = (world, count) => {
      world.spawn(Array.from({ length: count }, (_, i) => ({ type: 'a', x: i % 40, y: i / 40 })));
      for (let step = 0; step < 20; step++) world.step();
      return [world.kernel, world.hash()];
    };
    console.log(JSON.stringify((() => { ${body} })()));`;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' }));
}

test.each([
  ['is missing', 'delete globalThis.WebAssembly', /WebAssembly is not defined/],
  ['may not be compiled', 'WebAssembly.Module = function () { throw new Error("by policy"); }', /by policy/],
  ['gets no memory', 'WebAssembly.Memory = function () { throw new RangeError("no room"); }', /no room/],
])("where WebAssembly %s, 'auto' runs in JavaScript and 'wasm' says why it cannot", (_name, setup, cause) => {
  const { auto, js, refusal } = inNewProcess(
    setup,
    `const result = { auto: play(createWorld(pack), 2000), js: play(createWorld(pack, { kernel: 'js' }), 2000) };
     try { createWorld(pack, { kernel: 'wasm' }); } catch (error) { result.refusal = error.message; }
     return result;`,
  );
  expect(auto).toEqual(js);
  expect(refusal).toMatch(cause);
  expect(refusal).toMatch(/Use kernel 'auto' or 'js'/);
});

test("among many worlds, 'auto' keeps new ones in JavaScript until they grow, and the move changes nothing", () => {
  const { first, inWasm, small, grown, js, compilations } = inNewProcess(
    `let compilations = 0;
     WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => (compilations++, new Module(...args)) })`,
    `const worlds = Array.from({ length: 300 }, () => createWorld(pack));
     const inWasm = worlds.filter((world) => world.kernel === 'wasm').length;
     const twin = createWorld(pack, { kernel: 'js' });
     play(twin, 100);
     const [small, grown] = [play(worlds[299], 100), play(worlds[299], 2000)];
     return { first: worlds[0].kernel, inWasm, small, grown, js: play(twin, 2000), compilations };`,
  );
  expect([first, small[0], grown[0]]).toEqual(['wasm', 'js', 'wasm']);
  expect(inWasm).toBe(64);
  expect(grown[1]).toBe(js[1]);
  expect(compilations).toBe(1);
});
