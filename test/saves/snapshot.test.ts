import fc from 'fast-check';
import { createWorld, defineBehavior, definePack, restoreWorld, SnapshotError } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { describe, expect, it, vi } from 'vitest';
import { BESTIARY, bestiary, packFrom, walledBestiary } from '../scenes/bestiary.js';
import { packOf, run, spawnOne, worldOf } from '../support/world.js';

function busyWorld(options = {}, pack = bestiary) {
  const world = createWorld(pack, { seed: 3, ...options });
  world.addPlayer({ id: 1, hp: Infinity });
  run(world, 8, 0.05);
  return world;
}

function refusalOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was refused');
}

describe('a snapshot', () => {
  it('keeps settings and the remainder of a frame', () => {
    const world = busyWorld();
    Object.assign(world, { overflow: 'refuse', leashEnabled: false, leashDistance: Infinity, leashRing: [5, 6] });
    Object.assign(world.waves, { enabled: false, time: 77, rate: 3, scaling: 2, ring: [7, 8] });
    world.advance(0.03);
    const copy = restoreWorld(bestiary, world.snapshot());
    expect(copy).toMatchObject({ overflow: 'refuse', leashEnabled: false, leashDistance: Infinity, leashRing: [5, 6] });
    expect(copy.waves).toMatchObject({ enabled: false, time: 77, rate: 3, scaling: { hp: 2 }, ring: [7, 8] });
    expect([copy.alpha, copy.advance(0.02)]).toEqual([0.6, 1]);
  });

  it("keeps a player's data exactly, as a copy", () => {
    const data = {
      numbers: [Number.NaN, -0, -Infinity, 0.1, 2 ** 53],
      text: ['', 'null', '\ud800', '☃"\\'],
      rest: [null, undefined, true, {}, []],
      ...JSON.parse('{ "__proto__": { "admin": true } }'),
    };
    const world = createWorld(meadow);
    world.addPlayer({ id: '1', data });
    world.addPlayer({ id: 1 });
    const copy = restoreWorld(meadow, world.snapshot());
    expect(copy.players()).toEqual([1, '1']);
    expect(copy.player('1').data).toStrictEqual(data);
    expect(copy.player('1').data.numbers).not.toBe(data.numbers);
    expect(copy.player('1').data.admin).toBeUndefined();
  });

  const loop = { name: 'loop' };
  loop.self = loop;
  it.each([
    [{ bag: [new Map()] }, 'data.bag.0 is of the class Map'],
    [{ gold: 5n }, 'data.gold is of the class BigInt'],
    [{ greet() {} }, 'data.greet is of the class Function'],
    [loop, 'data.self contains itself'],
  ])('refuses data that would not come back, and names it (%#)', (data, cause) => {
    const world = createWorld(meadow);
    world.addPlayer({ id: 'ada', data });
    expect(() => world.snapshot()).toThrow(`snapshot: player "ada": ${cause}`);
  });

  it('changes nothing, and holds no undrained events', () => {
    const world = createWorld(meadow);
    const hash = world.hash();
    const bytes = world.snapshot();
    expect(world.drainEvents()).toHaveLength(12);
    expect(world.hash()).toBe(hash);
    expect(world.snapshot()).toEqual(bytes);
    expect(restoreWorld(meadow, bytes).drainEvents()).toEqual([]);
  });

  it('cannot be taken or restored in the middle of a step', () => {
    let meddle = () => {};
    const behaviors = [defineBehavior({ name: 'meddler', steer: () => meddle() })];
    const world = createWorld(packOf({ imp: { hp: 1, behavior: 'meddler' } }, {}, { behaviors }));
    spawnOne(world, 'imp');
    const bytes = world.snapshot();
    meddle = () => world.snapshot();
    expect(() => world.step()).toThrow('snapshot: a step is half done');
    meddle = () => world.restore(bytes);
    expect(() => world.step()).toThrow('restore: no command may be called');
  });

  it('is read from any view or buffer, and never aliased', () => {
    const world = busyWorld();
    const bytes = world.snapshot();
    const padded = (by) => Buffer.concat([Buffer.alloc(by), bytes, Buffer.alloc(2)]).subarray(by, -2);
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    for (const given of [padded(3), padded(16), shared, bytes.slice().buffer]) {
      const copy = restoreWorld(bestiary, given);
      const view = ArrayBuffer.isView(given) ? given : new Uint8Array(given);
      copy.step();
      expect(Buffer.compare(view, bytes)).toBe(0);
      copy.restore(given);
      view.fill(0);
      expect(copy.hash()).toBe(world.hash());
    }
  });
});

describe('restore', () => {
  it('drops pending events, adds none, and says who came and went', () => {
    const world = worldOf({ rat: { hp: 5 }, bat: { hp: 5 } });
    const [kept, killed] = [spawnOne(world, 'rat'), spawnOne(world, 'rat')];
    const early = world.snapshot();
    const bat = spawnOne(world, 'bat');
    const withBat = world.snapshot();
    world.damage(killed, 5);
    expect(world.restore(early)).toEqual({ added: [killed], removed: [bat] });
    expect(world.drainEvents()).toEqual([]);
    expect([...world.columns.id.subarray(0, world.columns.count)]).toEqual([kept, killed]);
    expect(spawnOne(world, 'rat')).toBe(bat);
    expect(world.restore(withBat)).toEqual({ added: [bat], removed: [bat] });
  });

  it('is a command that a recording can play again', () => {
    const [world, mirror] = [busyWorld(), busyWorld()];
    world.onCommand((command) => mirror.execute(command));
    const bytes = world.snapshot();
    run(world, 1);
    world.restore(bytes);
    run(world, 1);
    world.restore(bytes, { pack: packFrom({ ...BESTIARY, pool: { capacity: 5 } }) });
    run(world, 1);
    expect([mirror.pool.capacity, mirror.hash()]).toEqual([5, world.hash()]);
  });

  it('keeps the kernel and the damage formula over a change of pack', () => {
    const world = createWorld(meadow, { kernel: 'wasm', damageFormula: () => ({ amount: 7 }) });
    world.restore(world.snapshot(), { pack: definePack({ ...meadow.source, name: 'lawn' }) });
    world.addPlayer({ id: 1, x: 500, y: 500 });
    world.startAttack(1, 2000001);
    world.step();
    expect([world.pack.name, world.kernel, world.enemy(2000001).hp]).toEqual(['lawn', 'wasm', 43]);
  });

  it('makes no new WebAssembly instance for a rollback', () => {
    const world = busyWorld({ kernel: 'wasm' });
    const bytes = world.snapshot();
    const instances = vi.spyOn(WebAssembly, 'Instance');
    for (let frame = 0; frame < 20; frame++) {
      world.step();
      world.restore(bytes);
    }
    expect(instances).not.toHaveBeenCalled();
    instances.mockRestore();
  });

  it('puts doors back as they were', () => {
    const world = busyWorld({}, walledBestiary);
    const sights = (of) => [of.canSee(-20, -67, 10, -67), of.canSee(-85, 7, -50, 7)];
    expect(sights(world)).toEqual([false, true]);
    const built = world.snapshot();
    world.setBlocked(5, 0, false);
    world.setBlocked(1, 5, true);
    const altered = world.snapshot();
    expect(sights(restoreWorld(walledBestiary, altered))).toEqual([true, false]);
    world.restore(built);
    expect(sights(world)).toEqual([false, true]);
  });
});

describe('bad bytes', () => {
  const world = busyWorld();
  const bytes = world.snapshot();
  world.step();
  const withByte = (at, value) => bytes.with(at, value);

  it.each([
    ['empty', new Uint8Array(0), 'not-a-snapshot', 'the snapshot is empty'],
    ['another file', new TextEncoder().encode('{"level":3}'), 'not-a-snapshot', 'are not a snapshot'],
    ['cut in the header', bytes.slice(0, 13), 'damaged', 'cut short, at 13 bytes'],
    ['cut in the body', bytes.slice(0, 999), 'damaged', `cut short, at 999 of ${bytes.length} bytes`],
    ['too long', Buffer.concat([bytes, Buffer.of(10)]), 'damaged', `written with ${bytes.length}`],
    ['flipped', withByte(2000, bytes[2000] ^ 1), 'damaged', 'checksum does not match'],
    ['newer', withByte(8, 3), 'newer-version', 'format version 3, from a newer release'],
    ["another pack's", createWorld(arena).snapshot(), 'other-pack', 'the pack "arena", not "bestiary"'],
  ])('%s: both calls name the cause, and nothing changes', (_, bad, reason, cause) => {
    const listener = vi.fn();
    const [twin, live] = [busyWorld(), busyWorld()];
    for (const each of [twin, live]) spawnOne(each, 'rat');
    live.onCommand(listener);
    const calls = { restore: () => live.restore(bad), restoreWorld: () => restoreWorld(bestiary, bad) };
    for (const [call, action] of Object.entries(calls)) {
      const error = refusalOf(action);
      expect(error).toBeInstanceOf(SnapshotError);
      expect(error.reason).toBe(reason);
      expect(error.message).toMatch(new RegExp(`^${call}: .*${cause}`));
    }
    expect([live.hash(), live.drainEvents(), listener.mock.calls]).toEqual([twin.hash(), twin.drainEvents(), []]);
  });

  it('are refused after any change at all', () => {
    const hash = world.hash();
    const place = fc.oneof(fc.nat(40), fc.nat(bytes.length - 1));
    const flips = fc.uniqueArray(fc.tuple(place, fc.integer({ min: 1, max: 255 })), {
      minLength: 1,
      selector: ([at]) => at,
    });
    const mutation = fc.oneof(
      flips.map((list) => list.reduce((changed, [at, bits]) => changed.with(at, changed[at] ^ bits), bytes)),
      place.map((at) => bytes.slice(0, at)),
      place.map((at) =>
        bytes
          .slice()
          .copyWithin(at, at + 1)
          .with(-1, 255),
      ),
      place.map((at) => bytes.slice().fill(255, at, at + 512)),
    );
    fc.assert(
      fc.property(mutation, (bad) => {
        fc.pre(Buffer.compare(bad, bytes) !== 0);
        expect(() => world.restore(bad, { pack: bestiary })).toThrow(SnapshotError);
      }),
      { seed: 4, numRuns: 2000 },
    );
    expect(world.hash()).toBe(hash);
  });

  it('and other bad arguments are named', () => {
    expect(() => world.restore('MOBWSAVE')).toThrow('restore: bytes must be a Uint8Array or an ArrayBuffer, not "MOBW');
    expect(() => world.restore(undefined)).toThrow('restore: bytes must be');
    expect(() => world.restore(bytes, bestiary)).toThrow('restore: options must be { pack }, not the pack itself');
    expect(() => world.restore(bytes, { pack: BESTIARY })).toThrow('restore: pack must be the result of definePack');
    expect(() => restoreWorld(bytes, bestiary)).toThrow('restoreWorld: pack must be the result of definePack');
    expect(() => restoreWorld(bestiary, bytes, { allowPackChange: 'yes' })).toThrow('allowPackChange must be true or');
  });
});
