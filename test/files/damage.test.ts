import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { PackError } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { describe, expect, it } from 'vitest';
import { runs } from '../support/long.js';
import { folderWith, HEAD, withSheet } from './folder.js';
import { xlsx, zip } from './xlsx.js';

const FIXTURES = 'test/fixtures/include';
const SCRAPS = [
  '',
  '"',
  ',',
  ';',
  '\n',
  '\t',
  '\0',
  '[',
  '{',
  '<',
  '..',
  '-',
  '*a',
  ': ',
  '9e999',
  '9999999',
  '__proto__',
  'null',
];
const edits = fc.array(fc.tuple(fc.nat(1e6), fc.nat(6), fc.constantFrom(...SCRAPS)), { minLength: 1, maxLength: 3 });

function mutate(text, changes) {
  return changes.reduce(
    (now, [at, cut, scrap]) => now.slice(0, at % now.length) + scrap + now.slice((at % now.length) + cut),
    text,
  );
}

/** Loads each mutant, and requires that some are accepted and some refused. */
async function survives(folder, file, mutants) {
  const outcomes = new Set();
  for (const mutant of mutants) {
    writeFileSync(join(folder, file), mutant);
    const outcome = await loadPack(folder).catch((error) => error);
    outcomes.add(outcome instanceof Error);
    if (!(outcome instanceof Error)) continue;
    expect(outcome, outcome.stack).toBeInstanceOf(PackError);
    for (const problem of outcome.problems) {
      expect(problem.file).toContain(folder);
      expect(problem.message).not.toMatch(/undefined|\[object|is not a function|is not iterable/);
    }
  }
  expect(outcomes.size).toBe(2);
}

describe('a damaged file gives a pack or a clear error', () => {
  const samples = fc.sample(edits, { seed: 8, numRuns: runs(30) });

  it.each(['pack.yaml', 'parts/base.yaml', 'parts/spawns.tsv', 'enemies.csv', 'drops.csv'])('%s', async (file) => {
    const folder = folderWith({});
    cpSync(FIXTURES, folder, { recursive: true });
    const text = readFileSync(join(FIXTURES, file), 'utf8');
    await survives(folder, file, [text, ...samples.map((changes) => mutate(text, changes))]);
  });

  it('a workbook, in its archive or in the XML within', async () => {
    const bytes = readFileSync(join(FIXTURES, 'openpyxl.xlsx'));
    const parts = Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));
    const names = Object.keys(parts).filter((name) => /^xl\/(?!theme)/.test(name));
    const mutants = samples.flatMap((changes, index) => {
      const name = names[index % names.length];
      const inner = zip({ ...parts, [name]: mutate(parts[name], changes) });
      return [inner, Buffer.from(mutate(bytes.toString('latin1'), changes), 'latin1')];
    });
    await survives(folderWith(withSheet('')), 'sheet', mutants);
  });
});

/** An archive whose one part claims ten bytes and unpacks to four gibibytes. */
function bomb() {
  const mebibyte = deflateRawSync(Buffer.alloc(1 << 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const body = Buffer.concat([...Array(4096).fill(mebibyte), deflateRawSync('')]);
  const name = 'xl/workbook.xml';
  const header = Buffer.from(zip({ [name]: '0123456789' }).subarray(0, 30 + name.length));
  header.writeUInt32LE(body.length, 18);
  return Buffer.concat([header, body]);
}

describe('input past the limits', () => {
  it('is refused under a heap of 512 MB', () => {
    const aliases = Array.from({ length: 12 }, (_, i) => `  a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]`);
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    const files = {
      'bomb.xlsx': bomb(),
      'corner.xlsx': xlsx({ Far: `<worksheet><sheetData>${corner}</sheetData></worksheet>` }),
      'wide.csv': `id,hp\n${','.repeat(6e6)}`,
      'long.csv': `enemy,x,y\n${'a,1,1\n'.repeat(1.1e6)}`,
      'aliases.yaml': ['enemies:', '  a0: &a0 [0]', ...aliases].join('\n'),
      'huge.csv': '',
    };
    const folder = folderWith({ ...files, 'pack.yaml': `${HEAD}include: [pack.yaml, ${Object.keys(files)}]` });
    truncateSync(join(folder, 'huge.csv'), 65 * 1024 * 1024);
    const command = ['--max-old-space-size=512', resolve('dist/cli/main.js'), 'check', '.'];
    const { status, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
    expect(stderr.split('\n').filter((line) => /^\S/.test(line))).toEqual([
      expect.stringMatching(/^pack.yaml:.* includes itself/),
      expect.stringMatching(/huge.csv: is too large; the limit is 64 MiB/),
      'bomb.xlsx: is too large once unpacked; the limit is 64 MiB',
      expect.stringMatching(/^corner.xlsx: is too large.*stray cells/),
      expect.stringMatching(/^wide.csv: is too large/),
      expect.stringMatching(/^long.csv: is too large/),
      expect.stringMatching(/^aliases.yaml:.* aliases expand/),
      '7 errors',
    ]);
    expect(status).toBe(1);
  });
});
