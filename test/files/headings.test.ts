import { describe, expect, it } from 'vitest';
import { mobwright } from '../cli/run.js';
import { imported, refusal, workshop } from '../importers/support.js';
import { folderWith, HEAD, refusalOf, sourceOf, withSheet } from './folder.js';
import { xlsx } from './xlsx.js';

const sheet = (text, options) => imported(workshop()('sheet', text), options);

describe("a table's own headings", () => {
  const TABLE = 'ID;Mob Name;hp_max;Speed;Walk\n7;rat;12;fast;3\n';
  const RAT = { hp: 12, speed: 3, data: { ID: 7, Speed: 'fast' } };

  it('stand for fields, and the columns that they displace are kept', async () => {
    const pack = `${HEAD}include: [{ file: a, columns: { mob name: id, hp_max: hp, Walk: speed } }]`;
    expect((await sourceOf({ 'pack.yaml': pack, a: TABLE })).enemies.rat).toMatchObject(RAT);
    const flags = ['Mob Name=id', 'hp_max=hp', 'Walk = speed', 'Mana=xp'].flatMap((pair) => ['--column', pair]);
    const { stdout, stderr } = await mobwright(['import', 'a', '--json', ...flags], folderWith({ a: TABLE }));
    expect(JSON.parse(stdout)).toEqual({ enemies: { rat: RAT } });
    expect(stderr).toContain('has no column "Mana"');
  });

  it('make spawns of a workbook', async () => {
    const book = xlsx({ A: ['Monster PosX PosY'.split(' '), ['rat', 1, 2]] });
    const { spawns } = await sheet(book, { columns: { Monster: 'enemy', PosX: 'x', PosY: 'y' } });
    expect(spawns).toEqual([{ enemy: 'rat', x: 1, y: 2 }]);
  });

  it('must stand for a field that there is', async () => {
    const { message } = await refusal(workshop()('a', TABLE), { columns: { Walk: 'sped' } });
    expect(message).toContain('column Walk: unknown field "sped"; did you mean "speed"?');
  });

  it('go to data as they are written, and nothing in them is an error', async () => {
    const { enemies, notes } = await sheet('id,hp,Drop Rate,Price,Price,data\nrat,1,0.5,"1,200",2,{ a: 1 }\n,,,9,,');
    expect(enemies).toEqual({ rat: { hp: 1, data: { 'Drop Rate': 0.5, Price: '1,200', a: 1 } } });
    expect(notes).toContain('kept in data the columns that are no fields: "Drop Rate", "Price"');
    expect(notes).toContain('left out column E, "Price", since another column is data.Price');
  });

  it('do not hide the data that a type inherits, nor clash between sheets', async () => {
    const noted = (field, note) => [
      ['id', field, 'Notes'],
      ['rat', 1, note],
    ];
    const files = withSheet(
      xlsx({ A: noted('hp', 'old'), B: noted('xp', 'new') }),
      'enemyDefaults: { data: { a: 1 } }',
    );
    expect((await sourceOf(files)).enemies.rat.data).toEqual({ a: 1, Notes: 'new' });
  });

  it.each([
    ['Sped', 'did you mean "speed"?'],
    ['Defence', 'did you mean "defense"?'],
    ['attack_rnage', 'did you mean "attackRange"?'],
    ['Attack', 'if it is damage'],
    ['AttDistance', 'if it is attackRange'],
    ...['AttSpeed', 'AttackRate', 'MP', 'Height', 'Damage2', 'Date'].map((heading) => [heading, undefined]),
  ])('%s gets the hint %s', async (heading, hint) => {
    const { notes } = await sheet(`id,${heading}\nrat,1`);
    expect(/did you mean.*|if it is \w+/.exec(notes)?.[0]).toBe(hint);
  });
});

describe('rows under the header', () => {
  it.each([
    'string,string,int,float',
    '编号,名字,生命,速度\nstring,string,int,float',
    'string,Locale,int32,float\nMonster ID,Shown name,Hit points,Pace',
    'Who,Shown name,Hit points,Pace\nstring,string,int,float\ncs,c,s,s',
    'ID,Name,Hit points,Speed',
    '##type,string,int,float\n##,名字,生命 (1 up),速度',
  ])('are left out with a note if they hold labels or types: %j', async (rows) => {
    const { enemies, notes } = await sheet(`id,name,hp,speed\n${rows}\nrat,Rat,1,2`);
    expect(enemies).toEqual({ rat: { name: 'Rat', hp: 1, speed: 2 } });
    expect(notes.match(/left out row \d, which holds the columns' (labels|types)/g)).toHaveLength(
      rows.split('\n').length,
    );
  });

  it.each([
    'imp,Imp,lots,2',
    'imp,Imp,lots,',
    'imp,Imp,ten,fast',
    'string,string,int,float\nimp,Imp,lots,',
    'imp,Imp,1,2\nstring,string,int,float',
  ])('are errors if they could be data: %j', async (rows) => {
    const [first] = await refusalOf(withSheet(`id,name,hp,speed\n${rows}\nrat,Rat,1,2`));
    expect(first).toContain('column hp): expected a number');
  });
});

it("a column of one's own reads thousands as a spreadsheet parts them, but not two numbers as one", async () => {
  const sheet = 'id;hp;Gold\nrat;1;1\u00A0250,75\nbat;1;10 200\n';
  const { enemies } = await sourceOf({ 'pack.yaml': `${HEAD}include: [types.csv]`, 'types.csv': sheet });
  expect([enemies.rat.data.Gold, enemies.bat.data.Gold]).toEqual([1250.75, '10 200']);
});

it('a first row of placeholders is an error, and no row of labels', async () => {
  const [first] = await refusalOf(withSheet('id,hp,speed,damage\nimp,TBD,TBD,TBD\nrat,1,2,3'));
  expect(first).toContain('TBD');
});
