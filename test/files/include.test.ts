import { readFileSync } from 'node:fs';
import { definePack } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { HEAD, refusalOf, sourceOf } from './folder.js';

const RAT = 'enemies: { rat: { hp: 1 } }\n';

describe('include', () => {
  it('merges types field by field, appends spawns and drops, and lets the pack win', async () => {
    const { source } = await loadPack('test/fixtures/include');
    expect(source).toMatchObject({
      name: 'cellar',
      tickRate: 20,
      spawns: [{ x: -120.5, count: 3 }, { enemy: 'wolf' }],
    });
    expect(source.enemies.rat).toMatchObject({
      hp: 10,
      xp: 3,
      speed: 25,
      shot: { every: 2, speed: 30, damage: 4 },
      drops: [{ item: 'tail', chance: 0.7, quantity: [1, 3] }, { item: 'crumb' }],
    });
    expect(definePack(source).source).toEqual(source);
  });

  it('replaces other sections whole, but not with one that is commented out', async () => {
    const source = await sourceOf({
      'pack.yaml': `${HEAD}include: [a.yaml, b.json]\nenemies:\nspawns:\nitems: { gem: { icon: g } }`,
      'a.yaml': `${RAT}pool: { capacity: 5, overflow: refuse }\nitems: { gem: { name: Gem } }`,
      'b.json': '{ "pool": { "capacity": 7 } }',
    });
    expect(source.pool).toEqual({ capacity: 7, overflow: 'evict-oldest' });
    expect(source).toMatchObject({ enemies: { rat: { hp: 1 } }, items: { gem: { name: 'Gem', icon: 'g' } } });
  });

  it('lets a later aspd or attackInterval replace the other', async () => {
    const files = {
      'pack.yaml': `${HEAD}include: a\nenemies: { rat: { aspd: 190 } }`,
      a: 'id,hp,attackInterval\nrat,1,3',
    };
    expect((await sourceOf(files)).enemies.rat.attackInterval).toBe(0.5);
  });

  it('blames each problem on the file and place that caused it', async () => {
    const lines = await refusalOf({
      'pack.yaml': `${HEAD}include: [more/a.yaml, types.csv, loot.csv]\nspawns: [{ enemy: rat, x: 0, y: far }]`,
      'more/a.yaml': 'include: [spawns.csv]\nenemies:\n  rat: { hp: 1, speed: -1 }',
      'more/spawns.csv': 'x,y,enemy\n0,0,rat\n0,0,rta',
      'types.csv': 'id,xp\nrat,1\nbat,2',
      'loot.csv': 'enemy,item,chance\nbat,wing,1\nratt,tail,1',
    });
    expect(lines.sort()).toEqual([
      'loot.csv:3:1: cell A3 (row 3, column enemy): enemies.ratt: unknown enemy type "ratt"; did you mean "rat"?',
      'more/a.yaml:3:24: enemies.rat.speed: must be at least 0, got -1',
      'more/spawns.csv:3:5: cell C3 (row 3, column enemy): spawns[1].enemy: unknown enemy type "rta"; did you mean "rat"?',
      'pack.yaml:4:33: spawns[2].y: expected a number, got "far"',
      'types.csv:3:1: cell A3 (row 3, column id): enemies.bat.hp: is required',
    ]);
  });

  it('reports every bad entry at once, and nothing that merely follows from them', async () => {
    const entries = ['gone.csv', '{ file: a.csv, type-property: kind }', '{ file: a.csv, walls: Solid }', 'b.csv'];
    const lines = await refusalOf({
      'pack.yaml': `${HEAD}include:\n${entries.map((entry) => `  - ${entry}\n`).join('')}tickRate: 0\nspawns: [{ enemy: rat, x: 0, y: 0 }]`,
      'a.csv': 'id,hp\nbat,1',
      'b.csv': 'id,hp\nrat,lots',
    });
    expect(lines).toEqual([
      'pack.yaml:4:5: include[0]: gone.csv: no such file',
      'pack.yaml:5:20: include[1].type-property: unknown key "type-property"; did you mean "typeProperty"?',
      'pack.yaml:6:20: include[2].walls: does not apply to a spreadsheet',
      'pack.yaml:8:11: tickRate: must be more than 0, got 0',
      'b.csv:2:5: cell B2 (row 2, column hp): expected a number, got "lots"',
    ]);
  });

  it('names the files of a cycle', async () => {
    const lines = await refusalOf({ 'pack.yaml': `${HEAD}include: [a/b.yaml]`, 'a/b.yaml': 'include: [../pack.yaml]' });
    expect(lines).toEqual([expect.stringMatching(/^a\/b.yaml:1:11: .*cyclic.*pack.yaml → a\/b.yaml → pack.yaml/)]);
  });

  it('merges a file once, however many ways lead to it', async () => {
    const files = {
      'pack.yaml': `${HEAD}include: [a0.yaml, b0.yaml]`,
      'end.yaml': `${RAT}spawns: [{ enemy: rat, x: 0, y: 0 }]`,
    };
    for (let level = 0; level < 40; level++) {
      const next = level < 39 ? `a${level + 1}.yaml, b${level + 1}.yaml` : 'end.yaml';
      for (const side of 'ab') files[`${side}${level}.yaml`] = `include: [${next}]`;
    }
    expect((await sourceOf(files)).spawns).toHaveLength(1);
  });

  it('refuses too long a chain, and too long a list', async () => {
    const chain = Object.fromEntries(Array.from({ length: 70 }, (_, i) => [`${i}.yaml`, `include: [${i + 1}.yaml]`]));
    expect(await refusalOf({ ...chain, 'pack.yaml': `${HEAD}include: [0.yaml]` })).toEqual([
      expect.stringContaining('nested too deeply; the limit is 64'),
    ]);
    expect(await refusalOf({ a: RAT, 'pack.yaml': `${HEAD}include: [${'a, '.repeat(1500)}]` })).toEqual([
      expect.stringContaining('include[1000]: is one too many'),
    ]);
  });

  it('is refused, alone and by name, where there are no files', () => {
    const text = readFileSync('test/fixtures/include/pack.yaml', 'utf8');
    expect(() => parsePack(text)).toThrow(/^3:1: include: .*loadPack/);
    expect(() => definePack({ include: ['a.csv'] })).toThrow(/^include: .*loadPack/);
  });
});
