import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { definePack } from 'mobwright';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packFields } from '../../scripts/pack-fields.mjs';
import { install, newProject, PAGES, ROOT, read, write } from './pages.js';

const CODE = ['js', 'ts', 'tsx'];
/** Output, and the files of a guide, which `commands.test.ts` reads through its commands. */
const NOT_CODE = ['', 'text', 'console', 'csv', 'xml', 'html'];
const blocksIn = (...languages) =>
  PAGES.flatMap(({ path, blocks }) =>
    blocks.map((block, index) => ({ path, index, ...block })).filter(({ language }) => languages.includes(language)),
  );

test('every block is of a kind that is checked, or is no code', () => {
  expect(blocksIn(...CODE, 'yaml', 'sh', ...NOT_CODE)).toHaveLength(PAGES.flatMap(({ blocks }) => blocks).length);
});

test('every snippet compiles against the built package, and a wrong one does not', () => {
  const folder = newProject();
  for (const name of ['@types/node', 'jose', 'socket.io', 'socket.io-client', 'zod', 'zustand']) install(folder, name);
  const snippets = blocksIn(...CODE);
  for (const { path, index, language, file, code } of snippets) {
    write(folder, `${path}/${file ?? `${index}.${language}`}`, `${code}export {};\n`);
  }
  write(folder, 'docs/recordings.md/pack.js', 'export default pack;');
  write(folder, 'docs/recordings.md/combat.js', 'export const systems = [], damageFormula = () => ({ amount: 1 });');
  write(folder, 'wrong.js', "world.damage('a rat', 1);");
  write(folder, 'context.d.ts', read('test/docs/context.d.ts'));
  const compilerOptions = { module: 'nodenext', jsx: 'preserve', types: ['node'], checkJs: true, strict: false };
  write(folder, 'tsconfig.json', JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: true } }));
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit'];
  const { stdout } = spawnSync(process.execPath, tsc, { cwd: folder, encoding: 'utf8' });
  expect(snippets.length).toBeGreaterThan(20);
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.js.*'string'.*'number'/)]);
});

test('every piece of YAML fits the schema, and makes a pack unless it needs other files', () => {
  const fits = new Ajv({ strict: false }).compile(JSON.parse(read('dist/pack.schema.json')));
  for (const { path, code } of blocksIn('yaml')) {
    const source = { format: 1, name: 'manual', enemies: { rat: { hp: 1 } }, ...parse(code) };
    expect(fits(source) || fits.errors, path).toBe(true);
    if (!source.include) definePack(source);
  }
});

test("the README's game loop runs as it is written, and kills enemies", () => {
  const input = PAGES[0].blocks.find(({ language }) => language === 'js').code;
  const output = execFileSync(process.execPath, ['--input-type=module'], { input, cwd: ROOT, encoding: 'utf8' });
  expect(output).toMatch(/^FODDER_BASIC \+12 XP$/m);
});

const SHOW_OUTPUT = ['api', 'hordes', 'packs', 'residents', 'saves', 'walls'].map((name) => `docs/${name}.md`);

test.each(SHOW_OUTPUT)('the example in %s prints what the page says', (page) => {
  const { blocks } = PAGES.find(({ path }) => path === page);
  const cwd = newProject();
  for (const { file, code } of blocks) if (file) write(cwd, file, code);
  const [input, printed] = ['js', 'text'].map((kind) => blocks.find(({ language }) => language === kind).code);
  const env = { ...process.env, FORCE_COLOR: '0' };
  expect(execFileSync(process.execPath, ['--input-type=module'], { input, cwd, env, encoding: 'utf8' })).toBe(printed);
});

test("the README's table lists every page", () => {
  const table = PAGES[0].prose.split('## Manual')[1];
  const pages = PAGES.map(({ path }) => path).filter((path) => path.startsWith('docs/'));
  expect(pages.filter((path) => !table.includes(`](${path})`))).toEqual([]);
});

test('the page of pack fields is what `npm run docs` makes of the schema', () => {
  expect(read('docs/pack-fields.md')).toBe(packFields());
});

test('every link within the project leads to a file, and to a heading in it', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        if (!anchor) return !existsSync(join(ROOT, target));
        const headings = PAGES.find((page) => page.path === target)?.prose.match(/(?<=^#+ ).*/gm) ?? [];
        return !headings.map(anchorOf).includes(anchor);
      })
      .map(([link]) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});
