import { createWorld } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { distance, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const ORIGIN = { x: 0, y: 0 };
const rat = { hp: 10, weight: 1 };
const boss = { hp: 10, behavior: 'boss' };
const waving = (waves, types = {}, rest = {}) =>
  worldOf({ rat, boss, ...types }, { pool: { capacity: 10_000 }, waves: { ring: [80, 120], ...waves }, ...rest });
const arrivals = (world, seconds, dt) => ofKind(run(world, seconds, dt), 'spawned');
const ticks = (events) => events.map(({ tick }) => tick);
const share = (events, type) => events.filter((event) => event.type === type).length / events.length;

function expectOnRing(events, centre = ORIGIN, [inner, outer] = [80, 120]) {
  expect(events.length).toBeGreaterThan(0);
  for (const event of events) {
    expect(distance(event, centre)).toBeGreaterThan(inner - 1e-6);
    expect(distance(event, centre)).toBeLessThan(outer + 1e-6);
  }
}

describe('a wave phase', () => {
  it('spawns its count each interval, on the ring', () => {
    const events = arrivals(waving({ phases: [{ every: 1.5, count: 2 }] }), 4.5);
    expect(ticks(events)).toEqual([90, 90, 180, 180, 270, 270]);
    expectOnRing(events);
  });

  it('is announced as it starts, and first spawns one interval after', () => {
    const phases = [
      { at: 1, name: 'calm', every: 1 },
      { at: 2.5, name: 'storm', every: 1, count: 2, scaling: { hp: 2 } },
    ];
    const world = waving({ phases });
    expect(run(world, 3)).toMatchObject([
      { kind: 'wavePhase', tick: 60, index: 0, name: 'calm' },
      { kind: 'spawned', tick: 120 },
      { kind: 'wavePhase', tick: 150, index: 1, name: 'storm' },
      { kind: 'spawned', tick: 180 },
      { kind: 'spawned', tick: 180 },
    ]);
    expect(world.ids().map((id) => world.enemy(id).hp)).toEqual([10, 20, 20]);
  });

  it('spawns for each living player, clear of them all', () => {
    const world = waving({ phases: [{ every: 1, count: 50 }] });
    const others = [90, 5000].map((x) => ({ id: x, x, y: 0 }));
    for (const player of others) world.addPlayer(player);
    world.addPlayer({ id: 4, x: -5000, y: 0, hp: 0 });
    const events = arrivals(world, 1);
    expect(events).toHaveLength(150);
    expect(events.filter(({ x }) => x > 1000)).toHaveLength(50);
    for (const player of [ORIGIN, ...others]) expectOnRing(events, player, [80, Infinity]);
  });

  it('shares a pool that is too small among the players', () => {
    const world = waving({ phases: [{ every: 1, count: 10 }] }, {}, { pool: { capacity: 11 } });
    world.addPlayer({ id: 2, x: 5000, y: 0 });
    const events = arrivals(world, 40, 1);
    expect(events.filter(({ x }) => x > 1000).length / events.length).toBeCloseTo(0.5, 1);
  });

  it('draws a tier by its odds, then a type by weight', () => {
    const types = {
      a: { hp: 1, tier: 'LOW', weight: 300 },
      b: { hp: 1, tier: 'LOW', weight: 100 },
      c: { hp: 1, tier: 'HIGH', weight: 1 },
      d: { hp: 1, tier: 'HIGH' },
    };
    const events = arrivals(waving({ phases: [{ count: 5000, tiers: { LOW: 0.4, HIGH: 0.6 } }] }, types), 1, 1);
    const shares = ['a', 'b', 'c', 'd', 'rat'].map((type) => share(events, type));
    expect(shares).toEqual([...[0.3, 0.1, 0.6].map((odds) => expect.closeTo(odds, 1.3)), 0, 0]);
  });

  it('with no tiers draws among all types, each on its own spawnRing', () => {
    const far = { hp: 1, tier: 'X', weight: 3, spawnRing: [150, 200] };
    const events = arrivals(waving({ phases: [{ count: 3000 }] }, { far }), 1, 1);
    expect(share(events, 'far')).toBeCloseTo(0.75, 1.3);
    expectOnRing(
      events.filter(({ type }) => type === 'far'),
      ORIGIN,
      [150, 200],
    );
  });

  it('leaves out a type at its maxAlive, within one batch too', () => {
    const types = {
      rare: { hp: 1, tier: 'A', weight: 99, maxAlive: 3, group: { size: 2 } },
      rat: { ...rat, tier: 'B' },
    };
    const world = waving({ phases: [{ count: 20, tiers: { A: 0.99, B: 0.01 } }] }, types);
    const events = arrivals(world, 2);
    expect([events.length, share(events, 'rare')]).toEqual([41, 3 / 41]);
    world.despawn(events.find(({ type }) => type === 'rare').id);
    expect(share(arrivals(world, 1), 'rare')).toBe(1 / 20);
  });

  it('brings a group as a line abreast', () => {
    const bat = { hp: 1, behavior: 'sweep', speed: 30, weight: 1, group: { size: [3, 5], spacing: 5 } };
    const world = waving({ phases: [{ every: 1 }] }, { rat: { hp: 1 }, bat });
    const sizes = new Set();
    for (let wave = 0; wave < 30; wave++) {
      const line = arrivals(world, 1, 1);
      sizes.add(line.length);
      expectOnRing(line);
      expect(distance(line[0], line.at(-1))).toBeCloseTo(5 * (line.length - 1));
      world.step(0);
      const { count, id, faceX, faceY } = world.columns;
      for (let at = 0; at < count; at++) {
        if (id[at] < line[0].id) continue;
        expect(faceX[at] * (line[1].x - line[0].x) + faceY[at] * (line[1].y - line[0].y)).toBeCloseTo(0);
        expect(faceX[at] * line[0].x + faceY[at] * line[0].y).toBeLessThan(-79);
      }
    }
    expect([...sizes].sort()).toEqual([3, 4, 5]);
  });

  it('gets into a full pool by evicting the oldest', () => {
    const world = waving({ phases: [{ count: 3 }] }, {}, { pool: { capacity: 7 } });
    spawnOne(world, 'boss');
    run(world, 3);
    expect(world.ids()).toEqual([0, 4, 5, 6, 7, 8, 9]);
  });

  it('draws no more picks than the pool could hold', () => {
    const world = waving({ phases: [{ count: 1_000_000 }] }, {}, { pool: { capacity: 10 } });
    world.step(1);
    expect(world.pool).toMatchObject({ used: 10, refused: 0 });
  });

  it('tries again in a later step when there was no place, and banks nothing', () => {
    const world = waving(
      { phases: [{ every: 10, count: 2 }] },
      {},
      { bounds: { minX: 500, minY: -500, maxX: 999, maxY: 500 } },
    );
    expect(arrivals(world, 35, 1)).toEqual([]);
    world.movePlayer(1, 700, 0);
    expect(ticks(arrivals(world, 5, 1))).toEqual([36, 36]);
  });

  it('refills the crowd to its minimum, evicting nobody', () => {
    const world = waving({ phases: [{ every: 100, minimum: 20 }] });
    world.step();
    for (const id of world.ids().slice(5)) world.damage(id, Infinity);
    run(world, 1);
    expect([world.count, world.ids().at(-1)]).toEqual([20, 34]);
    const small = waving({ phases: [{ every: 100, minimum: 20 }] }, {}, { pool: { capacity: 8 } });
    expect(arrivals(small, 1)).toHaveLength(8);
  });

  it('loops with repeat, harder each time', () => {
    const phases = [0, 2, 4].map((at) => ({ at, every: 2 }));
    const world = waving({ phases, repeat: { from: 2, scaling: { hp: 2 } } });
    const events = run(world, 12, 0.5);
    expect(ofKind(events, 'wavePhase').map(({ index }) => index)).toEqual([0, 1, 2, 1, 2, 1, 2]);
    expect(world.ids().map((id) => world.enemy(id).hp)).toEqual([10, 10, 20, 20, 40, 40]);
    world.waves.time = 1e9;
    const [{ id }] = arrivals(world, 2, 2);
    expect(Number.isFinite(world.enemy(id).hp)).toBe(true);
  });
});

describe('a scheduled entry', () => {
  it('in the arena, brings elites every three minutes and the boss at ten', () => {
    const world = createWorld(arena);
    world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
    const big = arrivals(world, 601, 0.5).filter(({ type }) => /ELITE|BOSS/.test(type));
    const times = (type) => ticks(big.filter((event) => event.type === type)).map((tick) => tick / 2);
    expect(['ELITE_BRUISER', 'ELITE_GUNSHIP', 'BOSS_SENTINEL'].map(times)).toEqual([
      [60, 240, 420, 600],
      [150, 330, 510],
      [600],
    ]);
    expect(big.every(({ id }) => world.enemy(id))).toBe(true);
  });

  it('waits for room, ahead of the picks, even if the clock is moved on', () => {
    const waves = { phases: [{ every: 1 / 60 }], scheduled: [{ at: 1, enemy: 'boss' }] };
    const world = waving(waves, {}, { pool: { capacity: 2, overflow: 'refuse' } });
    expect(share(arrivals(world, 5), 'boss')).toBe(0);
    world.waves.time += 10;
    world.despawn(0);
    expect(arrivals(world, 5)).toMatchObject([{ type: 'boss', tick: 301 }]);
  });

  const formation = (name, rest) =>
    arrivals(waving({ scheduled: [{ at: 1, enemy: 'rat', count: 12, formation: name }] }, {}, rest), 2);

  it('forms an even ring', () => {
    const ring = formation('ring');
    const side = 2 * distance(ring[0], ORIGIN) * Math.sin(Math.PI / 12);
    for (let n = 0; n < 12; n++) expect(distance(ring[n], ring[(n + 1) % 12])).toBeCloseTo(side);
  });

  it('forms a straight line', () => {
    const line = formation('line');
    expect(distance(line[0], line[11])).toBeCloseTo(11 * distance(line[0], line[1]));
    expect(distance(line[0], line[1])).toBeGreaterThanOrEqual(2);
  });

  it('forms a tight cluster', () => {
    const cluster = formation('cluster');
    expect(Math.max(...cluster.map((member) => distance(member, cluster[0])))).toBeLessThan(10);
  });

  it.each(['ring', 'line', 'cluster'])('brings the whole %s, on the ring, even in a corner', (name) => {
    const events = formation(name, { bounds: { minX: 0, minY: 0, maxX: 999, maxY: 999 } });
    expect(events.filter(({ x, y }) => x >= 0 && y >= 0)).toHaveLength(12);
    expectOnRing(events);
  });
});

describe('the wave controls', () => {
  const phases = [{ every: 1 }];

  it('stop the clock while nobody lives, or while waves are off', () => {
    const world = waving({ phases });
    run(world, 0.5);
    world.damagePlayer(1, Infinity);
    run(world, 5);
    world.revivePlayer(1);
    world.waves.enabled = false;
    run(world, 5);
    expect([world.count, world.waves.time]).toEqual([0, expect.closeTo(0.5)]);
    world.waves.enabled = true;
    expect(ticks(arrivals(world, 1))).toEqual([660]);
  });

  it('start off when the world is made without waves', () => {
    const world = worldOf({ rat }, { waves: { phases } }, { waves: false });
    expect([run(world, 3), world.waves.enabled]).toEqual([[], false]);
  });

  it('set the rate, the scaling and the ring', () => {
    const world = waving({ phases: [{ every: 1, scaling: { hp: 2 } }] });
    world.waves.rate = 4;
    world.waves.scaling = { hp: 3 };
    world.waves.ring = [10, 12];
    const events = arrivals(world, 1);
    expect([ticks(events), world.enemy(0).hp]).toEqual([[15, 30, 45, 60], 60]);
    expectOnRing(events, ORIGIN, [10, 12]);
    expect(world.waves.scaling).toEqual({ hp: 3, damage: 1, speed: 1, xp: 1 });
    world.waves.rate = 0;
    expect(run(world, 3)).toEqual([]);
  });

  it('skip what a jump passes, repeat nothing on the way forward, and replay after a jump back', () => {
    const world = waving({ scheduled: [10, 20].map((at) => ({ at, enemy: 'boss' })) });
    world.waves.time = 19;
    expect(arrivals(world, 1, 1)).toHaveLength(1);
    world.waves.time = 20;
    expect(arrivals(world, 5, 1)).toHaveLength(0);
    world.waves.time = 0;
    expect(arrivals(world, 30, 1)).toHaveLength(2);
  });
});
