import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PackError } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { meadow } from 'mobwright/packs';
import { parsePack } from 'mobwright/yaml';
import { afterAll, describe, expect, it } from 'vitest';
import { errorOf } from './small-pack.js';

const HEAD = 'format: 1\nname: test\nenemies:\n';
const MEADOW = readFileSync('packs/meadow.yaml', 'utf8');
const problemsIn = (text) => errorOf(() => parsePack(text)).problems;
const placesIn = (text) => problemsIn(text).map(({ line, column, path }) => `${line}:${column} ${path}`);

describe('parsePack', () => {
  it.each([
    ['CRLF and a byte order mark', `\uFEFF${MEADOW.replaceAll('\n', '\r\n')}`],
    ['lone carriage returns', MEADOW.replaceAll('\n', '\r')],
    ['document markers', `---\n${MEADOW}---\n`],
    ['JSON on one line', JSON.stringify(meadow.source)],
    ['JSON with tabs', JSON.stringify(meadow.source, null, '\t')],
  ])('reads a pack saved with %s', (_, text) => {
    expect(parsePack(text).source).toEqual(meadow.source);
  });

  it('points at a bad value, an unknown key and the holder of a missing one, in file order', () => {
    const text = `${HEAD}  bat:\n    sped: 3\n    radius: -1\nspawns:\n  - { enemy: rat, x: 0 }\n`;
    expect(placesIn(text)).toEqual([
      '4:3 enemies.bat.hp',
      '5:5 enemies.bat.sped',
      '6:13 enemies.bat.radius',
      '8:5 spawns[0].y',
      '8:14 spawns[0].enemy',
    ]);
  });

  it('names the file, line and column in its message, for JSON too', () => {
    const text = '{"format": 1, "name": "a",\n "enemies": {"bat": {"hp": 0}}}';
    expect(() => parsePack(text, { file: 'a.json' })).toThrow(
      'a.json:2:28: enemies.bat.hp: must be more than 0, got 0',
    );
  });

  it('reports duplicate keys, however quoted, along with other problems', () => {
    const text = `${HEAD}  7: { hp: 0 }\n  "7": { hp: 1 }\n`;
    expect(placesIn(text)).toEqual(['4:12 enemies.7.hp', '5:3 enemies.7']);
    expect(problemsIn(text)[1].message).toBe('duplicate key "7", first given on line 4');
    expect(placesIn(`${HEAD}  bat: { hp: 1, hp: 2 }`)).toEqual(['4:17 enemies.bat.hp']);
  });

  it.each([
    ['', 1, /is empty/],
    [HEAD.replace(' ', '\u00A0'), 1, /no-break space/],
    [`\`\`\`yaml\n${HEAD}`, 1, /Markdown fence/],
    [`${HEAD}\tbat: { hp: 1 }`, 4, /tab/i],
    [`${HEAD}  bat: { hp: 1`, 4, /}/],
    [`${HEAD}  bat: { hp: !dice 2d6 }`, 4, /!dice/],
    [`${HEAD}  bat: *base`, 4, /no anchor &base/],
    [`${HEAD}  bat: &bat { hp: 1, data: *bat }`, 4, /cyclic/],
    [`${HEAD}  bat: { hp: 1, <<: 5 }`, 4, /merges mappings/],
    [`${HEAD}  bat: { hp: 1 }\n---\nname: other`, 6, /second document/],
    [`${HEAD}  bat: { hp: 1 }\ngrid:\n  cell: 1\n  rows:\n    - #..`, 8, /in quotes/],
  ])('explains %j', (text, line, message) => {
    expect(problemsIn(text)[0]).toMatchObject({ line, message: expect.stringMatching(message) });
  });

  it('merges anchors, any number of times, with own keys and earlier merges winning', () => {
    const copies = Array.from({ length: 500 }, (_, index) => `  c${index}: { xp: 9, <<: [*a, *b] }\n`).join('');
    const { types } = parsePack(`${HEAD}  a: &a { hp: 1, xp: 1 }\n  b: &b { hp: 2, speed: 2 }\n${copies}`);
    expect(types.at(-1)).toMatchObject({ id: 'c499', hp: 1, xp: 9, speed: 2 });
  });

  it('places a merged mistake where it was written', () => {
    expect(placesIn(`${HEAD}  a: &a { hp: 0 }\n  b: { <<: *a }`)).toEqual(['4:15 enemies.a.hp', '4:15 enemies.b.hp']);
  });

  it('refuses aliases that unpack to billions of values', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `      l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]\n`);
    const text = `${HEAD}  bat:\n    hp: 1\n    data:\n      l0: &l0 x\n${levels.join('')}`;
    expect(() => parsePack(text)).toThrow(/aliases expand/);
  });

  it('takes 64 levels of nesting, and no more', () => {
    const nest = (lists) => `${HEAD}  bat: { hp: 1, data: { a: ${'['.repeat(lists)}1${']'.repeat(lists)} } }`;
    expect(parsePack(nest(60)).types).toHaveLength(1);
    for (const lists of [61, 1_000_000]) expect(() => parsePack(nest(lists))).toThrow(/the limit is 64/);
  });

  it('keeps __proto__ as a plain key', () => {
    const [type] = parsePack(`${HEAD}  __proto__: { hp: 1, data: { __proto__: { odd: 1 } } }`).types;
    expect([type.id, Object.keys(type.data), type.data.odd]).toEqual(['__proto__', ['__proto__'], undefined]);
  });
});

describe('loadPack', () => {
  const folder = mkdtempSync(join(tmpdir(), 'packs #é '));
  afterAll(() => rmSync(folder, { recursive: true }));
  const save = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const moduleWith = (body) => `import * as mobwright from '${pathToFileURL(resolve('dist/index.js'))}';\n${body}`;

  async function expectRefusal(path, message, file = path) {
    const error = await loadPack(path).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PackError);
    expect(error.problems).toEqual([expect.objectContaining({ file, message: expect.stringContaining(message) })]);
  }

  it('takes a file, its URL or its folder', async () => {
    const file = save('pack.yaml', MEADOW);
    for (const path of [file, pathToFileURL(file), pathToFileURL(file).href, folder]) {
      expect((await loadPack(path)).source).toEqual(meadow.source);
    }
  });

  it('takes a module, with its custom behaviours', async () => {
    const body = `const behaviors = [mobwright.defineBehavior({ name: 'drift', steer() {} })];
      const enemies = { bat: { hp: 1, behavior: 'drift' } };
      export default mobwright.definePack({ format: 1, name: 'a', enemies }, { behaviors });`;
    const { types } = await loadPack(save('custom.mjs', moduleWith(body)));
    expect(types[0].steering.name).toBe('drift');
  });

  it('names the module that is at fault', async () => {
    await expectRefusal(save('plain.mjs', 'export default { format: 1 }'), 'export default definePack');
    await expectRefusal(save('broken.mjs', 'throw new Error("boom")'), 'boom');
    const bad = moduleWith('export default mobwright.definePack({ format: 1, enemies: {} })');
    await expectRefusal(save('bad.mjs', bad), 'is required');
  });

  it('names the file that is missing, huge, not UTF-8 or wrong', async () => {
    await expectRefusal(join(folder, 'absent.yaml'), 'no such file');
    mkdirSync(join(folder, 'bare'));
    await expectRefusal(join(folder, 'bare'), 'no such file', join(folder, 'bare', 'pack.yaml'));
    const huge = save('huge.yaml', '');
    truncateSync(huge, 64 * 1024 * 1024 + 1);
    await expectRefusal(huge, '64 MiB');
    await expectRefusal(save('latin.yaml', Buffer.from('name: café\n', 'latin1')), 'save it as UTF-8');
    await expectRefusal(save('wrong.yaml', `${HEAD}  bat: { hp: 0 }`), 'more than 0');
  });
});
