import { EnemyFlag } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { ofKind, run, spawnOne, worldOf } from '../support/world.js';

/** The events of a run, but for those that say that a status has come or gone. */
const happenings = (...args) => run(...args).filter(({ kind }) => !kind.startsWith('status'));

function lone(type = {}, rest = {}) {
  const world = worldOf({ foe: { hp: 100, ...type } }, rest);
  const id = spawnOne(world, 'foe', 100, 0, { z: 2 });
  world.drainEvents();
  const after = (seconds, dt) => {
    run(world, seconds, dt);
    return world.enemy(id);
  };
  return { world, id, after, afflict: (status) => world.applyStatus(id, status) };
}

describe('a hit', () => {
  it('applies its amount as given, and says so', () => {
    const { world, id } = lone({ defense: 50 });
    expect(world.damage(id, 7.5, { by: 1, critical: true, tag: 'axe' })).toBe('hit');
    const place = { tick: 0, id, type: 'foe', x: 100, y: 0, z: 2 };
    expect(world.drainEvents()).toEqual([
      { kind: 'damaged', ...place, amount: 7.5, hp: 92.5, maxHp: 100, by: 1, critical: true, tag: 'axe' },
    ]);
  });

  it('kills once, however many land', () => {
    const { world, id } = lone({ xp: 4 });
    expect([1, 2, 3].map(() => world.damage(id, 150, { by: 1, tag: 'axe' }))).toEqual(['killed', 'gone', 'gone']);
    expect(world.drainEvents()).toMatchObject([
      { kind: 'damaged', amount: 150, hp: 0 },
      {
        kind: 'died',
        id,
        x: 100,
        z: 2,
        xp: 4,
        by: 1,
        tag: 'axe',
        lootFor: 1,
        contributors: [{ player: 1, damage: 100 }],
      },
    ]);
  });

  it('starts a 0.12 s flash, unless it is quiet', () => {
    const { world, id } = lone();
    world.damage(id, 1, { quiet: true });
    expect([world.columns.flash[0], world.drainEvents()]).toEqual([0, []]);
    world.damage(id, 1);
    const flashes = [0, 0.1, 0.02].map((dt) => {
      world.step(dt);
      return world.columns.flash[0];
    });
    expect(flashes).toEqual([0.12, expect.closeTo(0.02, 9), 0]);
  });

  it('knocks back at once, less the resistance, and never out of bounds', () => {
    const { world, id } = lone({ knockbackResist: '75%' }, { bounds: { minX: -9, minY: -9, maxX: 110, maxY: 110 } });
    world.damage(id, 1, { knockback: { x: 8, y: -4 } });
    expect(world.enemy(id)).toMatchObject({ x: 102, y: -1 });
    world.push(id, 400, 8);
    expect(world.enemy(id)).toMatchObject({ x: 110, y: 1 });
    expect(ofKind(world.drainEvents(), 'teleported')).toEqual([]);
  });

  it('with a tag and a cooldown, holds off that tag alone, on that enemy alone', () => {
    const { world, id } = lone();
    const blade = { tag: 'blade', cooldown: 0.5, knockback: { x: 1, y: 0 } };
    const results = [blade, blade, { tag: 'saw', cooldown: 9 }, {}].map((options) => world.damage(id, 1, options));
    expect(results).toEqual(['hit', 'immune', 'hit', 'hit']);
    expect(world.enemy(id)).toMatchObject({ hp: 97, x: 101 });
    expect(world.damage(spawnOne(world, 'foe', -50), 1, blade)).toBe('hit');
    const landed = [];
    while (world.tick < 90) {
      world.step();
      if (world.damage(id, 1, blade) === 'hit') landed.push(world.tick);
    }
    expect(landed).toEqual([30, 60, 90]);
  });

  it('leaves out of its events the fields that do not apply', () => {
    const { world, id } = lone({ xp: 4 });
    world.damage(id, 100);
    const place = { tick: 0, id, type: 'foe', x: 100, y: 0, z: 2 };
    expect(world.drainEvents()).toStrictEqual([
      { kind: 'damaged', ...place, amount: 100, hp: 0, maxHp: 100, critical: false },
      { kind: 'died', ...place, xp: 4, xpFor: [], drops: [], contributors: [] },
    ]);
  });

  it('of 0 starts no flash', () => {
    const { world, id } = lone();
    world.damage(id, 0);
    expect(world.columns.flash[0]).toBe(0);
  });

  it('with a tag and no cooldown holds nothing off', () => {
    const { world, id } = lone();
    expect([1, 2].map(() => world.damage(id, 1, { tag: 'bolt' }))).toEqual(['hit', 'hit']);
  });

  it('leaves nothing behind in a save of the cooldowns that have ended', () => {
    const sizeAfter = (hits) => {
      const { world, id } = lone();
      for (let second = 0; second < 50; second++) {
        world.step(1);
        if (second >= 50 - hits) world.damage(id, 0, { tag: `bolt ${second}`, cooldown: 0.5, quiet: true });
      }
      return world.snapshot().length;
    };
    expect(sizeAfter(30)).toBe(sizeAfter(1));
  });
});

describe('commands on an enemy', () => {
  it('heal it up to maxHp', () => {
    const { world, id } = lone();
    world.damage(id, 30, { quiet: true });
    for (const amount of [10, 99, 1]) world.heal(id, amount);
    expect(world.drainEvents()).toEqual([80, 100].map((hp) => ({ kind: 'healed', tick: 0, id, hp })));
  });

  it('teleport it, into the bounds, with nothing to interpolate', () => {
    const { world, id } = lone();
    world.teleport(id, 5, 2e6);
    expect(world.drainEvents()).toEqual([
      { kind: 'teleported', tick: 0, id, fromX: 100, fromY: 0, x: 5, y: 1e6, cause: 'command' },
    ]);
    expect([world.columns.prevX[0], world.columns.prevY[0]]).toEqual([5, 1e6]);
  });

  it('change its speed, damage and maxHp', () => {
    const { world, id, after } = lone();
    world.updateEnemy(id, { speed: 50, damage: 3, maxHp: 40 });
    expect(after(1)).toMatchObject({ x: expect.closeTo(50), hp: 40, maxHp: 40 });
    expect(ofKind(run(world, 1), 'playerHit')).toMatchObject([{ amount: 3 }]);
  });

  it('make it immune to hits, burns and attacks', () => {
    const { world, id, after, afflict } = lone();
    afflict({ kind: 'burn', perSecond: 10, seconds: 1 });
    world.updateEnemy(id, { immune: true });
    expect([world.damage(id, Infinity), world.startAttack(1, id), after(1).hp]).toEqual(['immune', 'immune', 100]);
    world.updateEnemy(id, { immune: false });
    expect(world.damage(id, 1)).toBe('hit');
  });

  it('despawn it silently', () => {
    const { world, id } = lone({ xp: 5 });
    expect([world.despawn(id), world.despawn(id)]).toEqual([true, false]);
    expect(world.drainEvents()).toEqual([{ kind: 'despawned', tick: 0, id, type: 'foe', reason: 'removed' }]);
  });
});

describe('a slow', () => {
  it('counts only at its strongest, and a weaker one takes over when that ends', () => {
    const { after, afflict } = lone({ speed: 10 });
    afflict({ kind: 'slow', factor: 0.2, seconds: 1 });
    afflict({ kind: 'slow', factor: 0.5, seconds: 2 });
    expect([after(1).x, after(1).x, after(1).x]).toEqual([98, 93, 83].map((x) => expect.closeTo(x, 9)));
  });

  it.each(['chase', 'sweep', 'sniper_mobile', 'boss'])('of 0 roots a %s', (behavior) => {
    const { after, afflict } = lone({ speed: 10, behavior });
    afflict({ kind: 'slow', factor: 0, seconds: 1 });
    expect([after(1).x, after(1).x]).toEqual([100, expect.closeTo(90)]);
  });
});

describe('a burn', () => {
  it.each([1 / 60, 0.4, 4])('deals the strongest rate for exactly its time, quietly, in steps of %f', (dt) => {
    const { world, id, afflict } = lone();
    afflict({ kind: 'burn', perSecond: 4, seconds: 3 });
    afflict({ kind: 'burn', perSecond: 10, seconds: 1 });
    expect(happenings(world, 4, dt)).toEqual([]);
    expect([world.enemy(id).hp, world.columns.flash[0]]).toEqual([expect.closeTo(82, 6), 0]);
  });

  it('is credited to whoever lit it, and kills when it adds up to the HP', () => {
    const { world, afflict } = lone({ xp: 3 });
    afflict({ kind: 'burn', perSecond: 50, seconds: 2, by: 1 });
    expect(happenings(world, 3)).toMatchObject([{ kind: 'died', tick: 120, by: 1, xpFor: [{ player: 1, xp: 3 }] }]);
  });

  it('goes on after its lighter has left, and pays nobody', () => {
    const { world, afflict } = lone({ xp: 3 });
    afflict({ kind: 'burn', perSecond: 100, seconds: 2, by: 1 });
    world.removePlayer(1);
    expect(happenings(world, 2)).toMatchObject([{ kind: 'died', xpFor: [] }]);
  });

  it('lit in the name of a player who has left is not theirs when they come back', () => {
    const { world, afflict } = lone();
    world.removePlayer(1);
    afflict({ kind: 'burn', perSecond: 100, seconds: 1, by: 1 });
    world.addPlayer({ id: 1 });
    expect(ofKind(run(world, 1), 'died').map(({ by, lootFor }) => [by, lootFor])).toEqual([[undefined, undefined]]);
  });

  it('stays with its lighter when another player leaves', () => {
    const { world, afflict } = lone();
    world.addPlayer({ id: 2 });
    afflict({ kind: 'burn', perSecond: 100, seconds: 1, by: 1 });
    world.removePlayer(2);
    expect(ofKind(run(world, 1), 'died')).toMatchObject([{ by: 1, lootFor: 1 }]);
  });
});

describe('a stun', () => {
  const ticks = (events, kind) => ofKind(events, kind).map(({ tick }) => tick);

  it('stops movement, attacks and contact, and ends on time', () => {
    const { world, id, afflict } = lone({ speed: 1, damage: 1, shot: { every: 0.9, speed: 1, damage: 0 } });
    world.movePlayer(1, 99, 0);
    afflict({ kind: 'stun', seconds: 1 });
    afflict({ kind: 'stun', seconds: 0.2 });
    expect([happenings(world, 1), world.enemy(id).x]).toEqual([[], 100]);
    expect(run(world, 1 / 60).map(({ kind }) => kind)).toEqual(['fired', 'playerHit']);
  });

  it('cancels a wind-up, whose cooldown starts over', () => {
    const { world, afflict } = lone({ shot: { every: 2, telegraph: 1, speed: 1, damage: 1 } });
    run(world, 2.5);
    afflict({ kind: 'stun', seconds: 0.1 });
    expect(world.columns.windup[0]).toBe(0);
    const events = run(world, 3);
    expect([ticks(events, 'telegraphed'), ticks(events, 'fired')]).toEqual([[270], [330]]);
  });

  it('cancels a dash likewise', () => {
    const { world, id, afflict } = lone({ charge: { every: 2, range: 200, telegraph: 1, speed: 40, distance: 80 } });
    run(world, 3.5);
    afflict({ kind: 'stun', seconds: 0.1 });
    expect(ticks(run(world, 2.5), 'telegraphed')).toEqual([330]);
    expect(world.enemy(id).x).toBeCloseTo(80);
  });
});

describe('statuses', () => {
  const all = [
    { kind: 'slow', factor: 0.5, seconds: 9 },
    { kind: 'stun', seconds: 9 },
    { kind: 'burn', perSecond: 1, seconds: 9 },
  ];
  const { slowed, stunned, burning } = EnemyFlag;
  const shown = (world) => world.columns.flags[0] & (slowed | stunned | burning);

  it('show in the flags, and are cleared by kind or all at once', () => {
    const { world, id, after, afflict } = lone({ speed: 10 });
    expect([all.map(afflict), shown(world)]).toEqual([[true, true, true], slowed | stunned | burning]);
    world.clearStatus(id, 'stun');
    expect(after(1)).toMatchObject({ x: expect.closeTo(95), hp: expect.closeTo(99) });
    world.clearStatus(id);
    expect(after(1)).toMatchObject({ x: expect.closeTo(85), hp: expect.closeTo(99) });
  });

  it('miss a type with statusImmune', () => {
    const { world, afflict } = lone({ statusImmune: true });
    expect([all.map(afflict), shown(world)]).toEqual([[false, false, false], 0]);
  });

  it('never survive a life, nor do tag cooldowns', () => {
    const world = worldOf({ foe: { hp: 9, respawn: 1 } }, { spawns: [{ enemy: 'foe', x: 50, y: 0 }] });
    for (const status of all) world.applyStatus(0, status);
    world.damage(0, 9, { tag: 'axe', cooldown: 99 });
    run(world, 2);
    expect([shown(world), world.enemy(0).hp, world.damage(0, 1, { tag: 'axe' })]).toEqual([0, 9, 'hit']);
  });

  it.each([
    [{ kind: 'slow', factor: 0, seconds: 1 }, true],
    [{ kind: 'burn', perSecond: 1, seconds: 1 }, true],
    [{ kind: 'stun', seconds: 0 }, false],
  ])('let a wind-up go on: %j', (status, taken) => {
    const { world, afflict } = lone({ shot: { every: 1, telegraph: 1, speed: 1, damage: 1 } });
    run(world, 1.5);
    expect(afflict(status)).toBe(taken);
    expect(ofKind(run(world, 0.5), 'fired')).toMatchObject([{ tick: 120 }]);
  });

  it('do not pile up under an aura that applies them again and again', () => {
    const strong = { kind: 'slow', factor: 0.25, seconds: 60 };
    const [once, often] = [lone(), lone()];
    for (let step = 0; step < 20; step++) {
      for (const { world } of [once, often]) world.step();
      for (const status of [strong, strong, { kind: 'slow', factor: 0.5, seconds: 1 }]) often.afflict(status);
    }
    once.afflict(strong);
    expect(often.world.hash()).toBe(once.world.hash());
  });

  it('leave no trace once cleared, and clearing none is no mistake', () => {
    const [cleared, untouched] = [lone(), lone()];
    cleared.afflict({ kind: 'slow', factor: 0.5, seconds: 60 });
    cleared.world.clearStatus(cleared.id);
    untouched.world.clearStatus(untouched.id, 'slow');
    for (const { world } of [cleared, untouched]) world.step();
    expect(cleared.world.hash()).toBe(untouched.world.hash());
  });
});
