import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture, fixtureText, imported, refusal, workshop } from './support.js';

const ROCK = { walls: { layer: 'Rock' } };
const CAVE_ROWS = ['########', '#......#', '#..#...#', '#..#...#', '#......#', '########'];

const map = (content, attributes = 'tilewidth="16" tileheight="16"') =>
  workshop()('map.tmx', `<map width="2" height="2" ${attributes}>\n${content}\n</map>`);
const mobs = (objects) => `<objectgroup name="Mobs">${objects}</objectgroup>`;
const layer = (name, cells, more = '') => `<layer name="${name}" ${more}><data encoding="csv">${cells}</data></layer>`;
const enemiesOf = async (options) => (await imported(fixture('cave.tmx'), options)).spawns.map(({ enemy }) => enemy);

describe.each(['cave.tmx', 'cave.tmj'])('%s', (name) => {
  test('gives bounds, walls, and spawns with what they inherit and the offsets of their groups', async () => {
    const { notes, ...fragment } = await imported(fixture(name), { ...ROCK, countProperty: 'count' });
    const patrol = '24,72 72,72 72,40 72,72'.split(' ').map((point) => point.split(',').map(Number));
    expect(fragment).toEqual({
      bounds: { minX: 0, minY: 0, maxX: 128, maxY: 96 },
      spawns: [
        { enemy: 'araignée', x: 32, y: 24, count: 3, area: [16, 8] },
        { enemy: 'bat', x: 88, y: 36, count: 4 },
        { enemy: 'slime', x: 104.5, y: 64, count: 2 },
        { enemy: 'guard', x: 24, y: 72, count: 1, patrol },
      ],
      grid: { cell: 16, x: 0, y: 0, rows: CAVE_ROWS },
    });
    expect(notes).toContain('guessed that the spawns are the objects whose class or layer contains enem');
    expect(notes).toContain('left out 1 other object: "loot" (1)');
    expect(notes).toContain('1 spawn without the property "count": counted as 1');
    expect(notes).toContain('26 walls from layer "Rock"');
  });

  test('is the same with a byte order mark, a blank first line, separate accents and any line ending', async () => {
    const file = workshop();
    const clean = await imported(file(name), ROCK);
    for (const ending of ['\r\n', '\r']) {
      const saved = `\uFEFF\n${fixtureText(name)}`.replaceAll('\n', ending).normalize('NFD');
      expect(await imported(file(name, saved), ROCK)).toEqual(clean);
    }
  });

  test('has all its bad objects reported at once, each at its line and column', async () => {
    const text = fixtureText(name).replace('80.5', name.endsWith('x') ? '80,5' : '"80,5"');
    const broken = text.replace(/(value\W+)3/, '$1-3');
    const { problems } = await refusal(workshop()(name, broken), { countProperty: 'count' });
    expect(problems.map(({ part }) => part)).toEqual(['object 1', 'object 3']);
    expect(problems.map(({ path }) => path)).toEqual(['count', 'x']);
    const [count, x] = problems.map(({ line, column }) => broken.split('\n')[line - 1].slice(column - 1));
    expect(count).toMatch(/^(value=")?-3/);
    expect(x).toMatch(/^(x=)?"80,5"/);
    expect(problems[1].message).toBe('expected a number such as 12.5, got "80,5"');
  });

  test('is refused with a line when it is cut short', async () => {
    const half = fixtureText(name).split('\n').slice(0, 9).join('\n');
    const { problems } = await refusal(workshop()(name, half));
    expect(problems).toMatchObject([
      { line: name.endsWith('x') ? 6 : 9, message: expect.stringMatching(/not valid (XML|JSON).*save it again/) },
    ]);
  });
});

test.each([
  ['a fence above it', (text) => `\`\`\`json\n${text}`, /:1:1: is not valid JSON/],
  ['a misspelt type of layer', (text) => text.replace('objectgroup', 'ObjectGroup'), /:12:\d+: type: expected one of/],
])('a JSON map with %s is refused at that line', async (_, edit, message) => {
  expect((await refusal(workshop()('cave.tmj', edit(fixtureText('cave.tmj'))))).message).toMatch(message);
});

test('a JSON map may have comments and trailing commas', async () => {
  const file = workshop();
  const clean = await imported(file('cave.tmj'), ROCK);
  const edited = `/* The\n cave */ // "v2"\n${fixtureText('cave.tmj')}`.replace(/}\s*$/, ', "url": "a//b", /* ] */ }');
  expect(await imported(file('cave.tmj', edited), ROCK)).toEqual(clean);
});

describe('choosing spawns', () => {
  test('repeats add up, and a layer with a class needs both', async () => {
    expect(await enemiesOf({ class: ['loot', 'flier'] })).toEqual(['bat', 'Chest']);
    expect(await enemiesOf({ layer: ['Props', 'Lair'] })).toHaveLength(5);
    expect(await enemiesOf({ layer: ['Enemies'], class: ['loot', 'guard'] })).toEqual(['guard']);
  });

  test.each([
    ['species', ['araignée', 'cave_bat', 'slime', 'guard']],
    ['@class', ['araignée', 'flier', 'slime', 'guard']],
    ['@layer', ['Lair', 'Lair', 'Lair', 'Lair']],
  ])('the type comes from %s, and else from name, class and layer', async (typeProperty, enemies) => {
    expect(await enemiesOf({ typeProperty })).toEqual(enemies);
  });

  test("an object's own properties and class win over its template's, and a class property has members", async () => {
    const members = '<properties><property name="id" value="0"/></properties>';
    const own = `<property name="count" value="7"/><property name="mob" type="class">${members}</property>`;
    const file = map(mobs(`<object template="parts/bat.tx" class="big"><properties>${own}</properties></object>`));
    const { spawns } = await imported(file, { class: ['big'], countProperty: 'count', typeProperty: 'mob.id' });
    expect(spawns).toEqual([{ enemy: '0', x: 8, y: -4, count: 7 }]);
  });

  test('the class spawn is a guess only when nothing sounds hostile', async () => {
    const objects = (other) => map(`<objectgroup><object type="SpawnZone"/><object type="${other}"/></objectgroup>`);
    expect((await imported(objects('BigMonster'))).spawns).toMatchObject([{ enemy: 'BigMonster' }]);
    expect((await imported(objects('Tree'))).spawns).toMatchObject([{ enemy: 'SpawnZone' }]);
  });

  test('a class with no objects is a note, and an unknown layer an error', async () => {
    expect((await imported(fixture('cave.tmx'), { class: ['gard'] })).notes).toContain(
      'no object has the class "gard"',
    );
    expect((await refusal(fixture('cave.tmx'), { layer: ['lair'] })).message).toContain(
      'unknown object layer "lair" (did you mean "Lair"?); choose from "Lair", "Enemies", "Props"',
    );
  });
});

describe('shapes', () => {
  test.each([
    ['a rectangle turns clockwise about its corner', 'width="40" height="20" rotation="90">', [90, 120], [10, 20]],
    ['a turned circle keeps its area', 'width="20" height="20" rotation="45"><ellipse/>', [100, 114.142136], [10, 10]],
    ['a polygon is its box', '><polygon points="0,0 30,-10 10,20"/>', [115, 105], [15, 15]],
    ['a point has no size', 'width="8" height="8"><point/>', [100, 100], undefined],
    ['a tile turns about its bottom left', 'gid="1" width="40" height="20" rotation="90">', [110, 120], undefined],
    ['a polyline starts at its first point', 'rotation="180"><polyline points="5,0 9,0"/>', [95, 100], undefined],
  ])('%s', async (_, rest, at, area) => {
    const [spawn] = (await imported(map(mobs(`<object x="100" y="100" ${rest}</object>`)))).spawns;
    expect([[spawn.x, spawn.y], spawn.area]).toEqual([at, area]);
  });

  test.each(
    Object.entries({
      topleft: [20, 10],
      top: [0, 10],
      topright: [-20, 10],
      left: [20, 0],
      center: [0, 0],
      right: [-20, 0],
      bottomleft: [20, -10],
      bottom: [0, -10],
      bottomright: [-20, -10],
      unspecified: [20, -10],
    }),
  )("a tile of its tileset's size anchors at %s", async (alignment, [x, y]) => {
    const aligned = `<tileset firstgid="9" tilewidth="40" tileheight="20" objectalignment="${alignment}"/>`;
    const file = map(`<tileset firstgid="1"/>${aligned}<tileset firstgid="10"/>${mobs('<object gid="1073741833"/>')}`);
    expect((await imported(file)).spawns).toEqual([{ enemy: 'Mobs', x, y }]);
  });
});

describe('walls', () => {
  test('an infinite map lies where its chunks do, whatever size it states', async () => {
    expect(await imported(fixture('cave-zstd.tmx'), ROCK)).toMatchObject({
      bounds: { minX: -128, minY: -96, maxX: 0, maxY: 0 },
      grid: { cell: 16, x: -128, y: -96, rows: CAVE_ROWS },
    });
  });

  test('the layers of a group add up, each at its offset', async () => {
    const group = `<group name="Solid" offsety="5">${layer('A', '1,0,0,0')}${layer('B', '0,0,0,1', 'offsetx="16"')}</group>`;
    const { grid } = await imported(map(group), { walls: { layer: 'Solid' } });
    expect(grid).toEqual({ cell: 16, x: 0, y: 5, rows: ['#..', '..#'] });
  });

  test('oblong tiles are cut into squares', async () => {
    const { grid } = await imported(map(layer('Rock', '1,0,0,1'), 'tilewidth="32" tileheight="16"'), ROCK);
    expect(grid).toEqual({ cell: 16, x: 0, y: 0, rows: ['##..', '..##'] });
  });

  test('an unknown layer cannot give them, and the error lists what can', async () => {
    expect((await refusal(fixture('cave.tmx'), { walls: { layer: 'Lava' } })).message).toContain(
      'unknown layer "Lava"; choose from "Rock", "Lair", "Enemies", "Props"',
    );
  });

  test.each([
    ['1,0,0', 'has 3 cells, but its width and height make 4'],
    ['1,0,0,0,1', 'has 5 cells'],
    ['1,,0,0', 'cell 2: expected the number of a tile'],
  ])('the cells %s are refused', async (cells, message) => {
    const { problems } = await refusal(map(layer('Rock', cells)), ROCK);
    expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining(message) }]);
  });
});

describe('other files', () => {
  test('a missing tileset is a note, and a missing template an error', async () => {
    const file = workshop();
    rmSync(file('parts/critters.tsx'));
    const { spawns, notes } = await imported(file('cave.tmx'));
    expect(spawns[2]).toEqual({ enemy: 'Lair', x: 104.5, y: 64 });
    expect(notes).toContain('cave.tmx:4: the tileset "parts/critters.tsx" is missing');
    rmSync(file('parts/bat.tx'));
    expect((await refusal(file('cave.tmx'))).message).toMatch(/cave.tmx:22:19: object 2: .*bat.tx is missing; put it/);
  });

  test.each([
    ['parts/critters.tsx', /is a Tiled tileset; give the map .* instead: .*cave.tmj, .*cave.tmx$/],
    ['parts/bat.tj', /is a Tiled template; give the map .* instead: [^,]*cave.tmj$/],
  ])('%s alone gets the name of the map to give', async (name, message) => {
    expect((await refusal(fixture(name))).message).toMatch(message);
  });

  test('a world gets the names of its maps', async () => {
    const world = workshop()('all.world', '{ "maps": [{ "fileName": "cave.tmx" }], "type": "world" }');
    expect((await refusal(world)).message).toContain('give one of its maps instead: cave.tmx');
  });

  test('an orientation that Tiled does not have is refused by name', async () => {
    const { message } = await refusal(map('', 'orientation="spherical"'));
    expect(message).toMatch(/map.tmx:1:27: orientation: expected one of .*"spherical"/);
  });
});
