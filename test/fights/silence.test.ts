import { spawnSync } from 'node:child_process';
import { ArgumentError, createWorld, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { ofKind, spawnOne, worldOf } from '../support/world.js';

function withRat() {
  const world = worldOf({ rat: { hp: 50, speed: 3 } });
  spawnOne(world, 'rat', 20);
  return world;
}

describe('an unknown key', () => {
  const rat = { type: 'rat', x: 0, y: 0 };

  test.each([
    ['wave', 'waves', (world) => createWorld(world.pack, { wave: false })],
    ['kernal', 'kernel', (world) => restoreWorld(world.pack, world.snapshot(), { kernal: 'js' })],
    ['pak', 'pack', (world) => world.restore(world.snapshot(), { pak: world.pack })],
    ['maxHP', 'maxHp', (world) => world.addPlayer({ id: 2, maxHP: 5 })],
    ['range', 'attackRange', (world) => world.updatePlayer(1, { range: 5 })],
    ['reward', 'rewards', (world) => world.spawn([rat, { ...rat, reward: false }])],
    ['HP', 'hp', (world) => world.spawn([{ ...rat, scaling: { HP: 2 } }])],
    ['crit', 'critical', (world) => world.damage(0, 1, { crit: true })],
    ['imune', 'immune', (world) => world.updateEnemy(0, { ...world.enemy(0), imune: true })],
    ['bye', 'by', (world) => world.applyStatus(0, { kind: 'burn', perSecond: 1, seconds: 1, bye: 1 })],
    ['excluded', 'exclude', (world) => world.nearest(0, 0, 9, { excluded: [0] })],
    ['exp', 'xp', (world) => Object.assign(world.waves, { scaling: { exp: 2 } })],
  ])('such as %s is refused, and %s suggested', (key, meant, call) => {
    const world = withRat();
    const before = world.hash();
    expect(() => call(world)).toThrow(ArgumentError);
    expect(() => call(world)).toThrow(`unknown key, "${key}"; did you mean "${meant}"?`);
    expect(world.hash()).toBe(before);
  });

  test('is one that only a read has, when it comes alone', () => {
    expect(() => withRat().updatePlayer(1, { x: 5 })).toThrow('"x"');
    expect(() => withRat().spawn([{ ...rat, speed: 5 }])).toThrow('"speed"');
  });

  test('is none of what a read returns, even after JSON', () => {
    const world = withRat();
    world.updatePlayer(1, { hp: 7, maxHp: 9 });
    world.damage(0, 10, { by: 1 });
    const copy = (value) => JSON.parse(JSON.stringify(value));
    world.addPlayer({ ...copy(world.player(1)), id: 2 });
    world.updatePlayer(2, world.player(1));
    world.updateEnemy(0, world.enemy(0));
    const { ids } = world.spawn([world.enemy(0), copy(world.enemy(0)), ...ofKind(world.drainEvents(), 'spawned')]);
    expect(ids.map((id) => world.enemy(id).hp)).toEqual([40, 40, 50]);
    expect(world.player(2)).toMatchObject({ hp: 7, maxHp: 9 });
  });
});

test("a listener's error is thrown after the command, which every other listener still hears", () => {
  const program = `
    import { createWorld } from 'mobwright';
    import { arena } from 'mobwright/packs';
    const [world, mirror] = [createWorld(arena), createWorld(arena)];
    world.onCommand(() => { throw new Error('a slip'); });
    world.onCommand((command) => mirror.execute(command));
    world.addPlayer({ id: 1 });
    console.log(world.players().length, world.hash() === mirror.hash());`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
    env: { NO_COLOR: '1' },
  });
  expect([stdout.trim(), status]).toEqual(['1 true', 1]);
  expect(stderr).toContain('a slip');
});

test("the hash covers players' data, but not the order of its keys", () => {
  const hashWith = (data) => {
    const world = withRat();
    world.updatePlayer(1, { data });
    return world.hash();
  };
  expect(hashWith({ luck: 1, gear: ['axe'] })).toBe(hashWith({ gear: ['axe'], luck: 1 }));
  expect(hashWith({ luck: 1, gear: ['axe'] })).not.toBe(hashWith({ luck: 1, gear: ['bow'] }));
});
