import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadPack } from 'mobwright/node';
import { meadow } from 'mobwright/packs';
import { describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { mobwright, serveCommand } from '../cli/run.js';
import { folderWith, HEAD } from './folder.js';

describe('mobwright check', () => {
  it('says what to do with a folder that has no pack.yaml', async () => {
    const { stderr } = await mobwright(['check', '.'], folderWith({ 'pack.yml': HEAD }));
    expect(stderr).toMatch(/^pack.yaml: no such file; if the pack has another name, give that file/);
  });

  it('names the missing file that a module reads, and not the module', async () => {
    const folder = folderWith({ 'pack.mjs': "import { readFileSync } from 'node:fs';\nreadFileSync('stats.csv');" });
    expect((await mobwright(['check', 'pack.mjs'], folder)).stderr).toMatch(/^pack.mjs: cannot be loaded: .*stats.csv/);
  });

  it.skipIf(process.features.typescript)('says which Node runs a pack in TypeScript', async () => {
    const { stderr } = await mobwright(['check', 'pack.ts'], folderWith({ 'pack.ts': 'export {};' }));
    expect(stderr).toContain('use Node 22.18 or later, or compile it');
  });

  it('prints every error with its line and a caret', async () => {
    const folder = folderWith({
      'pack.yaml': `${HEAD}include: [spawns.csv]\nenemies:\n  鼠: { hp: 1, sped: 2 }\n`,
      'spawns.csv': 'x;y;enemy\r\n1;2;\u001B[2J\r\n',
    });
    const { code, stdout, stderr } = await mobwright(['check', '.', '--json'], folder);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.split('\n')).toEqual([
      'pack.yaml:5:15: enemies.鼠.sped: unknown key "sped"; did you mean "speed"?',
      '    5 |   鼠: { hp: 1, sped: 2 }',
      '      |                ^',
      expect.stringMatching(/^spawns.csv:2:5: cell C2 \(row 2, column enemy\): spawns\[0\].enemy: unknown enemy type/),
      '    2 | 1;2;\uFFFD[2J',
      '      |     ^',
      'note: spawns.csv: read 1 row of spawns',
      '2 errors',
      '',
    ]);
  });

  it.each([
    [9e15, false],
    [9e15 + 1, true],
  ])('opens a pack whose firstId is %d, and warns if ids could run out', async (firstId, warns) => {
    const folder = folderWith({ 'pack.yaml': `${HEAD}firstId: ${firstId}\nenemies: { rat: { hp: 1 } }\n` });
    const { code, stderr } = await mobwright(['check', 'pack.yaml'], folder);
    expect([code, stderr.includes('warning: firstId: ids repeat')]).toEqual([0, warns]);
  });

  it('warns of what is legal but surely a mistake, and of nothing else', async () => {
    const pack = `${HEAD}pool: { capacity: 10 }
leash: { distance: 100, ring: [80, 120] }
grid: { cell: 10, rows: ["..", ".#"] }
enemies:
  rat: { hp: 1, weight: 1, tier: LOW, onDeath: { summon: { enemy: flea } } }
  flea: { hp: 1 }
  king: { hp: 1 }
  ghost: { hp: 1, tier: HIGH }
spawns:
  - { enemy: rat, x: 15, y: 15 }
  - { enemy: rat, x: 15, y: 15, area: [5, 5] }
  - { enemy: rat, x: 15, y: 15, area: [8, 5], rare: { enemy: king, chance: 1% } }
  - { enemy: rat, x: 5, y: 5, patrol: [[5, 15], [2000000, 0]] }
waves:
  phases:
    - { at: 60, count: [11, 12] }
    - { at: 0, count: 10, tiers: { HIGH: 1 } }
  scheduled: [{ enemy: rat, count: 50 }]
`;
    const folder = folderWith({ 'pack.yaml': pack });
    const { code, stdout, stderr } = await mobwright(['check', 'pack.yaml', '--json'], folder);
    expect(stderr.match(/^pack[^;]+/gm)).toEqual([
      'pack.yaml:12:5: warning: spawns[0]: (15, 15) is in a wall',
      'pack.yaml:13:5: warning: spawns[1]: the whole area round (15, 15) is in a wall',
      'pack.yaml:15:49: warning: spawns[3].patrol[1]: (2000000, 0) is outside the bounds',
      'pack.yaml:19:7: warning: waves.phases[1]: this phase has nothing to draw',
      'pack.yaml:18:17: warning: waves.phases[0].count: 11 can never fit the pool of 10',
      'pack.yaml:20:36: warning: waves.scheduled[0].count: 50 can never fit the pool of 10',
      'pack.yaml:4:20: warning: leash.distance: the leash (100) is shorter than leash.ring (120), so arrivals are leashed at once',
      'pack.yaml:10:3: warning: enemies.ghost: nothing spawns this type',
    ]);
    expect({ code, source: JSON.parse(stdout) }).toEqual({ code: 0, source: (await loadPack(folder)).source });
  });

  it.each(['arena', 'meadow', 'crypt', 'siege'])('finds nothing to say about %s', async (name) => {
    expect(await mobwright(['check', name])).toEqual({
      code: 0,
      stdout: expect.stringContaining('is valid'),
      stderr: '',
    });
  });
});

describe('mobwright init', () => {
  it('writes a pack with its schema, and never overwrites', async () => {
    const folder = folderWith({});
    const file = join(folder, 'my/zone/pack.yaml');
    expect((await mobwright(['init', 'my/zone', '--from', 'meadow'], folder)).code).toBe(0);
    expect((await loadPack(file)).source).toEqual(meadow.source);
    const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(readFileSync(file, 'utf8'));
    expect(JSON.parse(readFileSync(resolve(file, '..', schema), 'utf8')).title).toBe('Mobwright pack');

    writeFileSync(file, 'mine');
    expect(await mobwright(['init', 'my/zone'], folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already exists'),
    });
    expect(readFileSync(file, 'utf8')).toBe('mine');
  });

  it('points at the installed schema, where there is one', async () => {
    const folder = folderWith({ 'node_modules/mobwright/dist/pack.schema.json': '{}' });
    await mobwright(['init', 'zone'], folder);
    expect(readFileSync(join(folder, 'zone/pack.yaml'), 'utf8')).toContain(
      '=../node_modules/mobwright/dist/pack.schema.json\n',
    );
    expect(existsSync(join(folder, 'zone/pack.schema.json'))).toBe(false);
  });
});

describe('mobwright import', () => {
  const files = { 'a.csv': 'Mobs\nid,respawn,sped\n<<,2m,1\n1e3,,', 'b.csv': 'enemy,item,chance\n<<,true,70%' };

  it('names the layer that it guessed for objects with no class, and knows a folder for one', async () => {
    const map = '<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="Mobs"><object name="rat"/>';
    const folder = folderWith({ 'maps/a.tmx': `${map}</objectgroup></map>` });
    expect((await mobwright(['import', 'maps/a.tmx'], folder)).stderr).toContain('mob or monster: "Mobs" (1);');
    expect((await mobwright(['import', 'maps'], folder)).stderr).toContain('maps: is a folder, not a file');
  });

  it('writes the same data as YAML and as JSON, and says what it left out', async () => {
    const folder = folderWith(files);
    const { stdout, stderr } = await mobwright(['import', 'a.csv', 'b.csv', '--json', '--renewal'], folder);
    const enemies = { '<<': { respawn: 120, data: { sped: 1 }, drops: [{ item: 'true', chance: 0.7 }] }, '1e3': {} };
    expect(JSON.parse(stdout)).toEqual({ enemies });
    expect(stderr).toContain('a.csv: kept column C, "sped", in data, since it is no field; did you mean "speed"?');
    expect(stderr).toContain('a.csv: read 2 rows of enemies');
    expect(stderr).toContain('left out --renewal');
    expect(await mobwright(['import', 'a.csv', 'b.csv', '-o', 'out.yaml'], folder)).toMatchObject({
      code: 0,
      stdout: '',
    });
    expect(parse(readFileSync(join(folder, 'out.yaml'), 'utf8'), { merge: true })).toEqual({ enemies });
  });

  it('replaces its own output, but keeps a copy once that is edited, and of any other file', async () => {
    const folder = folderWith({ ...files, 'mine.yaml': HEAD });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const write = (sheet, name) => mobwright(['import', sheet, '-o', name], folder);
    await write('a.csv', 'out.yaml');
    const first = read('out.yaml');
    writeFileSync(join(folder, 'out.yaml'), first.replaceAll('\n', '\r\n'));
    expect((await write('b.csv', 'out.yaml')).code).toBe(0);
    expect(parse(read('out.yaml'))).not.toEqual(parse(first));

    writeFileSync(join(folder, 'out.yaml'), `${first}# mine\n`);
    for (const name of ['out.yaml', 'mine.yaml']) {
      expect(await write('a.csv', name)).toMatchObject({ code: 0, stderr: expect.stringContaining(`${name}.1.bak`) });
      expect(read(name)).toBe(first);
    }
    expect([read('out.yaml.1.bak'), read('mine.yaml.1.bak')]).toEqual([`${first}# mine\n`, HEAD]);
  });

  it('keeps a copy of the JSON that it replaces', async () => {
    const folder = folderWith({ ...files, 'out.json': '"mine"', 'out.json.1.bak': '"older"' });
    const write = () => mobwright(['import', 'a.csv', '-o', 'out.json'], folder);
    expect(await write()).toMatchObject({ code: 0, stderr: expect.stringContaining('as out.json.2.bak') });
    expect((await write()).stderr).not.toContain('.bak');
    const held = ['.1.bak', '.2.bak', ''].map((end) => JSON.parse(readFileSync(join(folder, `out.json${end}`))));
    expect(held).toEqual(['older', 'mine', { enemies: expect.any(Object) }]);
  });

  it.each([
    [['a.csv', '-o', './a.csv'], 2, 'is one of the files to import'],
    [['a.csv', '--encoding', 'klingon'], 2, '--encoding: unknown encoding "klingon"'],
    [['a.csv', '-o', 'no/out.yaml'], 1, 'no/out.yaml: cannot be written: its folder does not exist'],
  ])('refuses %j', async (args, code, message) => {
    expect(await mobwright(['import', ...args], folderWith(files))).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('loadPack', () => {
  const files = { 'pack.yaml': `${HEAD}include: [a.csv]`, 'a.csv': 'id,hp,sped\nrat,1,2' };

  it('tells of the warnings and notes that check prints', async () => {
    const folder = folderWith(files);
    const [warnings, notes] = [[], []];
    await loadPack(folder, { onWarning: (warning) => warnings.push(warning), onNote: (note) => notes.push(note) });
    expect(warnings).toMatchObject([{ path: 'enemies.rat', file: join(folder, 'a.csv'), line: 2, column: 1 }]);
    expect(notes).toEqual([expect.stringContaining('kept column C'), expect.stringContaining('read 1 row')]);
    const { stderr } = await mobwright(['check', folder]);
    for (const words of [...notes, warnings[0].message]) expect(stderr).toContain(words);
  });

  it('tells of the notes that may explain a failure', async () => {
    const onNote = vi.fn();
    await expect(loadPack(folderWith({ ...files, 'a.csv': 'id,hpp\nrat,1' }), { onNote })).rejects.toThrow('hp');
    expect(onNote).toHaveBeenCalledWith(expect.stringContaining('did you mean "hp"?'));
  });
});

describe('mobwright serve --watch', () => {
  it('follows included files and their companions, even one that is missing at first', async () => {
    const template = (name) => `<template><object name="${name}" type="enemy"/></template>`;
    const folder = folderWith({
      'pack.yaml': `${HEAD}include: [types.csv, map.tmx]`,
      'types.csv': 'id,hp\nrat,1\nbat,1',
      'mob.tx': template('rat'),
      'map.tmx': `<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8">
        <objectgroup name="a"><object id="1" template="mob.tx" x="4" y="4"/></objectgroup></map>`,
    });
    const { output } = await serveCommand(['.', '--watch', '--db', ':memory:'], folder);
    const save = async (file, text, outcome) => {
      const from = output.stderr.length;
      writeFileSync(join(folder, file), text);
      await vi.waitFor(() => expect(output.stderr.slice(from)).toMatch(outcome), 30_000);
    };
    await save('types.csv', 'id,hp,sped\nrat,2,1\nbat,1,1', /kept column C.*applied the edited pack/);
    await save('mob.tx', template('cat'), /unknown enemy type.*cat.*kept the old pack/);
    await save('pack.yaml', `${HEAD}include: [types.csv, map.tmx, cats.csv]`, /no such file.*kept the old pack/);
    await save('cats.csv', 'id,hp\ncat,9', /applied the edited pack/);
  });
});
