import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { definePack } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { HEAD, refusalOf, sourceOf, withSheet } from './folder.js';
import { sheetXml, xlsx } from './xlsx.js';

const CLEAN = 'id,name,hp,attackRange,shot.speed,shot.damage\nrat,Rat,10.5,2,,\nimp,Café imp,1200,0.25,30,1\n';
const packOf = (source) => definePack({ format: 1, name: 'test', ...source }).source;
const MEANT = packOf({
  enemies: {
    rat: { name: 'Rat', hp: 10.5, attackRange: 2 },
    imp: { name: 'Café imp', hp: 1200, attackRange: 0.25, shot: { speed: 30, damage: 1 } },
  },
});
const semicolons = CLEAN.replaceAll(',', ';');
const eachLine = (edit) => CLEAN.trimEnd().split('\n').map(edit).join('\n');

describe('a text sheet', () => {
  it.each([
    ['clean', CLEAN],
    ['with tabs', CLEAN.replaceAll(',', '\t')],
    ['with semicolons and decimal commas', semicolons.replace(/(\d)\.(\d)/g, '$1,$2')],
    ['with quoted decimal commas', CLEAN.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
    ["with Excel's separator line", `sep=;\n${semicolons}`],
    ['with a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with lone carriage returns', CLEAN.replaceAll('\n', '\r')],
    ['with headers in another style', CLEAN.replace(/.*/, 'ID, Name ,HP,Attack Range,SHOT_SPEED,Shot . Damage')],
    ['under a title full of commas', `Rats, imps, "and" more, v2\nID\n\n${semicolons}`],
    ['with empty rows', CLEAN.replaceAll('\n', '\n\n,,,,,\n')],
    ['with a separator after each row', eachLine((line, index) => (index ? `${line},` : line))],
    ['with a column that has no heading', eachLine((line, index) => `${index ? '"a, b\nc"' : ''},${line}`)],
    ['with its header repeated, a comment and a total', `${CLEAN}${CLEAN.split('\n')[0]}\n# old\nTotal,,1210.5,,,\n`],
    ['in a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['with no-break spaces and a loose accent', CLEAN.replace('é ', 'e\u0301\u00A0').replace('1200', '1\u00A0200')],
  ])('gives the same pack %s', async (_, sheet) => {
    expect(await sourceOf(withSheet(sheet))).toEqual(MEANT);
  });

  it.each([
    ['hp', '1,200,000', 1_200_000],
    ['hp', '1.200,5', 1200.5],
    ['hp', "1'200.5", 1200.5],
    ['hp', '0,125', 0.125],
    ['hp', '1,5E+3', 1500],
    ['heading', '−1,5', -1.5],
    ['knockbackResist', '12,5 %', 0.125],
    ['respawn', '1,5 min', 90],
    ['spawnRing', '1,5 … 3', [1.5, 3]],
    ['spawnRing', '[1, 3]', [1, 3]],
    ['lifetime', '1..3s', [1, 3]],
    ['statusImmune', 'WAHR', true],
    ['leash', 'Give Up', 'give-up'],
    ['tier', '007', '007'],
    ['phases', '[{ below: 50%, speed: 2 }]', [{ below: 0.5, speed: 2 }]],
  ])('reads %s from %s', async (column, cell, value) => {
    const { enemies } = await sourceOf(withSheet(`id;${column}\nrat;${cell}`, 'enemyDefaults: { hp: 1 }'));
    expect(enemies.rat[column]).toEqual(value);
  });

  it('keeps the fields of data, whatever they are called', async () => {
    const sheet = 'id,hp,DATA.COLOR,data.meshScale,data.code,data.__proto__\n__proto__,1,#f00,1.5,007,TRUE';
    const { enemies } = await sourceOf(withSheet(sheet));
    expect(JSON.stringify(Object.values(enemies)[0].data)).toBe(
      '{"color":"#f00","meshScale":1.5,"code":"007","__proto__":true}',
    );
  });

  it.each([
    ['id,hp\nrat,"1,200"', 'sheet:2:5: cell B2 (row 2, column hp): "1,200" is ambiguous; write 1200 if'],
    ['id;hp\nrat;1.200', '"1.200" is ambiguous'],
    ['id\thp\tspeed\nrat\t1.125\t0,5', '"1.125" is ambiguous'],
    ['id,hp,speed\nrat,1,5,', 'this row has 4 cells, but the header has 3'],
    ['id,hp\nrat,1\n\nrat,2', 'cell A4 (row 4, column id): the id "rat" is repeated: row 2 has it too'],
    ['id,hp,HP\nrat,1,2', 'column B is hp too'],
    ['id,name,hp\nrat,"two\nlines",x', 'sheet:3:8: cell C2 (row 2, column hp): expected a number, got "x"'],
    ['id,name,hp\nrat,"Rat,1\nimp,Imp,2', 'sheet:2:1: a quoted cell in this row does not end'],
    ['id,name,hp\nrat,"Rat,1\nimp,Imp",2', 'a quote opens here and takes in the next row'],
    ['id,hp\n,1', 'cell A2 (row 2, column id): is blank'],
    ['id,hp,name\nrat,1,#REF!', 'holds #REF!'],
    ['id,hp,knockbackResist\nrat,1,70', 'did you mean 70%?'],
    ['id,hp,spawnRing\nrat,1,1-3', 'write it with two dots'],
    ['id,hp,lifetime\nrat,1,1..3m', 'give both ends a unit'],
    ['name,hp\nrat,1', 'a spreadsheet needs the columns id'],
    ['', 'is empty'],
  ])('refuses %j', async (sheet, message) => {
    expect(await refusalOf(withSheet(sheet))).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    ['Windows-1252', Buffer.from(CLEAN, 'latin1'), /^sheet: is not UTF-8 text; save it as UTF-8 .*--encoding/],
    ['the old Excel format', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /^sheet: is an old .xls workbook/],
  ])('in %s is refused with the cure', async (_, sheet, message) => {
    expect(await refusalOf(withSheet(sheet))).toEqual([expect.stringMatching(message)]);
  });

  it('is read in the encoding that its entry names', async () => {
    const sheet = Buffer.from('id,hp,name\nrat,1,C\x9Cur \x80', 'latin1');
    const { enemies } = await sourceOf({ 'pack.yaml': `${HEAD}include: [{ file: sheet, encoding: cp1252 }]`, sheet });
    expect(enemies.rat.name).toBe('Cœur €');
  });
});

describe('a workbook', () => {
  const HEADER = ['id', 'hp'];

  it('written by openpyxl gives types, spawns and drops', async () => {
    const { enemies, spawns } = await sourceOf(withSheet(readFileSync('test/fixtures/include/openpyxl.xlsx')));
    expect(enemies.wolf).toMatchObject({ name: 'Grey wolf, café', hp: 1200, statusImmune: true, spawnRing: [80, 120] });
    expect(enemies.wolf.drops).toEqual([{ item: '2001', chance: 0.05, quantity: 2 }]);
    expect(spawns.map(({ x }) => x)).toEqual([-120.5, 2400.25, 0]);
  });

  it('reads formulas and merged cells as they are shown, and joins its sheets', async () => {
    const loot = [
      ['enemy', 'item', 'chance'],
      ['rat', 'tail', 0.5],
      [null, 'fur', 1],
    ];
    const book = xlsx({
      About: [['Read me']],
      Loot: sheetXml(loot, ['A2:A3']),
      Stats: [
        [...HEADER, 'xp'],
        ['rat', { xml: `><f>0.1+0.2</f><v>${0.1 + 0.2}</v>` }, { xml: ' t="str"><f>""</f><v></v>' }],
      ],
      Speeds: [
        ['id', 'speed'],
        ['rat', 3],
      ],
    });
    const { enemies } = await sourceOf(withSheet(book));
    expect(enemies.rat).toMatchObject({ hp: 0.3, xp: 0, speed: 3, drops: [{ item: 'tail' }, { item: 'fur' }] });
  });

  it('names the sheet and cell of every date, failed formula and disagreement', async () => {
    const rows = [
      HEADER,
      ['a', { xml: ' t="e"><f>1/0</f><v>#DIV/0!</v>' }],
      ['b', { xml: '><f>1+1</f><v/>' }],
      [],
      ['c', { xml: ' s="1"><v>45000</v>' }],
      ['d', 1],
    ];
    expect(await refusalOf(withSheet(xlsx({ Mobs: rows, More: [HEADER, ['d', 2]] })))).toEqual([
      expect.stringContaining('sheet "Mobs", cell B2 (row 2, column hp): holds #DIV/0!'),
      expect.stringContaining('cell B3 (row 3, column hp): holds a formula with no result'),
      expect.stringContaining('cell B5 (row 5, column hp): holds a date'),
      expect.stringMatching(/"More", cell B2 .* another value in sheet "Mobs", cell B6/),
    ]);
  });
});

describe('a random pack written as sheets', () => {
  const cents = (min, max) => fc.integer({ min, max }).map((value) => value / 100);
  const word = fc.stringMatching(/^[a-zé漢][a-z ,;"'=<&|]{0,8}[a-z]$/);
  const ends = fc.tuple(fc.nat(9), fc.nat(9)).map((pair) => pair.sort());
  const some = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
  const type = some(
    {
      hp: cents(1, 1e8),
      name: word,
      respawn: cents(0, 1e4),
      heals: fc.boolean(),
      spawnRing: ends,
      aggro: fc.constantFrom('never', 'passive'),
    },
    ['hp'],
  );
  const source = fc.array(type, { minLength: 1, maxLength: 5 }).chain((types) => {
    const enemy = fc.nat(types.length - 1).map((index) => `00${index}`);
    return fc.record({
      types: fc.constant(types.map((fields, index) => ({ id: `00${index}`, ...fields }))),
      spawns: fc.array(some({ enemy, x: cents(-1e7, 1e7), y: cents(-1e7, 1e7), area: ends }, ['enemy', 'x', 'y']), {
        minLength: 1,
      }),
      drops: fc.array(some({ enemy, item: word, chance: cents(0, 100), quantity: ends }, ['enemy', 'item', 'chance']), {
        minLength: 1,
      }),
    });
  });
  const style = fc.record({
    separator: fc.constantFrom(',', ';', '\t', 'xlsx'),
    mark: fc.constantFrom('.', ','),
    end: fc.constantFrom('\n', '\r\n'),
    title: fc.constantFrom([], [['My game; v1, draft'], []]),
    shout: fc.boolean(),
  });

  function write(entries, { separator, mark, end, title, shout }) {
    const keys = [...new Set(entries.flatMap(Object.keys))].reverse();
    const cells = entries.map((entry) => keys.map((key) => entry[key]?.join?.('..') ?? entry[key] ?? ''));
    const rows = [...title, keys.map((key) => (shout ? key.toUpperCase() : key)), ...cells];
    if (separator === 'xlsx') return xlsx({ Sheet1: rows });
    const quote = (text) => (text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
    const show = (cell) => quote(typeof cell === 'number' ? `${cell}`.replace('.', mark) : `${cell}`);
    return rows.map((row) => row.map(show).join(separator)).join(end);
  }

  it('is read back the same', async () => {
    const property = fc.asyncProperty(source, style, async ({ types, spawns, drops }, how) => {
      const files = { a: write(types, how), b: write(spawns, how), c: write(drops, how) };
      const dropsOf = (id) => drops.filter(({ enemy }) => enemy === id).map(({ enemy: _, ...row }) => row);
      const enemies = Object.fromEntries(types.map(({ id, ...fields }) => [id, { ...fields, drops: dropsOf(id) }]));
      const read = await sourceOf({ ...files, 'pack.yaml': `${HEAD}include: [c, b, a]` });
      expect(read).toEqual(packOf({ enemies, spawns }));
    });
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });
});
