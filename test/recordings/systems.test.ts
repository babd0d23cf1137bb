import { createWorld, definePack } from 'mobwright';
import { study } from 'mobwright/lab';
import { openRecording, Playback, record, replay } from 'mobwright/recording';
import { describe, expect, it } from 'vitest';
import pack, { systems } from '../fixtures/lab/ruled-game.js';
import { run, spawnOne } from '../support/world.js';

describe('a game with systems and effects of its own', () => {
  const world = createWorld(pack, { systems });
  world.addPlayer({ id: 1, hp: Infinity });
  run(world, 2, 0.1);
  const recorder = record(world, { hashEvery: 1 });
  run(world, 10, 0.1);
  const bytes = recorder.bytes();

  it('names them in its recording, and replays only when it is given them', () => {
    const needs = { effects: [{ name: 'maul', version: 1 }], systems: [{ name: 'lightning', version: 1 }] };
    expect(openRecording(bytes).needs).toMatchObject(needs);
    expect(() => replay(bytes)).toThrow('the effect "maul" and the system "lightning"');
    const { difference, world: replayed } = replay(bytes, { behaviors: pack, systems });
    expect([difference, replayed.system('lightning')]).toEqual([undefined, world.system('lightning')]);
    expect(world.system('lightning').strikes).toBeGreaterThan(5);
  });

  it('is caught when a system has changed, seeks both ways, and plays with stand-ins', () => {
    const changed = [{ ...systems[0], version: 2, step() {} }];
    expect(replay(bytes, { effects: pack.effects, systems: changed }).visibleDifference.kind).toBe('play');
    const playback = new Playback(bytes, { effects: pack.effects, systems });
    for (const step of [90, 31, 100]) playback.seek(step);
    expect([playback.visibleDifference, playback.world.hash()]).toEqual([undefined, world.hash()]);
    const standingIn = new Playback(bytes, { standIns: true });
    standingIn.seek(100);
    expect(standingIn.world.count).toBeGreaterThan(world.count);
  });

  it('is swept on threads, with the systems of its module', async () => {
    const module = new URL('../fixtures/lab/ruled-game.js', import.meta.url);
    const options = { bot: 'idle', duration: 5, runs: 1, set: { 'enemies.bear.hp': [50, 500] } };
    const { variants } = await study(module, { ...options, workers: 2 });
    expect(variants.map(({ runs: [{ killed }] }) => killed > 2)).toEqual([true, false]);
    expect(variants[0].runs).toEqual((await study(pack, { ...options, systems })).variants[0].runs);
    await expect(study(pack, { ...options, systems, workers: 2 })).rejects.toThrow('a list of systems cannot be sent');
  });
});

it('commands for skills, statuses and sides are recorded with all their fields', () => {
  class Vector {
    constructor(
      readonly x: number,
      readonly y: number,
    ) {}
  }
  const world = createWorld(
    definePack({
      format: 1,
      name: 'sides',
      statuses: { hot: { seconds: 9, perSecond: 1, stacks: 5 } },
      skills: { dart: { every: 0.1, manual: true, do: { shot: { speed: 9, damage: 1 } } } },
      affixes: { big: { size: 2 } },
      factions: { wild: { foes: ['enemies'] } },
      lanes: {
        road: [
          [0, 90],
          [90, 90],
        ],
      },
      enemies: { rat: { hp: 99, speed: 5, resist: { fire: 0.5 } } },
    }),
  );
  const recorder = record(world, { hashEvery: 1 });
  const commands = [
    () => world.addPlayer({ id: 1, skills: ['dart'], cooldowns: { dart: 0 }, resist: { fire: 0.25 } }),
    () => world.addPlayer({ id: 2, x: 50, faction: 'wild' }),
    () => spawnOne(world, 'rat', 30, 0, { affixes: ['big'], data: { bag: [1] } }),
    () =>
      world.spawn([
        { type: 'rat', lane: 'road', faction: 'wild' },
        { type: 'rat', x: 9, y: 9, owner: 1 },
      ]),
    ...[new Vector(0, 5), { target: 0 }, { player: 2 }].map((at) => () => world.cast(1, 'dart', at)),
    () => world.applyStatus(0, { kind: 'hot', stacks: 3, by: 1 }),
    () => world.applyPlayerStatus(1, { kind: 'hot', stacks: 2, seconds: 4 }),
    () => world.clearPlayerStatus(1, 'hot'),
    () => world.damage(0, 8, { element: 'fire' }),
    () => world.perform({ shot: { speed: 9, damage: 1 } }, { x: 0, y: -40, aim: new Vector(5, 5), by: 1 }),
    () =>
      world.perform([{ area: { radius: 9, seconds: 9, do: { damage: 1 } } }], { x: 0, y: 0, aim: 1, faction: 'wild' }),
    () => world.removeArea(world.areas.id[0]),
    ...[
      { kind: 'walk', x: 9, y: -70, fight: true },
      { kind: 'follow', enemy: 1 },
      { kind: 'attack', player: 1 },
      null,
    ].map((order) => () => world.order(0, order)),
    () => world.updateEnemy(0, { faction: 'players' }),
    () => world.skip(3),
    () => world.signal('hello', { to: ['you'] }),
  ];
  for (const command of commands) {
    command();
    world.step(0.2);
  }
  const { difference, recording, world: replayed } = replay(recorder.bytes());
  expect([difference, recording.lastTick, replayed.hash()]).toEqual([undefined, world.tick, world.hash()]);
});
