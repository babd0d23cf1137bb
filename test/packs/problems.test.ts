import { definePack } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { errorOf, pathsOf, problemsOf, source } from './small-pack.js';

const here = { enemy: 'bat', x: 0, y: 0 };
const nested = (levels) => Array.from({ length: levels - 1 }).reduce((inner) => ({ inner }), {});
const cyclic = { list: [] };
cyclic.list.push(cyclic);

describe('a bad type', () => {
  it.each([
    [{ hp: undefined }, 'hp', 'is required'],
    [{ hp: 0 }, 'hp', 'more than 0'],
    [{ hp: Infinity }, 'hp', 'got Infinity'],
    [{ hp: '10' }, 'hp', 'remove the quotes'],
    [{ speed: Number.NaN }, 'speed', 'got NaN'],
    [{ speed: null }, 'speed', 'got nothing'],
    [{ speed: -1 }, 'speed', 'at least 0'],
    [{ speed: 1e13 }, 'speed', 'at most 1000000000000'],
    [{ radius: 0 }, 'radius', 'more than 0'],
    [{ maxAlive: 1.5 }, 'maxAlive', 'a whole number'],
    [{ sped: 1 }, 'sped', 'did you mean "speed"?'],
    [{ attack_range: 1 }, 'attack_range', 'did you mean "attackRange"?'],
    [{ zzzzzz: 1 }, 'zzzzzz', 'the nearest is'],
    [{ aggro: 'agressive' }, 'aggro', 'did you mean "aggressive"?'],
    [{ aggro: 'hostile' }, 'aggro', 'use one of "always", "aggressive", "passive", "never"'],
    [{ behavior: 'Melee' }, 'behavior', 'did you mean "melee"?'],
    [{ behavior: 'constructor' }, 'behavior', 'unknown behavior'],
    [{ knockbackResist: 70 }, 'knockbackResist', 'did you mean 70%?'],
    [{ knockbackResist: '120%' }, 'knockbackResist', 'from 0% to 100%'],
    [{ respawn: '10 ticks' }, 'respawn', 'a duration such as'],
    [{ respawn: '1,5s' }, 'respawn', 'a duration such as'],
    [{ respawn: '-5s' }, 'respawn', 'at least 0'],
    [{ lifetime: ['1m', '10s'] }, 'lifetime', 'write [10s, 1m]'],
    [{ spawnRing: [1, 2, 3] }, 'spawnRing', 'a list of 3'],
    [{ spawnRing: [1, 'far'] }, 'spawnRing[1]', 'a number'],
    [{ aspd: 170, attackInterval: 1 }, 'aspd', 'not both'],
    [{ leash: 'teleport' }, 'leash', "needs the pack's leash"],
    [{ leash: 'despawn' }, 'leash', "needs the pack's leash"],
    [{ shot: { every: '0s', speed: 1, damage: 1 } }, 'shot.every', 'more than 0'],
    [{ shot: { speed: 1 } }, 'shot.damage', 'is required'],
    [{ summon: { enemy: 'bats' } }, 'summon.enemy', 'did you mean "bat"?'],
    [{ onDeath: { summon: { enemy: 'toString' } } }, 'onDeath.summon.enemy', 'unknown enemy type'],
    [{ onDeath: { shockwave: { damage: 1 } } }, 'onDeath.shockwave.radius', 'is required'],
    [{ phases: [{ below: 0.5, blink: { every: 1 } }] }, 'phases[0].blink.distance', 'is required'],
    [{ phases: [{ below: 0.5, summon: { enemy: 'rat' } }] }, 'phases[0].summon.enemy', 'unknown enemy type'],
    [{ phases: Array(256).fill({ below: 0.5 }) }, 'phases', 'the limit is 255'],
    [{ reactions: [{ do: { use: 'shot' } }] }, 'reactions[0].do.use', 'no shot'],
    [{ drops: [{ item: 1 }] }, 'drops[0].chance', 'is required'],
    [{ drops: [{ item: 1, oneOf: [] }] }, 'drops[0]', 'takes no item'],
    [{ data: cyclic }, 'data', 'cyclic'],
    [{ data: nested(62) }, 'data', 'the limit is 64'],
    [{ data: nested(100_000) }, 'data', 'the limit is 64'],
  ])('is refused (case %#) at its place', (bat, path, message) => {
    expect(problemsOf(source({}, bat))).toEqual([
      { path: `enemies.bat.${path}`, message: expect.stringContaining(message) },
    ]);
  });
});

describe('a bad pack', () => {
  const manyTypes = Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [index, { hp: 1 }]));

  it.each([
    [{ format: 2 }, 'format', 'a newer Mobwright'],
    [{ name: undefined }, 'name', 'is required'],
    [{ tickRate: 0 }, 'tickRate', 'more than 0'],
    [{ enemies: [{ hp: 1 }] }, 'enemies', 'a mapping'],
    [{ enemies: new Map() }, 'enemies', 'a mapping'],
    [{ enemies: manyTypes }, 'enemies', 'the limit is 10000'],
    [{ enemies: { 'cave.bat': {} } }, 'enemies["cave.bat"].hp', 'is required'],
    [{ bounds: { minY: 5, maxY: 5 } }, 'bounds.maxY', 'more than minY'],
    [{ pool: { capacity: 1_000_001 } }, 'pool.capacity', 'at most 1000000'],
    [{ player: { aspd: 170, attackInterval: 1 } }, 'player.aspd', 'not both'],
    [{ spawns: [here, here, { ...here, enemy: 'Bat' }] }, 'spawns[2].enemy', 'did you mean "bat"?'],
    [{ spawns: [{ ...here, rare: { enemy: 'x', chance: 1 } }] }, 'spawns[0].rare.enemy', 'use one of "bat"'],
    [{ spawns: [7, '7'].map((key) => ({ ...here, key })) }, 'spawns[1].key', 'the key of spawns[0]'],
    [{ spawns: ['a#1', 'a'].map((key) => ({ ...here, key, count: 2 })) }, 'spawns[0].key', 'of spawns[1]'],
    [{ spawns: Array(2).fill({ ...here, count: 500_001 }) }, 'spawns', '1000002 residents'],
    [{ waves: { phases: [{ tiers: { BIG: 1 } }] } }, 'waves.phases[0].tiers.BIG', 'unknown tier'],
    [{ waves: { phases: [{ at: 60 }, { at: '1m' }] } }, 'waves.phases[1].at', 'already starts'],
    [{ waves: { scheduled: [{ enemy: 'rat' }] } }, 'waves.scheduled[0].enemy', 'did you mean "bat"?'],
    [{ waves: { repeat: { from: 9, until: 9 } } }, 'waves.repeat.until', 'later than from'],
    [{ grid: { cell: 1, rows: ['##', '#'] } }, 'grid.rows[1]', 'the first row has 2'],
    [{ grid: { cell: 1, rows: ['#x'] } }, 'grid.rows[0]', 'cell 2 is "x"'],
    [{ grid: { cell: 1, rows: ['.'.repeat(4097)] } }, 'grid.rows[0]', 'the limit is 4096'],
    [{ grid: { cell: 1, rows: [] } }, 'grid.rows', 'at least one row'],
  ])('is refused (case %#) at its place', (rest, path, message) => {
    expect(problemsOf(source(rest))).toEqual([{ path, message: expect.stringContaining(message) }]);
  });

  it.each([[undefined], [null], ['format: 1'], [[]]])('is refused when it is %j', (input) => {
    expect(problemsOf(input)).toEqual([{ path: '', message: expect.stringContaining('expected a mapping') }]);
  });

  it('gets mistakes of shape and of reference together, even within one type', () => {
    const bad = source(
      { tickrate: 20, items: { gem: {} }, spawns: [{ enemy: 'rat', x: 'left', y: 0 }] },
      {
        hp: -1,
        behavior: 'chace',
        summon: { enemy: 'rat', every: 0 },
        drops: [{ oneOf: [{ item: 'gen', chance: 70 }] }],
      },
    );
    const paths = [
      'enemies.bat.behavior',
      'enemies.bat.drops[0].oneOf[0].chance',
      'enemies.bat.drops[0].oneOf[0].item',
      'enemies.bat.hp',
      'enemies.bat.summon.enemy',
      'enemies.bat.summon.every',
      'spawns[0].enemy',
      'spawns[0].x',
      'tickrate',
    ];
    expect(pathsOf(bad)).toEqual(paths);
    const { name, message } = errorOf(() => definePack(bad));
    expect(name).toBe('PackError');
    for (const path of paths) expect(message).toContain(`\n  ${path}: `);
  });

  it.each([
    [{ hp: -1 }, 'hp'],
    [{ hpp: 1 }, 'hpp'],
    [{ hp: 1, behavior: 'mele' }, 'behavior'],
    [{ hp: 1, shot: { speed: 1 } }, 'shot.damage'],
    [{ hp: 1, reactions: [{ do: { use: 'blink' } }] }, 'reactions[0].do.use'],
  ])('hears once of the mistake in enemyDefaults %j', (enemyDefaults, path) => {
    expect(pathsOf(source({ enemyDefaults, enemies: { a: {}, b: {} } }))).toEqual([`enemyDefaults.${path}`]);
  });

  it('hears nothing of references to a section that is itself bad', () => {
    const waves = { phases: [{ tiers: { BIG: 1 } }] };
    expect(pathsOf(source({ enemies: 5, spawns: [here], waves }))).toEqual(['enemies']);
  });

  it('keeps 150,000 problems, and prints the first hundred', () => {
    const spawns = Array.from({ length: 75_000 }, (_, index) => ({ enemy: `rat${index}`, x: 0 }));
    const { problems, message } = errorOf(() => definePack(source({ spawns })));
    expect(problems).toHaveLength(150_000);
    expect(message).toMatch(/and 149900 more$/);
  });
});

describe('data', () => {
  it('may be nested to the limit, share parts without end, and hold instances with cycles', () => {
    const shared = Array.from({ length: 50 }).reduce((part) => [part, part], []);
    const mesh = new (class Mesh {
      parent = this;
    })();
    for (const data of [nested(61), { shared }, { mesh }]) {
      expect(definePack(source({}, { data })).types[0].data === data).toBe(true);
    }
  });
});
