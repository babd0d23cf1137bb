import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Pack, PackOptions } from '../content/define-pack.js';
import { expected, PackError } from '../content/problems.js';
import { LIMITS } from '../sim/pack/limits.js';
import { tooLarge } from './size-limit.js';
import { parsePack } from './yaml.js';

const MODULE = /\.[cm]?[jt]s$/i;

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission to read it is denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text; save it as UTF-8',
};

function fileError(file: string, message: string, cause?: unknown): PackError {
  return new PackError([{ path: '', message, file }], cause === undefined ? undefined : { cause });
}

/** Runs an operation on a file, and turns its failure into a problem that names the file. */
async function onFile<Result>(file: string, operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    if (error instanceof PackError) throw new PackError(error.problems.map((problem) => ({ file, ...problem })));
    const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
    throw fileError(file, FILE_FAULTS[code] ?? `cannot be loaded: ${error}`, error);
  }
}

async function importPack(file: string): Promise<Pack> {
  const { default: pack } = await onFile(file, () => import(pathToFileURL(file).href));
  // By shape, since the module may have its own copy of this package.
  if (Array.isArray(pack?.types) && typeof pack.readSpawn === 'function') return pack;
  throw fileError(file, 'its default export must be a pack: write `export default definePack({ … })`');
}

/**
 * Loads a YAML or JSON file, a folder's `pack.yaml`, or a JavaScript module whose default export is a pack.
 * A module is run, so load only those that you trust.
 * @throws PackError with all of its problems, each naming the file.
 */
export async function loadPack(path: string | URL, options: PackOptions = {}): Promise<Pack> {
  if (!(path instanceof URL) && (typeof path !== 'string' || path === '')) {
    throw new TypeError(`loadPack: path: ${expected('a path or a file URL', path)}`);
  }
  const isUrl = path instanceof URL || path.startsWith('file://');
  let file = isUrl ? await onFile(`${path}`, async () => fileURLToPath(path)) : path;
  let stats = await onFile(file, () => stat(file));
  if (stats.isDirectory()) {
    file = join(file, 'pack.yaml');
    stats = await onFile(file, () => stat(file));
  }
  if (!stats.isFile()) throw fileError(file, 'is not a regular file');
  if (stats.size > LIMITS.fileBytes) throw tooLarge(file);
  if (MODULE.test(file)) return importPack(file);
  const text = await onFile(file, async () => new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  return parsePack(text, { ...options, file });
}
