import { createWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, packOf, run, scene, spawnOne } from '../skills/scene.js';

const wolf = {
  hp: 40,
  behavior: 'melee',
  speed: 60,
  damage: 4,
  attackRange: 5,
  aggroRange: 100,
  aggro: 'aggressive',
  xp: 9,
  drops: [{ item: 'fur', chance: 1 }],
};
const ENEMIES = {
  wolf,
  sentry: { extends: 'wolf', faction: 'guards', hp: 400 },
  gate: { hp: 500, radius: 30, faction: 'players', aggro: 'never' },
  zombie: { hp: 40, speed: 30, damage: 3 },
  archer: { hp: 40, behavior: 'sniper_fixed', shot: { every: 0.5, speed: 200, damage: 5 } },
};
const make = (rest = {}, player = { x: 5000 }) =>
  scene(
    ENEMIES,
    { factions: { guards: { foes: ['enemies'] } }, statuses: { charm: { seconds: 2, faction: 'players' } }, ...rest },
    { player },
  );

describe('factions', () => {
  it('fight each other, and a kill with no player in it pays nobody', () => {
    const world = make();
    const [id, sentry] = [spawnOne(world, 'wolf'), spawnOne(world, 'sentry', 50, 0)];
    run(world, 1);
    expect(world.enemy(id)).toMatchObject({ target: undefined, targetEnemy: sentry, state: 'fighting' });
    const [died] = ofKind(run(world, 15), 'died');
    expect(died).toMatchObject({ id, byEnemy: sentry, xp: 0, xpFor: [], drops: [] });
    expect([died.by, world.enemy(sentry).state]).toEqual([undefined, 'idle']);
  });

  it.each(['wolf', 'zombie', 'archer'])('have a %s hurt a large gate, at its own pace', (type) => {
    const world = make();
    const [gate, id] = [spawnOne(world, 'gate'), spawnOne(world, type, 60, 0)];
    const hits = ofKind(run(world, 5), 'damaged');
    expect(hits.length).toBeGreaterThan(2);
    expect(hits.length).toBeLessThan(11);
    expect(hits[0]).toMatchObject({ id: gate, byEnemy: id });
    expect(world.enemy(id).x).toBeGreaterThan(29);
  });

  it('spare their allies', () => {
    const world = make({}, {});
    const [gate, sentry] = [spawnOne(world, 'gate', 200, 0), spawnOne(world, 'sentry', 5, 0)];
    spawnOne(world, 'zombie', 0, 0, { faction: 'players' });
    expect([
      world.damage(gate, 1, { by: 1 }),
      world.damage(sentry, 1, { by: 1 }),
      world.startAttack(1, gate),
      world.damage(gate, 1),
    ]).toEqual(['immune', 'immune', 'immune', 'hit']);
    world.perform([{ area: { radius: 300, do: { damage: 9 } } }, { shockwave: { radius: 300, damage: 9 } }], {
      x: 0,
      y: 0,
      by: 1,
    });
    run(world, 2);
    expect([lost(world), lostBy(world, gate), lostBy(world, sentry)]).toEqual([0, 1, 0]);
  });

  it('change by a charm, and change back', () => {
    const world = make({}, {});
    const [id, other] = [spawnOne(world, 'zombie', 100, 0), spawnOne(world, 'zombie', 130, 0)];
    world.applyStatus(id, { kind: 'charm' });
    run(world, 1.5);
    expect([world.enemy(id).faction, world.enemy(id).targetEnemy, lostBy(world, other) > 0]).toEqual([
      'players',
      other,
      true,
    ]);
    run(world, 1);
    expect([id, other].map((each) => world.enemy(each).target)).toEqual([1, 1]);
  });

  it('leave alone a player of their own', () => {
    const world = make({}, { faction: 'enemies' });
    const id = spawnOne(world, 'zombie');
    run(world, 1);
    expect([lost(world), world.enemy(id).target]).toEqual([0, undefined]);
    world.updatePlayer(1, { faction: 'players' });
    run(world, 0.1);
    expect(lost(world)).toBeGreaterThan(0);
  });

  it('filter queries', () => {
    const world = make();
    const [gate, id, sentry] = ['gate', 'wolf', 'sentry'].map((type, at) => spawnOne(world, type, 100 * at, 0));
    expect(world.nearest(0, 0, Infinity, { foeOf: 1 })).toBe(id);
    expect(world.inCircle(0, 0, 999, { foeOf: 'enemies' })).toEqual([gate, sentry]);
    expect(world.alongSegment(300, 0, 0, 0, 1, { type: ['gate', 'wolf'] })).toEqual([id, gate]);
    expect(world.ids({ faction: 'guards' })).toEqual([sentry]);
    expect(() => world.ids({ faction: 'gaurds' })).toThrow('did you mean "guards"');
  });

  it('on the players’ side are never evicted, and count toward no minimum', () => {
    const world = make({ pool: { capacity: 4 }, waves: { phases: [{ count: 0, minimum: 2, roster: { zombie: 1 } }] } });
    const friends = [spawnOne(world, 'gate'), spawnOne(world, 'sentry')];
    world.step();
    expect(world.ids({ type: 'zombie' })).toHaveLength(2);
    expect(world.spawn(Array(3).fill({ type: 'wolf', x: 0, y: 0 })).refused).toBe(1);
    expect(world.ids().slice(0, 2)).toEqual(friends);
  });

  it('give the lower ids no advantage over 200 seeds', () => {
    const soldier = {
      hp: 30,
      behavior: 'melee',
      aggro: 'always',
      speed: 20,
      damage: 10,
      attackRange: 3,
      attackInterval: 0.3,
    };
    const pack = packOf({ soldier }, { tickRate: 20, combat: { spread: 0.5 } });
    const wins = { enemies: 0, players: 0 };
    for (let seed = 0; seed < 200; seed++) {
      const world = createWorld(pack, { seed, kernel: 'js' });
      for (const [faction, side] of [
        ['enemies', 1],
        ['players', -1],
      ]) {
        world.spawn(
          Array.from({ length: 12 }, (_, at) => ({
            type: 'soldier',
            faction,
            x: side * (10 + 3 * (at % 3)),
            y: side * (at - 5.5 + (seed % 7) / 10),
          })),
        );
      }
      const count = (faction) => world.ids({ faction }).length;
      while (count('enemies') && count('players')) run(world, 1, 0.05);
      for (const faction in wins) wins[faction] += Math.sign(count(faction));
    }
    // Fair sides differ by less than 2.6 standard deviations in 99 runs of 100.
    expect(wins.enemies + wins.players).toBeGreaterThan(150);
    expect(Math.abs(wins.enemies - wins.players)).toBeLessThan(2.6 * Math.sqrt(wins.enemies + wins.players));
  });
});

describe('a pet', () => {
  const withPet = () => {
    const world = make({}, {});
    return { world, pet: spawnOne(world, 'wolf', 5, 0, { owner: 1, scaling: { hp: 10, damage: 3 } }) };
  };

  it('follows, catches up, and leaves with its owner', () => {
    const { world, pet } = withPet();
    world.movePlayer(1, 100, 0);
    expect(ofKind(run(world, 3), 'teleported')).toEqual([]);
    expect(world.enemy(pet)).toMatchObject({ owner: 1, faction: 'players', x: expect.closeTo(96, -1) });
    world.movePlayer(1, 9000, 0);
    run(world, 1);
    expect(world.enemy(pet).x).toBeGreaterThan(8990);
    world.removePlayer(1);
    expect(ofKind(world.drainEvents(), 'despawned')).toMatchObject([{ id: pet }]);
  });

  it('fights what its owner hits, draws the threat, and earns for its owner', () => {
    const { world, pet } = withPet();
    const id = spawnOne(world, 'wolf', 200, 0);
    world.damage(id, 1, { by: 1 });
    run(world, 2.5);
    expect([world.enemy(pet).targetEnemy, world.enemy(id).targetEnemy]).toEqual([id, pet]);
    expect(ofKind(run(world, 5), 'died')).toMatchObject([
      { id, by: 1, byEnemy: pet, lootFor: 1, xp: 9, contributors: [{ player: 1, damage: 40 }] },
    ]);
  });
});

it('an escort follows its summoner, and dies with it', () => {
  const reactions = [{ on: 'spawn', do: { summon: { enemy: 'wolf', count: 2, follow: true } } }];
  const world = scene({ wolf, lord: { hp: 5, speed: 20, aggro: 'never', reactions } }, {}, { player: { x: 5000 } });
  const lord = spawnOne(world, 'lord');
  world.order(lord, { kind: 'walk', x: 0, y: 100 });
  run(world, 7);
  expect(world.inCircle(0, 100, 10)).toHaveLength(3);
  world.damage(lord, 5);
  expect(world.count).toBe(0);
});
