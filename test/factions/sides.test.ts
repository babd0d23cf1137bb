import { describe, expect, it } from 'vitest';
import { lost, ofKind, run, scene, spawnOne } from '../skills/scene.js';

const lanes = {
  road: [
    [0, 500],
    [100, 500],
  ],
};

describe('waves', () => {
  const killAll = (world, type) => world.ids({ type }).map((id) => world.damage(id, 99, { by: 1 }));

  it('follow each other as each is cleared, with no times given, whatever neutrals are about', () => {
    const phases = [
      { count: 3, roster: { rat: 1 } },
      { until: 'cleared', count: 2, roster: { bat: 1 } },
      { until: 'cleared', roster: { ogre: 1 } },
    ];
    const enemies = { rat: { hp: 5 }, bat: { hp: 5 }, ogre: { hp: 5 }, deer: { hp: 5, faction: 'critters' } };
    const world = scene(enemies, { factions: { critters: {} }, waves: { ring: [20, 30], phases } });
    spawnOne(world, 'deer', 9, 9);
    const arrivals = (time) => ofKind(run(world, time), 'spawned').map(({ type }) => type);
    expect(arrivals(9)).toEqual(['deer', 'rat', 'rat', 'rat']);
    killAll(world, 'rat');
    expect(arrivals(9)).toEqual(['bat', 'bat']);
    killAll(world, 'bat');
    expect(arrivals(1.5)).toEqual(['ogre']);
  });
});

describe('a walker', () => {
  it('is not taken for stuck while it casts', () => {
    const skills = [{ every: 2, telegraph: 4, target: 'self', do: { heal: 0.01 } }];
    const world = scene({ monk: { hp: 50, speed: 20, aggro: 'never', skills } });
    const id = spawnOne(world, 'monk', 50, 0);
    world.order(id, { kind: 'walk', x: 150, y: 0 });
    expect(ofKind(run(world, 20), 'arrived')).toHaveLength(1);
    expect(world.enemy(id).x).toBeCloseTo(150, 0);
  });

  it('hands its lane on to its parts', () => {
    const blob = { hp: 5, speed: 30, aggro: 'never' };
    const world = scene({ blob, slime: { ...blob, onDeath: { summon: { enemy: 'blob', count: 2 } } } }, { lanes });
    const [id] = world.spawn([{ type: 'slime', lane: 'road' }]).ids;
    run(world, 1);
    world.damage(id, 99, { by: 1 });
    expect(ofKind(run(world, 5), 'arrived').map(({ lane }) => lane)).toEqual(['road', 'road']);
  });
});

describe("the players' side", () => {
  it('has a gate that no crowd can shove', () => {
    const gate = { hp: 1e9, radius: 3, faction: 'players', aggro: 'never' };
    const world = scene({ gate, rat: { hp: 5, speed: 20, damage: 1 } }, {}, { player: { x: -900 } });
    const id = spawnOne(world, 'gate', 0, 0);
    for (let i = 0; i < 30; i++) spawnOne(world, 'rat', 30 + i, i % 5);
    run(world, 5);
    expect(world.enemy(id)).toMatchObject({ x: 0, y: 0 });
    expect(world.enemy(id).hp).toBeLessThan(1e9);
  });

  it("keeps a pet's pets by the player, before and after that pet dies", () => {
    const world = scene({
      cub: { hp: 5, speed: 9 },
      wolf: { hp: 50, speed: 20, reactions: [{ on: 'spawn', do: { summon: 'cub' } }] },
    });
    const wolf = spawnOne(world, 'wolf', 3, 0, { owner: 1 });
    const [cub] = world.ids({ type: 'cub' });
    for (const x of [900, -900]) {
      world.movePlayer(1, x, 0);
      run(world, 3);
      expect(Math.abs(world.enemy(cub).x - x)).toBeLessThan(15);
      world.damage(wolf, 99);
    }
  });

  it("loses at a player's death the summons that die with their summoner", () => {
    const skills = {
      call: {
        manual: true,
        target: 'self',
        do: [{ summon: { enemy: 'imp', dieWithSummoner: true } }, { summon: 'imp' }],
      },
    };
    const world = scene({ imp: { hp: 50, speed: 5 } }, { skills, player: { skills: ['call'] } });
    world.cast(1, 'call');
    world.damagePlayer(1, 1e4);
    expect([ofKind(world.drainEvents(), 'died').length, world.count]).toEqual([1, 1]);
  });

  it('cannot poison its own', () => {
    const world = scene({ rat: { hp: 1 } });
    world.addPlayer({ id: 2, x: 5, y: 0 });
    expect(world.applyPlayerStatus(2, { kind: 'burn', perSecond: 5, seconds: 1, by: 1 })).toBe(false);
    run(world, 1);
    expect(lost(world, 2)).toBe(0);
  });

  it("pays nothing for a trap's kill", () => {
    const world = scene({ guard: { hp: 5, xp: 9, faction: 'players', drops: [{ item: 'gem', chance: 1 }] } });
    spawnOne(world, 'guard', 100, 0);
    world.perform({ area: { radius: 5, do: { damage: 99 } } }, { x: 100, y: 0 });
    expect(ofKind(world.drainEvents(), 'died')).toMatchObject([{ xp: 0, drops: [] }]);
  });
});
