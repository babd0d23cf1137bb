import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadPack } from 'mobwright/node';
import { describe, expect, it } from 'vitest';
import { mobwright, serveCommand } from '../cli/run.js';
import { folderWith, HEAD, refusalOf, sourceOf, withSheet } from './folder.js';

const TMX = '<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8"></map>';
const TMJ = '{"type":"map","orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,"layers":[]}';

describe('a sheet that is laid out in another way', () => {
  it('makes no type of any closing row of sums', async () => {
    const { enemies } = await sourceOf(withSheet('id,hp\nrat,10\nbat,12\nTotal,22\nAverage,11\n# the end\n'));
    expect(Object.keys(enemies)).toEqual(['rat', 'bat']);
  });

  it('says so when it takes a sum between other rows for a type', async () => {
    const { stderr } = await mobwright(['import', 'a'], folderWith({ a: 'id,hp\nrat,10\nSubtotal,10\nbat,12\n' }));
    expect(stderr).toContain('took "Subtotal" in row 3 for a type');
  });

  it.each(['id,speed\nbat,3', 'enemy,x,y\nrat,1,2', 'enemy,item,chance\nrat,fur,1'])(
    'refuses a second table, %j, once and at its header',
    async (second) => {
      expect(await refusalOf(withSheet(`id,name,hp\nrat,Rat,1\n\n${second}\n`))).toEqual([
        expect.stringMatching(/^sheet:4:1: .*a second table starts here/),
      ]);
    },
  );

  it.each([
    ['enemy,item,drop chance\nrat,fur,1', 'drops also need one called chance'],
    ['monster;x;y\nrat;1;2', 'spawns also need one called enemy'],
    ['enemy\tx\tz\nrat\t1\t2', 'spawns also need one called y'],
  ])('names the column that %j lacks', async (sheet, lack) => {
    expect(await refusalOf(withSheet(sheet))).toEqual([expect.stringMatching(new RegExp(`^sheet:1:1: .*${lack}$`))]);
  });

  it('says why numbered drops were taken for types', async () => {
    const { stderr } = await mobwright(['import', 'a'], folderWith({ a: 'id,enemy,item,chanse\n1,rat,fur,1\n' }));
    expect(stderr).toContain('drops also need one called chance');
  });
});

describe('what was left out of an included file', () => {
  const note = 'sheet: kept column C, "sped", in data, since it is no field; did you mean "speed"?';
  const misspelt = withSheet('id,hp,sped\nrat,1,2\n');

  it('is told with the errors that it explains', async () => {
    const { stderr } = await mobwright(['check', '.'], folderWith(withSheet('id,Hit points\nrat,1\n')));
    expect(stderr).toMatch(/hp: is required[\s\S]*note: sheet: kept column B, "Hit points"/);
  });

  it('is told by serve as it starts', async () => {
    const { stop } = await serveCommand(['.'], folderWith(misspelt));
    expect((await stop('SIGTERM')).stderr).toContain(JSON.stringify(note));
  });

  it('is told by simulate', async () => {
    expect((await mobwright(['simulate', '.', '--duration', '1'], folderWith(misspelt))).stderr).toContain(note);
  });

  it("includes a map's bounds, when another file's win", async () => {
    const pack = `${HEAD}include: [a.tmx]\nbounds: { minX: 0, minY: 0, maxX: 9, maxY: 9 }\nenemies: { rat: { hp: 1 } }\n`;
    const folder = folderWith({ 'pack.yaml': pack, 'a.tmx': TMX, 'b.tmj': TMJ });
    const told = async (...args) => (await mobwright(args, folder)).stderr;
    expect(await told('check', '.')).toContain('a.tmx: left out its bounds, since pack.yaml gives bounds too');
    expect(await told('import', 'a.tmx', 'b.tmj')).toContain(
      'a.tmx: left out its bounds, since b.tmj gives bounds too',
    );
  });
});

describe('a file in the wrong place', () => {
  it.each([
    ['a.csv', 'id,hp\nrat,1\n', 'a spreadsheet'],
    ['a.xlsx', Buffer.from('504b0304ff', 'hex'), 'a workbook'],
    ['a.tmx', TMX, 'a Tiled map'],
    ['a.json', TMJ, 'a Tiled map'],
    ['mob_db.yml', 'Header:\n  Type: MOB_DB\n  Version: 4\nBody: []\n', 'an rAthena file'],
  ])('says that %s is no pack, and what to do with it', async (name, content, format) => {
    const path = join(folderWith({ [name]: content }), name);
    await expect(loadPack(path)).rejects.toThrow(`is ${format}, not a pack; list it under include:`);
  });

  it("keeps a pack's own errors, whatever words it uses", async () => {
    const pack = `${HEAD}# a monster here, and\tmonster\tthere\nenemies:\n  rat: { name: a monster of layers, hp: x }\n`;
    expect(await refusalOf({ 'pack.yaml': pack })).toEqual([expect.stringContaining('enemies.rat.hp')]);
  });

  it('writes JSON to an output that is named so', async () => {
    const folder = folderWith({ a: 'id,hp\nrat,1\n' });
    await mobwright(['import', 'a', '-o', 'out.json'], folder);
    expect(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8'))).toEqual({ enemies: { rat: { hp: 1 } } });
  });
});

describe('a file whose words resemble an rAthena spawn', () => {
  it.each([
    'name\tid\thp\nCave monster\trat\t1,5\n',
    'id\tdata.kind\thp\nrat\tmonster\t1,5\n',
    'name,id,level,hp\nCave monster king,rat,2,1.5\n',
    '# monster stats for level 1, 2 and 3\nenemies: { rat: { hp: 1.5 } }\n',
    'enemies:\n  rat:\n    hp: 1.5\n    name: >\n      Old monster of floors 1, 2\n',
  ])('is read as what it is: %j', async (text) => {
    expect((await sourceOf(withSheet(text))).enemies.rat.hp).toBe(1.5);
  });
});

describe('advice about an included file', () => {
  it('names the option of its entry, and leaves quoted text alone', async () => {
    const map = TMX.replace('</map>', '<objectgroup><object id="1" type="my --class"/></objectgroup></map>');
    const { stderr } = await mobwright(['check', '.'], folderWith(withSheet(map, 'enemies: { rat: { hp: 1 } }\n')));
    expect(stderr).toContain('choose with the option class or the option layer');
    expect(stderr).toContain('"my --class"');
  });

  it('does so in an error too', async () => {
    const files = {
      'pack.yaml': 'include: [db.yml, spawns.txt]\n',
      'db.yml': 'Header:\n  Type: MOB_DB\nBody:\n  - { Id: 1, AegisName: RAT }\n',
      'spawns.txt': 'a,0,0\tmonster\tRat\t1,2\nb,0,0\tmonster\tRat\t1,2\n',
    };
    expect(await refusalOf(files)).toEqual(['spawns.txt: has spawns for 2 maps; choose one with the option map: a, b']);
  });
});
