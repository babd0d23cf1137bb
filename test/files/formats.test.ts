import { join } from 'node:path';
import { loadPack } from 'mobwright/node';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { imported, refusal } from '../importers/support.js';
import { folderWith, HEAD, refusalOf, sourceOf, withSheet } from './folder.js';

describe('JSON with comments and trailing commas', () => {
  const TYPES = `// Rats, "mostly": v2
    { /* one
      type */ "enemies": {
        "rat": { "hp": 3, "name": "http://a/*b*/", }, // the rat's row
      },
    }`;

  it('reads as a pack, and as an included file', async () => {
    const whole = TYPES.replace('"enemies"', '"format": 1, "name": "test", $&');
    expect(parsePack(whole).source.enemies.rat).toMatchObject({ hp: 3, name: 'http://a/*b*/' });
    expect(await sourceOf(withSheet(TYPES))).toEqual(parsePack(whole).source);
  });

  it('has its mistakes placed as it is written', async () => {
    expect(await refusalOf(withSheet(TYPES.replace('3', '/* ! */ -3')))).toEqual([
      expect.stringMatching(/^sheet:4:32: enemies.rat.hp/),
    ]);
  });
});

it.each([
  ['mob_db.conf', '//= Mobs\nmob_db: (\n/* all */\n{\n\tId: 1\n\tAttack: [1, 2]\n},\n)\n', 'a Hercules database'],
  ['mob_db.txt', `// ID,Sprite\n1,RAT,Rat,Rat${',0'.repeat(53)}\n`, "rAthena's old mob_db.txt"],
  ['Rat.asset', '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  hp: 1\n', 'a Unity asset'],
  ['rat.tres', '[gd_resource type="Resource"]\n[resource]\nhp = 1\n', 'a Godot scene or resource'],
  ['mobs.xml', '<?xml version="1.0"?>\n<mobs><mob hp="1"/></mobs>', 'XML'],
  ['mobs.lua', 'return {\n  rat = { hp = 1 },\n}', 'Lua'],
  ['map.png', Buffer.from('89504e470d0a1a0a', 'hex'), 'a picture'],
])('%s gets one line, however it is given', async (name, content, format) => {
  const files = { [name]: content, 'pack.yaml': `${HEAD}include: [${name}]` };
  const path = join(folderWith(files), name);
  const line = new RegExp(`^[^\\n]*${name}: is ${format}[^\\n]*that Mobwright does not read[^\\n]*$`);
  await expect(loadPack(path)).rejects.toThrow(line);
  expect((await refusal(path)).message).toMatch(line);
  expect(await refusalOf(files)).toEqual([expect.stringMatching(line)]);
});

it('a wide table of numbers is a sheet, and so is one in UTF-16 whose bytes resemble a map cache', async () => {
  const wide = `id,a,b,c${Array.from({ length: 50 }, (_, at) => `,n${at}`).join('')}\n1,RAT,Rat,Rat${',0'.repeat(50)}`;
  const folder = folderWith({ wide, utf16: Buffer.from('\uFEFFid\tname\thp\tmax\nbat\tBat\t1\t2', 'utf16le') });
  const { enemies } = await imported([join(folder, 'wide'), join(folder, 'utf16')], { encoding: 'utf-16' });
  expect(Object.keys(enemies)).toEqual(['1', 'bat']);
});

it('a file of no known format gets one line too', async () => {
  const path = join(folderWith({ 'a.dat': 'rat {\n\thp = [1: 2\n}}\nbat: : {\n' }), 'a.dat');
  await expect(loadPack(path)).rejects.toThrow(/^[^\n]*a.dat: is no pack; Mobwright reads [^\n]*$/);
});

it.each([
  ['windows-1252', 'latin1'],
  ['utf-16le', 'utf16le'],
])('an encoding of %s leaves the UTF-8 files of the same import alone', async (encoding, written) => {
  const table = (id) => `id,name\n${id},Araignée\n`;
  const folder = folderWith({ a: Buffer.from(table('a'), written), b: table('b'), c: 'id,name\nc,Plain' });
  const { enemies } = await imported(
    [...'abc'].map((name) => join(folder, name)),
    { encoding },
  );
  expect(enemies).toEqual({ a: { name: 'Araignée' }, b: { name: 'Araignée' }, c: { name: 'Plain' } });
});
