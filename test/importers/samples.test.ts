import { readFileSync } from 'node:fs';
import { createWorld, definePack } from 'mobwright';
import { beforeAll, expect, test } from 'vitest';
import { describeSamples, imported, sample, sum, wallCount, workshop } from './support.js';

const walls = (layer, ...values) => ({ walls: { layer, ...(values.length > 0 && { values }) } });
const sizeOf = ({ rows }) => [rows[0].length, rows.length];
const headcount = (spawns) => sum(spawns.map(({ count }) => count));

describeSamples('maps saved by Tiled', () => {
  test("The Mana World's cave has its walls and nine beings", async () => {
    const file = sample('tiled-themanaworld/maps/015-3.tmx');
    const { grid, spawns, bounds } = await imported(file, { ...walls('Collision'), countProperty: 'max_beings' });
    expect([sizeOf(grid), grid.cell, wallCount(grid), bounds.maxX]).toEqual([[64, 64], 32, 3889, 2048]);
    expect([spawns.length, headcount(spawns)]).toEqual([5, 9]);
    expect(spawns[0]).toEqual({ enemy: 'Bat', x: 720, y: 816, area: [48, 80], count: 2 });
    expect(grid.rows[Math.floor(spawns[1].y / 32)][Math.floor(spawns[1].x / 32)]).toBe('#');
    const byId = await imported(file, { typeProperty: 'monster_id' });
    expect(byId.spawns.map(({ enemy }) => enemy)).toEqual(['15', '0', '0', '10', '1189']);
  });

  test('Sticker Knight has a flipped enemy, two blobs and a hero from a template', async () => {
    const file = sample('tiled-mapeditor/sticker-knight/map/sandbox2.tmx');
    const { spawns, notes } = await imported(file);
    expect(spawns).toEqual([{ enemy: 'enemy', x: 2478.5, y: 674 }]);
    expect(notes).toContain('left out 102 other objects');
    expect((await imported(file, { class: ['blob'] })).spawns).toHaveLength(2);
    expect((await imported(file, { class: ['hero'] })).spawns).toEqual([{ enemy: 'hero', x: 352, y: 368 }]);
    const { message } = await imported(file, { layer: ['?'] }).catch((error) => error);
    expect(message.split('choose from ')[1].split(', ')).toHaveLength(8);
  });

  test.each(['tmx', 'tmj'])(
    'the infinite map in %s has negative chunks, and a coin from a template',
    async (syntax) => {
      const file = sample(`tiled-excalibur/orthogonal-infinite.${syntax}`);
      const { grid, bounds, spawns } = await imported(file, { ...walls('Ground'), class: ['Collectable'] });
      expect([wallCount(grid), grid.x, grid.y, sizeOf(grid)]).toEqual([580, -48 * 16, -32 * 16, [112, 80]]);
      expect(bounds).toEqual({ minX: -48 * 16, minY: -32 * 16, maxX: 64 * 16, maxY: 48 * 16 });
      expect(spawns[0]).toEqual({ enemy: 'Coin', x: 60.25, y: 87.5 });
      expect(wallCount((await imported(file, walls('Solid'))).grid)).toBe(23);
    },
  );

  test('class is read from a file that says it is older than class', async () => {
    const { spawns } = await imported(sample('tiled-excalibur/camera.tmx'), { class: ['Camera'] });
    expect(spawns).toEqual([{ enemy: 'Camera', x: 50, y: 50 }]);
  });

  test('every encoding gives the same layer', async () => {
    const gridOf = async (name) => (await imported(sample(`tiled-rs-tiled/${name}.tmx`), walls('Tile Layer 1'))).grid;
    const plain = await gridOf('tiled_csv');
    expect([sizeOf(plain), wallCount(plain)]).toEqual([[100, 100], 161]);
    for (const packing of ['zlib', 'gzip', 'zstandard']) expect(await gridOf(`tiled_base64_${packing}`)).toEqual(plain);
  });

  test("Darkness Dungeon's monsters have only names, and its walls only collision shapes", async () => {
    const file = sample('tiled-bonfire/map.json');
    const { spawns, grid } = await imported(file, { ...walls('@collision'), name: ['imp', 'goblin', '*boss'] });
    const countOf = (name) => spawns.filter(({ enemy }) => enemy === name).length;
    expect([spawns.length, ...['imp', 'goblin', 'mini_boss'].map(countOf)]).toEqual([14, 7, 4, 2]);
    expect(spawns.find(({ enemy }) => enemy === 'boss')).toMatchObject({ x: 218.25, y: 485.5 });
    expect([sizeOf(grid), grid.cell, wallCount(grid)]).toEqual([[50, 50], 16, 226 + 19]);
  });

  test("Flare's temple is isometric, with walls, gaps and ranges of enemies", async () => {
    const file = sample('tiled-flare/ancient_temple.tmx');
    const options = {
      ...walls('collision', 1, 3),
      gaps: { layer: 'collision', values: [2, 4] },
      countProperty: 'number',
    };
    const { spawns, grid } = await imported(file, options);
    const cellsOf = (mark) => grid.rows.join('').split(mark).length - 1;
    expect([sizeOf(grid), grid.cell, cellsOf('#'), cellsOf('~')]).toEqual([[104, 104], 32, 562 + 4265, 568 + 3362]);
    expect([spawns.length, spawns[0].count]).toEqual([25 + 9, [3, 5]]);
    expect(spawns.find(({ enemy }) => enemy === 'cursed_grave')).toMatchObject({ x: 79.5 * 32, y: 37.5 * 32 });
  });

  test('flipped tiles keep their number', async () => {
    const { grid } = await imported(sample('tiled-rs-tiled/tiled_flipped.tmx'), walls('Tile Layer 1', 3));
    expect(grid.rows).toEqual(['##', '##']);
  });
});

describeSamples('a table with headings of its own', () => {
  test('Rogue Basement has ten rows, whose other columns are kept', async () => {
    const columns = { hp_max: 'hp', strength: 'damage' };
    const { enemies } = await imported(sample('csv-rogue-basement/monsters.csv'), { columns });
    expect(Object.keys(enemies)).toHaveLength(10);
    expect(enemies.verp_2).toMatchObject({ hp: 20, damage: 4, data: { Char: 'v', Color: 'ff8800', Difficulty: 1 } });
  });
});

describeSamples('projects saved by LDtk', () => {
  const project = (name, options) => imported(sample(`ldtk-deepnight/${name}.ldtk`), options);

  test('the platformer has its mobs, and its walls by value', async () => {
    const platformer = (options) => project('Typical_2D_platformer_example', options);
    const names = ['Your_typical_2D_platformer', 'Top', 'Bottom', 'World_Level_3'];
    const levels = await Promise.all(names.map((level) => platformer({ level, class: ['Mob'] })));
    expect(levels.map(({ spawns }) => spawns.length)).toEqual([3, 3, 1, 0]);
    expect(levels[0].spawns[0]).toMatchObject({ enemy: 'Mob', x: 328, y: 150, area: [10, 10] });
    const grids = await Promise.all([1, 2, 3].map((value) => platformer(walls('Collisions', value))));
    expect([sizeOf(grids[0].grid), grids.map(({ grid }) => wallCount(grid))]).toEqual([
      [53, 21],
      [441, 21, 195],
    ]);
  });

  test('the entities demo has three enemies', async () => {
    const { spawns, grid } = await project('Entities', walls('Collisions'));
    expect([spawns.length, sizeOf(grid), wallCount(grid)]).toEqual([3, [51, 29], 1069]);
  });

  test.each([18, 20, 13].map((count, index) => [index, count]))(
    'separate level %i has %i walls',
    async (index, count) => {
      const { grid } = await project('SeparateLevelFiles', { level: `World_Level_${index}`, ...walls('IntGrid') });
      expect(wallCount(grid)).toBe(count);
    },
  );
});

describeSamples("rAthena's own files", () => {
  const DATABASE = sample('rathena/mob_db.yml');
  const files = (...names) => names.map((name) => sample(`rathena/${name}`));
  const RULES = files('mob_skill_db.txt', 'skill_db.yml', 'attr_fix.yml', 'item_db_etc.yml');
  const field = (script, map) => imported([DATABASE, sample(`rathena/${script}.txt`)], { map });
  let [all, prontera] = [{}, {}];
  beforeAll(async () => {
    all = await imported([DATABASE, ...RULES]);
    prontera = await imported([DATABASE, ...RULES, ...files('prontera.txt', 'map_cache.dat')], { map: 'prt_fild08' });
  });

  /** Every spawn of a script, read as one map's so that the database is parsed once. */
  async function wholeScript(script) {
    const text = readFileSync(sample(`rathena/${script}.txt`), 'utf8');
    return (await imported([DATABASE, workshop()('all.txt', text.replace(/^\w+(?=,)/gm, 'all'))])).spawns;
  }

  test('the database has every monster and drop, and defaults for what is left out', () => {
    const types = Object.values(all.enemies);
    const rows = types.flatMap(({ drops }) => drops).filter((row) => row.item);
    const rates = rows.map(({ chance }) => Math.round(chance * 10_000));
    expect([types.length, rows.length, sum(rates)]).toEqual([1004, 4866, 7_225_770]);
    // 111 have no Ai, and four give the default.
    expect(types.filter(({ data }) => data.Ai === '06')).toHaveLength(111 + 4);
    const monsters = readFileSync(DATABASE, 'utf8')
      .split(/^ {2}- Id: /m)
      .slice(1);
    const without = (key) => types.filter((_, index) => !monsters[index].includes(`\n    ${key}: `));
    expect(without('Hp').map(({ hp }) => hp)).toEqual(Array(53).fill(1));
    expect(without('WalkSpeed').filter(({ speed }) => speed === 0 || speed === 50_000 / 150)).toHaveLength(60);
  });

  test('a Poring is passive, and a Scorpion, whose Ai is 09, is not', () => {
    const { PORING, SCORPION } = all.enemies;
    expect(PORING).toMatchObject({ hp: 50, speed: 125, attackInterval: 1.872, aggro: 'passive', data: { Ai: '02' } });
    expect([PORING.drops.length, PORING.drops.filter(({ item }) => item === 'Apple').length]).toEqual([8, 2]);
    expect(SCORPION).toMatchObject({ aggro: 'aggressive', data: { Ai: '09' } });
  });

  test('prt_fild08 is a world of 140 monsters, spread over the whole map', () => {
    const { notes, ...source } = prontera;
    const counts = Object.fromEntries(source.spawns.map(({ enemy, count }) => [enemy, count]));
    expect(counts).toEqual({ PORING: 70, LUNATIC: 40, PUPA: 20, DROPS: 10 });
    for (const spawn of source.spawns) expect(spawn).toMatchObject({ x: 10_000, y: 10_000, area: [10_000, 10_000] });
    expect(createWorld(definePack(source)).count).toBe(140);
  });

  test('prt_fild08 has its walls and gaps, and only the types that it needs', () => {
    const { grid, enemies, items } = prontera;
    const cellsOf = (mark) => grid.rows.join('').split(mark).length - 1;
    expect([sizeOf(grid), cellsOf('#'), cellsOf('~')]).toEqual([[400, 400], 61_303, 7899]);
    expect(Object.keys(enemies)).toEqual(['PORING', 'PUPA', 'CREAMY', 'LUNATIC', 'DROPS']);
    expect([items.Sticky_Mucus.name, enemies.PORING.resist.wind]).toEqual(['Sticky Mucus', -0.75]);
  });

  test('nine rows of skills in ten do what they are for, and Eddga is a boss who calls his minions', () => {
    const [, done, rows] = /(\d+) of (\d+) rows do/.exec(all.notes).map(Number);
    expect([rows, done > 0.9 * rows]).toEqual([5494, true]);
    const { notes, ...source } = all;
    const world = createWorld(definePack({ ...source, spawns: [{ enemy: 'EDDGA', x: 500, y: 500 }] }));
    const census = () => {
      for (let step = 0; step < 40; step++) world.step();
      return world.ids().map((id) => world.enemy(id).type);
    };
    expect(census()).toEqual(['EDDGA', ...Array(5).fill('BIGFOOT')]);
    for (const id of world.ids().slice(1, 3)) world.despawn(id);
    expect(census().filter((type) => type === 'G_BIGFOOT')).toHaveLength(8);
    expect(all.enemies.EDDGA).toMatchObject({ statusImmune: true, knockbackResist: 1, damage: [1215, 1565] });
  });

  test('the renewal database is known for one', async () => {
    const { enemies, notes } = await imported(files('mob_db-renewal.yml'));
    expect([Object.keys(enemies).length, notes]).toEqual([2675, expect.stringContaining('read as renewal')]);
  });

  test('the fields of Prontera are twelve maps with 1,939 monsters', async () => {
    await expect(field('prontera')).rejects.toThrow('has spawns for 12 maps');
    const spawns = await wholeScript('prontera');
    expect([spawns.length, headcount(spawns)]).toEqual([80, 1939]);
  });

  test('Ant Hell has 373 monsters, and Maya takes two hours or more to return', async () => {
    const spawns = await wholeScript('anthell');
    expect([spawns.length, headcount(spawns)]).toEqual([102, 373]);
    expect(spawns.find(({ enemy }) => enemy === 'MAYA')).toMatchObject({ respawn: 7200, respawnVariance: 600 });
  });

  test('a monster of renewal is reported with its line, and skipped', async () => {
    const { notes } = await field('prontera-renewal', 'prt_fild08');
    expect(notes).toMatch(/prontera-renewal.txt:114: .*no monster "2398"/);
  });
});
