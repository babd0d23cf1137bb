import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';

const schema = createRequire(import.meta.url)('mobwright/pack.schema.json');
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const PACK = { format: 1, name: 'a', enemies: {} };

function* fields(node, path = '') {
  if (typeof node !== 'object' || node === null) return;
  for (const [name, field] of Object.entries(node.properties ?? {})) yield [`${path}.${name}`, field];
  for (const [key, inner] of Object.entries(node)) yield* fields(inner, `${path}/${key}`);
}

describe('the JSON Schema', () => {
  const files = [
    ...readdirSync('packs', { recursive: true }).flatMap((file) => (file.endsWith('.yaml') ? `packs/${file}` : [])),
    ...['packs/format-1.yaml', 'packs/format-1.source.json', 'include/pack.yaml'].map(
      (file) => `test/fixtures/${file}`,
    ),
  ];

  it.each(files)('accepts %s', (file) => {
    validate(parse(readFileSync(file, 'utf8'), { merge: true }));
    expect(validate.errors).toBeNull();
  });

  it('accepts a pack whose types are all included', () => {
    expect(validate({ include: [{ file: 'a.tmx', layer: ['a', 'b'], walls: 'c=1' }], spawns: null })).toBe(true);
  });

  it.each([
    { enemies: undefined },
    { enemies: { rat: { sped: 1 } } },
    { enemies: { rat: { knockbackResist: 70 } } },
    { enemyDefaults: { respawn: 'soon' } },
    { spawns: [{ enemy: 'rat', x: 0 }] },
    { include: [{ file: 'a.tmx', wall: 'c' }] },
  ])('refuses %j', (fault) => {
    expect([validate(PACK), validate({ ...PACK, ...fault })]).toEqual([true, false]);
  });

  it('describes every field', () => {
    const all = [...fields(schema)];
    expect(all.length).toBeGreaterThan(200);
    expect(all.filter(([, field]) => !field.description).map(([path]) => path)).toEqual([]);
  });
});
