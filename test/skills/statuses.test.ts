import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, run, scene, spawnOne } from './scene.js';

const statuses = {
  poison: { seconds: 4, perSecond: 2, element: 'poison', stacks: 3 },
  mend: { seconds: 2, perSecond: -5 },
  shield: { absorb: 30 },
  frail: { seconds: 9, damageTaken: 2, stacks: 2 },
  thorns: { reflect: 0.5 },
  sleep: { seconds: 9, prevents: ['move', 'attack', 'skills'], endsOnHit: true },
  daze: { seconds: 4, speed: 0.5, diminishing: 0.5 },
  fury: { attackSpeed: 2, damage: 3 },
  plate: { defense: 4 },
  silence: { prevents: ['skills'] },
  disarm: { prevents: ['attack'] },
};

/** The same calls for an enemy and for a player. */
const BEARERS = {
  enemy(world) {
    const id = spawnOne(world, 'rat', 50, 0);
    return {
      named: { id },
      give: (kind) => world.applyStatus(id, { kind }),
      hurt: (n) => world.damage(id, n),
      read: () => world.enemy(id),
    };
  },
  player: (world) => ({
    named: { player: 1 },
    give: (kind) => world.applyPlayerStatus(1, { kind }),
    hurt: (n) => world.damagePlayer(1, n),
    read: () => world.player(1),
  }),
};

describe.each(Object.entries(BEARERS))('a status on an %s', (_, bearerIn) => {
  const make = () => {
    const world = scene({ rat: { hp: 1000 } }, { statuses });
    return { world, ...bearerIn(world) };
  };

  it.each([1 / 60, 0.3, 7])('stacks up to its most, and deals exactly its damage in steps of %f', (dt) => {
    const { world, give, read, named } = make();
    for (let times = 0; times < 5; times++) give('poison');
    expect(read().statuses).toEqual([{ kind: 'poison', stacks: 3, seconds: 4 }]);
    const events = run(world, 7, dt);
    expect(read()).toMatchObject({ hp: expect.closeTo(976, 9), statuses: [] });
    expect(ofKind(events, 'statusAdded').map(({ stacks }) => stacks)).toEqual([1, 2, 3]);
    expect(ofKind(events, 'statusRemoved')).toMatchObject([{ ...named, status: 'poison' }]);
  });

  it('goes on hurting when it is renewed in every step', () => {
    const { world, give, read } = make();
    for (let step = 0; step < 3; step++) give('poison');
    for (let step = 0; step < 120; step++) give('poison') && world.step();
    expect(read().hp).toBeCloseTo(988, 9);
  });

  it('heals, multiplies damage by each stack, and absorbs until it is spent', () => {
    const { world, give, hurt, read } = make();
    for (const kind of ['frail', 'frail', 'shield']) give(kind);
    hurt(5);
    expect(read().hp).toBe(1000);
    hurt(10);
    expect([read().hp, read().statuses.length]).toEqual([970, 1]);
    give('mend');
    run(world, 3);
    expect(read().hp).toBeCloseTo(980, 9);
  });

  it('ends on a hit, and diminishes until its bearer is immune', () => {
    const { world, give, hurt, read } = make();
    give('sleep');
    hurt(1);
    const lengths = [0, 1, 2, 3].map(() => {
      const seconds = give('daze') && read().statuses[0].seconds;
      run(world, 5, 1);
      return seconds;
    });
    expect(lengths).toEqual([4, 2, 1, false]);
    run(world, 15, 1);
    expect(give('daze')).toBe(true);
  });
});

describe('statuses in a fight', () => {
  const duel = (type = {}) => {
    const ogre = {
      hp: 1000,
      behavior: 'melee',
      aggro: 'always',
      damage: 10,
      skills: [{ every: 1, do: { signal: 'cast' } }],
      ...type,
    };
    const world = scene({ ogre }, { statuses });
    return { world, id: spawnOne(world, 'ogre', 5, 0) };
  };

  it('change the pace and the size of swings, and defence', () => {
    const { world, id } = duel();
    world.applyStatus(id, { kind: 'fury' });
    world.applyPlayerStatus(1, { kind: 'plate' });
    expect(ofKind(run(world, 1.9), 'playerHit').map(({ amount }) => amount)).toEqual([26, 26, 26, 26]);
  });

  it.each([
    ['silence', 3, 0],
    ['disarm', 0, 2],
  ])('%s prevents only what it names', (kind, swings, casts) => {
    const { world, id } = duel();
    world.applyStatus(id, { kind });
    const events = run(world, 2.5);
    expect([ofKind(events, 'playerHit').length, ofKind(events, 'signalled').length]).toEqual([swings, casts]);
  });

  it('reflect once, and never back again', () => {
    const { world, id } = duel();
    world.applyStatus(id, { kind: 'thorns' });
    world.applyPlayerStatus(1, { kind: 'thorns' });
    world.damage(id, 100, { by: 1 });
    expect([lostBy(world, id), lost(world)]).toEqual([100, 50]);
  });

  it('give the game a factor on a player’s speed, and stop its swings', () => {
    const { world, id } = duel({ damage: 0, behavior: 'chase' });
    world.applyPlayerStatus(1, { kind: 'daze' });
    expect(world.player(1).speedFactor).toBe(0.5);
    world.applyPlayerStatus(1, { kind: 'stun', seconds: 1 });
    world.startAttack(1, id);
    run(world, 0.9);
    expect([world.player(1).speedFactor, lostBy(world, id)]).toEqual([0, 0]);
  });

  it('miss one that is immune, unless they are its own', () => {
    const own = duel({ statusImmune: true, reactions: [{ on: 'spawn', do: { status: 'shield' } }] });
    expect([own.world.applyStatus(own.id, { kind: 'poison' }), own.world.enemy(own.id).statuses.length]).toEqual([
      false,
      1,
    ]);
    const { world, id } = duel({ statusImmune: ['poison'] });
    expect(['poison', 'daze'].map((kind) => world.applyStatus(id, { kind }))).toEqual([false, true]);
  });

  it('are cleansed by name, or all at once', () => {
    const { world, id } = duel({
      skills: [{ every: 1, target: 'self', do: [{ cleanse: 'plate' }, { wait: 0.5 }, { cleanse: true }] }],
    });
    for (const kind of ['plate', 'shield']) world.applyStatus(id, { kind });
    expect([1.2, 0.5].map((time) => run(world, time) && world.enemy(id).statuses.length)).toEqual([1, 0]);
  });
});
