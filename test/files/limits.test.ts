import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { scanYaml } from '../../dist/files/yaml-scan.js';
import { LONG } from '../support/long.js';
import { folderWith, HEAD, sourceOf, withSheet } from './folder.js';
import { xlsx } from './xlsx.js';

const PAST = 1_000_001;
const RAT = 'enemies: { a: { hp: 1 } }\n';

/** The lines that `mobwright check` prints for a pack that includes these files, without the excerpts. */
function checkInSmallHeap(files, include = Object.keys(files)) {
  const cwd = folderWith({ ...files, 'pack.yaml': `${HEAD}include: [${include}]` });
  const command = ['--max-old-space-size=512', resolve('dist/cli/main.js'), 'check', '.'];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
  expect(status).toBe(1);
  return stderr.split('\n').filter((line) => /^\S/.test(line));
}

describe('under a heap of 512 MB', () => {
  it.runIf(LONG)('too many spawns, types or objects are refused in every format', () => {
    const objects = `[${'{},'.repeat(PAST - 1)}{}]`;
    const files = {
      'spawns.yaml': `spawns:\n${'- x: 1\n'.repeat(PAST)}`,
      'spawns.json': `{"spawns":${objects}}`,
      'counts.yaml': `spawns:\n${'  - { count: 5 }\n'.repeat(200_000)}  - enemy: a\n`,
      'types.yaml': `enemies:\n${' a: {}\n'.repeat(500_000)}`,
      'grid.yaml': `grid:\n  rows:\n${'  - "#"\n'.repeat(500_000)}`,
      'spawns.csv': `enemy,x,y\n${'a,1,1\n'.repeat(PAST)}`,
      'counts.csv': `Title\nenemy;x;y;Count\n${'"a;";1;1;5\n'.repeat(200_000)}a;1;1;\nTotal;;;1000001`,
      'types.xlsx': xlsx({ Types: [['id'], ...Array(20_000).fill([1])] }),
      'many-types.xlsx': xlsx({ Types: [['id'], ...Array(100_000).fill([1])] }),
      'map.tmx': `<map><objectgroup>${'<object/>'.repeat(PAST)}</objectgroup></map>`,
      'map.tmj': `{"tilewidth":8,"layers":[{"objects":${objects}}]}`,
      'map.ldtk': `{"jsonVersion":"1","levels":[{"layerInstances":[{"entityInstances":${objects}}]}]}`,
      'mob_db.yml': `Header:\n  Type: MOB_DB\nBody:\n${'  - Id: 1\n'.repeat(500_000)}`,
    };
    expect(checkInSmallHeap(files)).toEqual([
      'spawns.yaml:2:1: spawns: has 1000001 entries; the limit is 1000000',
      'spawns.json:1:11: spawns: has 1000001 entries; the limit is 1000000',
      'counts.yaml:2:3: spawns: has at least 1000001 residents; the limit is 1000000',
      'types.yaml:2:2: enemies: has 500000 entries; the limit is 10000',
      'grid.yaml:3:3: grid.rows: has 500000 entries; the limit is 4096',
      'spawns.csv: has 1000001 rows of spawns; the limit is 1000000',
      'counts.csv: has at least 1000001 residents; the limit is 1000000',
      'types.xlsx: has 20000 rows of enemies; the limit is 10000',
      'many-types.xlsx: has at least 29999 rows of enemies; the limit is 10000',
      'map.tmx: has 1000001 objects; the limit is 1000000',
      'map.tmj: has 1000001 objects; the limit is 1000000',
      'map.ldtk: has 1000001 objects; the limit is 1000000',
      'mob_db.yml:4:3: Body: has 500000 entries; the limit is 10000',
      '13 errors',
    ]);
  });

  it('an rAthena script of too many spawns is refused', () => {
    const files = { 'db.yml': 'Body:\n- Id: 1\n  AegisName: A', 'a.txt': 'm\tmonster\tA\t1,1\n'.repeat(PAST) };
    expect(checkInSmallHeap(files)).toEqual(['a.txt: has 1000001 spawns; the limit is 1000000', '1 error']);
  });

  it('files that pass the limit only together are refused before any is parsed', () => {
    const half = `spawns:\n${'- x: 1\n'.repeat(500_001)}`;
    expect(checkInSmallHeap({ 'a.yaml': half, 'b.yaml': half })).toEqual([
      'pack.yaml: has at least 1000002 residents; the limit is 1000000',
      '1 error',
    ]);
  });
});

describe('a long file with as many residents as are allowed', () => {
  const residentsOf = async (files) => (await sourceOf(files)).spawns.reduce((sum, { count }) => sum + count, 0);

  it('loads as YAML, whatever its comments and texts hold', async () => {
    const decoy = '    - { enemy: a, x: 0, y: 0, count: 999 }\n'.repeat(4000);
    const spawns = '- { enemy: a, x: 0, y: 0, count: 1000000 }\n- &none { enemy: a, x: 0, y: 0, count: 0 }\n';
    const text = `${HEAD}${RAT}spawns:\n${spawns}- { <<: *none }\n- *none\n${decoy.replaceAll('-', '#')}`;
    expect(await residentsOf({ 'pack.yaml': `${text}- <<: *none\n  key: |\n${decoy}` })).toBe(1_000_000);
  });

  it('loads as a workbook, whose top is checked before the whole', async () => {
    const sheet = xlsx({ Spawns: [['enemy', 'x', 'y', 'count'], ...Array(31_250).fill(['a', 0, 0, 32])] });
    const pack = `${HEAD}${RAT}include: [spawns.xlsx]`;
    expect(await residentsOf({ 'pack.yaml': pack, 'spawns.xlsx': sheet })).toBe(1_000_000);
  });

  it('loads as a sheet, with comments, line breaks in cells, and a total', async () => {
    const rows = `a,0,0,10000,"say ""hi""\n${'a;0;0;9\n'.repeat(400)}"\n`.repeat(100);
    const sheet = `enemy,x,y,count,notes\n${rows}# a,0,0,5,\nTotal,,,1000000,`;
    expect(await residentsOf(withSheet(sheet, RAT))).toBe(1_000_000);
  });
});

it('a scan of YAML and JSON in any style finds the size of every list and mapping', () => {
  const string = fc.string({ unit: fc.constantFrom(...'ab -:,#[]{}"\'\\\n&*!|>'), maxLength: 50 });
  const key = fc.string({ unit: fc.constantFrom(...'ab -:,#["\'') });
  const value = fc.anything({ key, values: [string, fc.integer(), fc.constant(null)], maxDepth: 4 });
  const style = fc.record({
    collectionStyle: fc.constantFrom('any', 'flow'),
    indentSeq: fc.boolean(),
    indent: fc.integer({ min: 2, max: 4 }),
    directives: fc.boolean(),
    singleQuote: fc.boolean(),
  });
  const sizesOf = (part) =>
    part && typeof part === 'object' ? [...Object.values(part).flatMap(sizesOf), Object.keys(part).length] : [];
  const property = fc.property(fc.dictionary(key, value), style, (data, options) => {
    for (const text of [stringify(data, options), JSON.stringify(data), JSON.stringify(data, null, '\t')]) {
      const sizes = [];
      scanYaml(text, { opened() {}, closed: (open) => sizes.push(open.at(-1).entries) });
      expect(sizes, text).toEqual(sizesOf(data));
    }
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
