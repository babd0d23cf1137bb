import { createWorld, defineSystem, NO_TYPE, restoreWorld, SnapshotError } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { lostBy, ofKind, packOf, run, scene, spawnOne } from './scene.js';

const skills = {
  wand: { every: 1, range: 30, do: { shot: { speed: 100, factor: 2 } }, data: { colour: 'blue' } },
  smite: { every: 5, range: 20, manual: true, do: { damage: 7 } },
  meteor: { manual: true, range: 50, telegraph: 1, do: { area: { at: 'target', radius: 5, do: { damage: 3 } } } },
};

describe('a player’s skills', () => {
  const make = () => {
    const world = scene({ rat: { hp: 20, xp: 4 } }, { skills }, { player: { damage: 5, skills: Object.keys(skills) } });
    return { world, near: spawnOne(world, 'rat', 10, 0), far: spawnOne(world, 'rat', 0, 40) };
  };

  it('fire by themselves at the nearest foe in range, and are credited to the player', () => {
    const { world, near, far } = make();
    run(world, 1);
    const { type, skill, faction } = world.shots;
    expect([type[0], world.pack.skills[skill[0]].data, world.pack.factions[faction[0]].id]).toEqual([
      NO_TYPE,
      { colour: 'blue' },
      'players',
    ]);
    expect(ofKind(run(world, 5), 'died')).toMatchObject([
      { id: near, by: 1, skill: 'wand', xpFor: [{ player: 1, xp: 4 }] },
    ]);
    expect(lostBy(world, far)).toBe(0);
  });

  it('answer a cast', () => {
    const { world, near, far } = make();
    const cast = (skill, target) => world.cast(1, skill, { target });
    expect([cast('fly', near), cast('smite', far), cast('smite', near), cast('smite', near)]).toEqual([
      'unknown-skill',
      'out-of-range',
      'ok',
      'cooldown',
    ]);
    expect([lostBy(world, near), world.player(1).cooldowns.smite]).toEqual([7, 5]);
    world.applyPlayerStatus(1, { kind: 'stun', seconds: 1 });
    expect(cast('meteor', near)).toBe('prevented');
  });

  it('wind up at a point', () => {
    const { world, far } = make();
    expect(world.cast(1, 'meteor', { x: 0, y: 42 })).toBe('ok');
    expect(ofKind(run(world, 1.1), 'telegraphed')).toMatchObject([
      { player: 1, shape: { kind: 'circle', x: 0, y: 42, radius: 5 } },
    ]);
    expect(lostBy(world, far)).toBe(3);
  });

  it('keep their cooldowns when the player is read and put back', () => {
    const { world, near } = make();
    world.cast(1, 'smite', { target: near });
    const player = world.player(1);
    world.removePlayer(1);
    world.addPlayer(player);
    expect([world.player(1), world.cast(1, 'smite', { target: near })]).toEqual([player, 'cooldown']);
  });
});

describe('a system', () => {
  const reaper = defineSystem({
    name: 'reaper',
    state: { gems: 0 },
    step(world, state, { events, random }) {
      state.gems += ofKind(events, 'died').length;
      if (world.tick % 10 === 0) world.spawn([{ type: 'rat', x: 100 * random(), y: 0 }]);
      if (world.tick % 20 === 5) world.damage(world.ids()[0], 100);
    },
  });
  const pack = packOf({ rat: { hp: 1 } });
  const make = (systems = [reaper]) => createWorld(pack, { systems });

  it('sees every event once, whoever drains them', () => {
    const [drained, left] = [make(), make()];
    for (let step = 0; step < 100; step++) {
      for (const world of [drained, left]) world.step();
      drained.drainEvents();
    }
    expect([drained.system('reaper'), drained.hash()]).toEqual([{ gems: 5 }, left.hash()]);
  });

  it('is saved at any step, and replayed from the commands that came from outside alone', () => {
    const [world, mirror] = [make(), make()];
    const calls = new Set();
    world.onCommand((command) => calls.add(command.call) && mirror.execute(command));
    for (let step = 0; step < 30; step++) {
      const copy = restoreWorld(pack, world.snapshot(), { systems: [reaper] });
      for (const each of [world, copy]) each.step();
      expect([copy.hash(), mirror.hash()]).toEqual([world.hash(), world.hash()]);
    }
    expect([...calls]).toEqual(['step']);
  });

  it('is missed by a snapshot that needs it, and its state is in the hash', () => {
    expect(() => restoreWorld(pack, make().snapshot())).toThrow(SnapshotError);
    expect(make([defineSystem({ ...reaper, state: { gems: 1 } })]).hash()).not.toBe(make().hash());
  });

  it('that throws, or tries to step, does not stop the step', () => {
    const world = make([defineSystem({ name: 'rash', step: (inner) => inner.step() }), reaper]);
    expect(() => world.step()).toThrow('a system may not call it');
    expect([world.tick, world.count]).toEqual([1, 1]);
  });
});
