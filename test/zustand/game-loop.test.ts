import { definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { createEnemyStore } from 'mobwright/zustand';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { drones, ORIGIN, STEP, storeOf, tickFor } from './store-of.js';

describe('what setPlayer has set', () => {
  it('stays for every later game, with the latest value of each stat', () => {
    const { get } = storeOf();
    const data = { element: 'fire' };
    get().setPlayer({ invulnerable: true, attackInterval: 9, radius: 4, data });
    get().setPlayer({ aspd: 180, radius: undefined, cooldown: 5 });
    expect(() => get().setPlayer({ level: 7, radius: -1 })).toThrow('radius');
    get().reset();
    get().reset({ pack: definePack({ ...arena.source, player: { speed: 3 } }) });
    expect(get().world.player(1)).toMatchObject({
      invulnerable: true,
      attackInterval: 1,
      radius: 4,
      data,
      cooldown: 0,
      level: 1,
      speed: 3,
    });
  });

  it('may be a whole read of the player, whose place does not stay', () => {
    const { get } = storeOf();
    get().tick(STEP, [50, 0, 50]);
    get().setPlayer({ ...get().world.player(1), defense: 2 });
    get().reset();
    expect(get().world.player(1)).toMatchObject({ x: 0, y: 0, defense: 2 });
  });

  it("gives way to a snapshot's player, for that game alone", () => {
    const { get } = storeOf();
    const snapshot = get().world.snapshot();
    get().setPlayer({ defense: 2 });
    get().reset({ snapshot });
    expect(get().world.player(1).defense).toBe(0);
    get().reset();
    expect(get().world.player(1).defense).toBe(2);
  });
});

it('a subscriber that throws costs no kill and silences no other, and its error is still thrown', () => {
  const { store, get } = storeOf();
  get().spawnEnemies(drones(2));
  const later = [];
  const spy = vi.spyOn(globalThis, 'queueMicrotask').mockImplementation((task) => later.push(task));
  onTestFinished(() => spy.mockRestore());
  const stop = store.subscribe(() => {
    throw new Error('a broken HUD');
  });
  const counts = [];
  store.subscribe(({ enemies }) => counts.push(enemies.length));
  expect(get().damageEnemy('enemy_0', 999).killed).toBe(true);
  stop();
  get().killEnemy('enemy_1');
  expect([counts, get().world.count, later.length]).toEqual([[1, 0], 0, 1]);
  expect(later[0]).toThrow('a broken HUD');
});

describe('an unknown key', () => {
  it.each([
    ['sed', 'seed', () => createEnemyStore({ sed: 1 })],
    ['snapShot', 'snapshot', (state) => state.reset({ snapShot: 1 })],
    ['leash', 'leashEnabled', (state) => state.tick(STEP, ORIGIN, { leash: false })],
    ['leash', 'leashEnabled', (state) => state.advance(STEP, () => ORIGIN, { leash: false })],
    ['invulnerabel', 'invulnerable', (state) => state.setPlayer({ invulnerabel: true })],
    ['type', 'typeId', (state) => state.spawnEnemies([{ type: 'FODDER_BASIC', x: 0, z: 0 }])],
    ['scalling', 'scaling', (state) => state.spawnEnemies([{ ...state.enemies[0], scalling: {} }])],
    ['sped', 'speed', (state) => state.spawnEnemies(drones(1, { scaling: { sped: 2 } }))],
    ['enemyID', 'enemyId', (state) => state.damageEnemiesBatch([{ enemyID: 0, damage: 1 }])],
  ])('%s is refused with the suggestion %s, and changes nothing', (wrong, right, call) => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    const hash = get().world.hash();
    expect(() => call(get())).toThrow(`"${wrong}"; did you mean "${right}"?`);
    expect(get().world.hash()).toBe(hash);
  });

  it("is not one of the store's own enemies, nor a game's note on a hit", () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    const [enemy] = get().enemies;
    get().spawnEnemies([{ ...enemy, x: 9 }]);
    get().spawnEnemies([Object.assign(enemy, { mesh: {} })]);
    expect(get().enemies).toHaveLength(3);
    expect(get().damageEnemiesBatch([{ enemyId: enemy.id, damage: 99, isCrit: true }])[0].killed).toBe(true);
  });
});

it('sweepers aim at the place that spawnEnemies is given, unless they have a direction', () => {
  const { get } = storeOf();
  const sweeper = { typeId: 'FODDER_SWARM', x: 100, z: 0 };
  expect(() => get().spawnEnemies([sweeper], [1, 2])).toThrow('spawnEnemies: playerPosition[2]');
  get().spawnEnemies([sweeper, { ...sweeper, sweepDirection: { x: 1, z: 0 } }], [100, 0, 300]);
  tickFor(get, 1);
  const [aimed, directed] = get().enemies;
  expect(aimed.sweepDirection).toEqual({ x: 0, z: 1 });
  expect([aimed.x, aimed.z, directed.x, directed.z].map(Math.round)).toEqual([100, 35, 135, 0]);
});

it("a type's data may give its shots a colour, and the game's hit tests a radius", () => {
  const gun = { hp: 1, behavior: 'sniper_fixed', shot: { every: 0.5, speed: 1, damage: 1 } };
  const enemies = {
    red: { ...gun, data: { color: 'grey', projectileColor: 'red', hitRadius: 4 } },
    blue: { ...gun, data: { color: 'blue' } },
  };
  const { get } = storeOf({ pack: definePack({ format: 1, name: 'guns', enemies }) });
  get().spawnEnemy('red', 20, 0);
  get().spawnEnemy('blue', -20, 0);
  tickFor(get, 0.6);
  expect(get().enemyProjectiles.map(({ color }) => color)).toEqual(['red', 'blue']);
  expect(get().enemies.map(({ radius }) => radius)).toEqual([4, 1]);
});

describe('advance', () => {
  it('plays at any frame rate the game that fixed ticks play, with the writes and hits of each step', () => {
    const play = (loop) => {
      const { get } = storeOf({ waves: true });
      let [x, kills] = [0, 0];
      loop(get, (dt) => {
        const [first, second] = get().enemies;
        if (first && get().damageEnemy(first.id, 10 * dt).killed) kills++;
        if (second) second.z += dt;
        x += 20 * dt;
        return [x, 0, 0];
      });
      return { kills, hash: get().world.hash(), enemies: get().enemies };
    };
    const ticked = play((get, onStep) => {
      for (let step = 0; step < 600; step++) get().tick(STEP, onStep(STEP));
    });
    expect(ticked.kills).toBeGreaterThan(1);
    for (const fps of [30, 144, 240]) {
      const advanced = play((get, onStep) => {
        for (let frame = 0; frame < 10 * fps; frame++) get().advance(1 / fps, onStep);
      });
      expect(advanced, `${fps} frames a second`).toEqual(ticked);
    }
  });

  it('shows where each step began, and ends a frame at false or at a reset', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    expect(get().advance(2.5 * STEP, () => ORIGIN)).toBe(2);
    const [{ prevX, x, speed }] = get().enemies;
    expect([200 - prevX, 200 - x]).toEqual([expect.closeTo(speed * STEP), expect.closeTo(2 * speed * STEP)]);
    expect(get().advance(0.1, () => false)).toBe(0);
    expect(() => get().advance(0.1, () => {})).toThrow('the result of onStep must be [x, y, z]');
    expect(get().advance(0.1, () => get().reset() ?? ORIGIN)).toBe(0);
    expect([get().world.tick, get().enemies]).toEqual([0, []]);
  });
});
