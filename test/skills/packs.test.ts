import { definePack } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { ofKind, packOf, run, scene, spawnOne } from './scene.js';

const problemsOf = (text) => {
  try {
    parsePack(`format: 1\nname: t\n${text}`);
  } catch (error) {
    return error.problems.map(({ line, message }) => `${line}: ${message}`).join('\n');
  }
};
const RAT = 'enemies:\n  rat: { hp: 1 }\n';

describe('a bad pack', () => {
  it.each([
    [
      'enemies:\n  rat: { hp: 1, skills: [zpa] }\nskills:\n  zap: { do: { damage: 1 } }',
      /^4: unknown skill "zpa".*"zap"/,
    ],
    [`${RAT}skills:\n  a:\n    do:\n      - status: poisn`, /^8: unknown status "poisn"/],
    [
      `${RAT}skills:\n  a: { do: { use: b } }\n  b: { do: [{ repeat: { times: 2, do: { use: a } } }] }`,
      /^7: .*no wait.*"a" uses "b" uses "a"/,
    ],
    [`${RAT}skills:\n  shot: { do: { damage: 1 } }`, /^6: "shot" is the id of a built-in ability/],
    [`${RAT}skills:\n  a: { do: { area: { do: { damage: 1 } } } }`, /^6: needs radius/],
    [`${RAT}skills:\n  a: { do: { area: { radius: 1, every: 1, do: { damage: 1 } } } }`, /^6: needs seconds/],
    ['enemies:\n  a: { extends: b }\n  b: { extends: a }', /^4: leads back to itself/],
    ['enemies:\n  a: { extends: c }', /^4: unknown enemy type "c"[^\n]*$/],
    ['enemies:\n  a: { hp: 1, faction: gaurds }\nfactions:\n  guards: {}', /^4: unknown faction "gaurds".*"guards"/],
    [`${RAT}waves:\n  phases: [{ lane: north, affixes: { big: 10% } }]`, /unknown lane "north".*unknown affix "big"/s],
  ])('is refused with its line: %s', (text, message) => expect(problemsOf(text)).toMatch(message));

  it('is not one whose skill uses itself after a wait', () => {
    expect(problemsOf(`${RAT}skills:\n  a: { do: [{ wait: 1 }, { use: a }] }`)).toBeUndefined();
  });
});

describe('an affix', () => {
  const affixes = {
    huge: { scaling: { hp: 2, damage: 3 }, size: 2, drops: [{ item: 'gem', chance: 1 }], data: { glow: true } },
    volatile: { reactions: [{ on: 'death', do: { area: { radius: 99, do: { damage: 4 } } } }] },
  };
  const rat = { hp: 10, damage: 1, weight: 1, data: { fur: 'grey' } };

  it('adds to one life, and shows in reads', () => {
    const world = scene({ rat }, { affixes });
    const [plain, id] = [
      spawnOne(world, 'rat', 50, 0),
      spawnOne(world, 'rat', 9, 0, { affixes: ['volatile', 'huge'], data: { n: 1 } }),
    ];
    expect(world.enemy(id)).toMatchObject({
      hp: 20,
      damage: 3,
      radius: 2,
      affixes: ['huge', 'volatile'],
      data: { fur: 'grey', glow: true, n: 1 },
    });
    expect([world.enemy(plain).hp, [...world.columns.affixes.subarray(0, 2)]]).toEqual([10, [0, 3]]);
    world.damage(id, 20, { by: 1 });
    expect([ofKind(world.drainEvents(), 'died')[0].drops, world.player(1).hp]).toEqual([
      [{ item: 'gem', quantity: 1 }],
      988,
    ]);
  });

  it('comes by chance in waves and at spawn points', () => {
    const chances = { huge: 0.25 };
    for (const rest of [
      { waves: { phases: [{ count: 800, affixes: chances }] } },
      { spawns: [{ enemy: 'rat', x: 0, y: 0, count: 800, affixes: chances }] },
    ]) {
      const world = scene({ rat }, { affixes, ...rest });
      world.step(1);
      expect(world.ids().filter((id) => world.enemy(id).affixes.length > 0).length / 800).toBeCloseTo(0.25, 1);
    }
  });

  it('follows a balance patch that reorders, changes or drops what a save names', () => {
    const skills = { trail: { every: 0.1, do: [{ status: 'poison' }, { wait: 5 }, { summon: 'rat' }] } };
    const world = scene(
      { rat, snail: { hp: 5, skills: ['trail'] } },
      { affixes, skills, statuses: { poison: { perSecond: 1 } }, factions: { guards: { foes: ['enemies'] } } },
    );
    const id = spawnOne(world, 'rat', 50, 0, { affixes: ['huge', 'volatile'], faction: 'guards' });
    spawnOne(world, 'snail', 5, 0);
    run(world, 1);
    world.restore(world.snapshot(), {
      pack: packOf({ snail: { hp: 5 }, rat }, { affixes: { other: {}, huge: { scaling: { hp: 5 } } } }),
    });
    expect(world.enemy(id)).toMatchObject({ affixes: ['huge'], maxHp: 50, radius: 1, faction: 'enemies' });
    expect(world.player(1).statuses).toEqual([]);
    expect(ofKind(run(world, 9), 'spawned')).toEqual([]);
  });
});

it('a pack’s source, with all of this in it, is valid input for an equal pack', () => {
  const pack = packOf(
    {
      a: { hp: 1, damage: [1, 2], skills: ['zap', { every: 1, do: { cleanse: true, pick: [{ do: { die: true } }] } }] },
      b: { extends: 'a' },
    },
    {
      skills: { zap: { do: [{ shot: { speed: 1, aim: 1.5, homing: true, onHit: { threat: 'wipe' } } }] } },
      statuses: { stun: { diminishing: '50%' } },
    },
  );
  const again = definePack(pack.source);
  expect([again.source, again.skills, again.types, again.statuses]).toEqual([
    pack.source,
    pack.skills,
    pack.types,
    pack.statuses,
  ]);
});
