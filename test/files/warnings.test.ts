import { defineEffect } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { mobwright } from '../cli/run.js';
import { folderWith, HEAD } from './folder.js';

function warningsOf(text) {
  const warnings = [];
  parsePack(HEAD + text, { onWarning: ({ path, message, line }) => warnings.push(`${line} ${path}: ${message}`) });
  return warnings;
}

const placed = (fields) => `enemies: { a: { hp: 1, ${fields} } }\nspawns: [{ enemy: a, x: 0, y: 0 }]\n`;
const drawn = (rest) =>
  `enemies: { a: { hp: 1, weight: 1 } }\nbounds: { minX: -30, maxX: 30, minY: -40, maxY: 40 }\n${rest}`;
const SNIPER = 'behavior: sniper_mobile, shot: { every: 1, speed: 50, damage: 1, range: 40 }';

describe('distances that contradict each other', () => {
  it.each([
    [placed(`${SNIPER}, keepDistance: [60, 70]`), 'keepDistance (60) is beyond the range of every attack (40)'],
    [placed('aggro: aggressive, aggroRange: 90, chaseRange: 50'), 'aggroRange (90) is beyond chaseRange (50)'],
    [drawn('waves: { ring: [51, 60], phases: [{}] }'), 'the bounds (60 × 80) are too small for waves.ring (51)'],
    [drawn('leash: {}\nwaves: { phases: [{}] }'), 'too small for leash.ring'],
    [
      drawn('waves: { phases: [{}] }\nnavmesh: { agent: {}, surface: "0 0 0 30 0 0 30 40 0" }'),
      'the level (30 × 40) is too small for waves.ring (80)',
    ],
  ])('are told: %s', (pack, message) => {
    expect(warningsOf(pack)).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    placed(`${SNIPER}, keepDistance: [30, 70]`),
    placed('aggro: passive, aggroRange: 90, chaseRange: 50'),
    drawn('waves: { ring: [20, 60], phases: [{}] }'),
  ])('are not seen in %s', (pack) => {
    expect(warningsOf(pack)).toEqual([]);
  });
});

it('a spawn that no player can reach is told, unless part of its area is open to them', () => {
  const pack = `bounds: { minX: 0, minY: 0, maxX: 50, maxY: 10 }
grid: { cell: 10, rows: ["..#.."] }
player: { start: { x: 5, y: 5 } }
enemies: { a: { hp: 1 } }
spawns:
  - { enemy: a, x: 15, y: 5 }
  - { enemy: a, x: 45, y: 5 }
  - { enemy: a, x: 35, y: 5, area: [18, 1] }
  - { enemy: a, x: 35, y: 5, area: [8, 1] }
`;
  expect(warningsOf(pack).map((warning) => warning.split(' from ')[0])).toEqual([
    '9 spawns[1]: no player can reach (45, 5)',
    '11 spawns[3]: no player can reach (35, 5) or its area',
  ]);
});

it('a gap is a bad place for a walker, and not for a flier', () => {
  const pack = (moves) =>
    `grid: { cell: 10, rows: ["~"] }\nplayer: { start: { x: 15, y: 5 } }\n${placed(`moves: ${moves}`)}`;
  expect([warningsOf(pack('walk')), warningsOf(pack('fly'))]).toEqual([[expect.stringContaining('is in a gap')], []]);
});

it('a weight of 0 and a tier that no phase names are told where they are written', () => {
  const types =
    'a: { hp: 1, weight: 1, tier: LOW }\n  b: { hp: 1, weight: 1, tier: LWO }\n  c:\n    hp: 1\n    weight: 0';
  expect(warningsOf(`enemies:\n  ${types}\nwaves: { phases: [{ tiers: { LOW: 1 } }, { at: 9 }] }`)).toEqual([
    '5 enemies.b.tier: no wave phase names the tier "LWO"; did you mean "LOW"?',
    expect.stringMatching(/^8 enemies.c.weight: nothing spawns this type/),
  ]);
});

it('types that come by rosters, skills, affixes or `extends` are not said never to spawn', () => {
  const pack = `
bounds: { minX: 0, minY: 0, maxX: 9, maxY: 9 }
lanes: { north: [[1, 1], [1, 99]] }
skills: { hatch: { do: { shot: { speed: 1, onEnd: { summon: chick } } } } }
affixes: { cursed: { reactions: [{ on: death, do: { summon: ghost } }] } }
enemyDefaults: { hp: 1 }
enemies:
  bird: {}
  hen: { extends: bird, skills: [hatch] }
  chick: { reactions: [{ do: { pick: [{ do: { transform: cock } }] } }] }
  cock: {}
  ghost: {}
  fox: { weight: 1 }
waves: { director: {}, phases: [{ count: 500, lane: north, roster: { hen: 1 } }] }`;
  expect(warningsOf(pack)).toEqual([
    expect.stringContaining('lanes.north[1]: (1, 99) is outside the bounds'),
    expect.stringMatching(/enemies.fox: nothing spawns.*roster/),
  ]);
});

it('check takes custom effects, as the readers and compile do, and counts what a pack has', async () => {
  const entry = new URL('../../dist/index.js', import.meta.url);
  const code = `import { defineEffect } from '${entry}';\nexport const steal = defineEffect({ name: 'steal', run() {} });`;
  const text = `${HEAD}statuses: { wet: {} }\n${placed('skills: [{ every: 1, do: { steal: 5 } }]')}`;
  const folder = folderWith({ 'pack.yaml': text, 'code.mjs': code });
  const effects = [defineEffect({ name: 'steal', run() {} })];
  expect((await loadPack(folder, { effects })).source).toEqual(parsePack(text, { effects }).source);
  const run = async (...args) => (await mobwright([...args, '--behaviors', 'code.mjs'], folder)).stdout;
  expect(await run('check', '.')).toBe('test is valid: 1 type, 1 spawn, 1 skill, 1 status\n');
  expect(await run('compile', '.', '-o', 'pack.js')).toBe('wrote pack.js\n');
});

it('a colour without quotes is told on its own line', () => {
  const advice = 'a colour needs quotes, since # starts a comment: write "#f00"';
  expect(() => warningsOf(placed('data: { color: #f00 }'))).toThrow(new RegExp(`^3:39: ${advice}$`));
  const block = 'enemies:\n  a: #bad\n    hp: 1\n    data:\n      color: #f00\nspawns: [{ enemy: a, x: 0, y: 0 }]';
  expect(warningsOf(block)).toEqual([`7 enemies.a.data.color: ${advice}`]);
});

it('check shows a few warnings of one kind, and counts the rest in a line', async () => {
  const types = Array.from({ length: 1000 }, (_, at) => `  t${at}: { hp: 1 }\n`).join('');
  const { stdout, stderr } = await mobwright(['check', '.'], folderWith({ 'pack.yaml': `${HEAD}enemies:\n${types}` }));
  expect(stderr.match(/warning:/g)).toHaveLength(3);
  expect(stderr).toMatch(/\nand 997 more like these: enemies.t3, .* and 987 more\n$/);
  expect(stdout).toContain('1000 warnings');
});
