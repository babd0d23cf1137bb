import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PackError } from 'mobwright';
import { describe, expect } from 'vitest';
import { importFiles } from '../../dist/files/import-files.js';
import { InputReader } from '../../dist/files/input.js';
import { tempFolder } from '../server/harness.js';

const FIXTURES = fileURLToPath(new URL('../fixtures/maps', import.meta.url));
const SAMPLES = resolve(process.env.MOBWRIGHT_SAMPLES ?? join(FIXTURES, '../../../../shared/samples'));

export const fixture = (name) => join(FIXTURES, name);
export const fixtureText = (name) => readFileSync(fixture(name), 'utf8');
export const sample = (name) => join(SAMPLES, name);

/** `describe` for tests of other projects' files, which their licences keep out of this one. */
export function describeSamples(name, tests) {
  const missing = !existsSync(SAMPLES);
  if (missing) process.stderr.write(`Skipping "${name}": set MOBWRIGHT_SAMPLES to a folder of the sample files.\n`);
  describe.skipIf(missing)(name, tests);
}

/** What `mobwright import` does, without the cost of a process. The notes are one text. */
export async function imported(files, options = {}) {
  const { fragment, notes } = await importFiles([files].flat(), options, new InputReader());
  return { ...fragment, notes: notes.join('\n') };
}

/** The error that an import is refused with. */
export async function refusal(files, options) {
  const error = await imported(files, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(PackError);
  return error;
}

/** A scratch copy of the fixtures. The result writes a file into it, if given text, and returns the file's path. */
export function workshop() {
  const folder = tempFolder();
  cpSync(FIXTURES, folder, { recursive: true });
  return (name, text?) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (text !== undefined) writeFileSync(path, text);
    return path;
  };
}

export const wallCount = (grid) => grid.rows.join('').replaceAll('.', '').length;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
