import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { PackError } from '../../content/problems.js';
import { fileError } from '../errors.js';
import { beside, type InputFile, InputReader } from '../input.js';
import { listed } from '../wording.js';

/** Where projects keep their maps, seen from the folder of a tileset, template or level. */
const NEARBY = ['.', '..', '../maps', '../levels', '../..', '../../maps'];
/** The search only improves an error message, so it opens no more files than this. */
const MAX_SEARCHED = 200;
const REFERENCE = /(?:source|template|externalRelPath)"?\s*[=:]\s*"([^"]{1,1000})"/g;

function emptyOnError<Item>(search: () => Item[]): Item[] {
  try {
    return search();
  } catch {
    return [];
  }
}

/** The error for a file that only makes sense as part of another. It names those nearby that refer to it. */
export function notStandaloneError(file: InputFile, kind: string, owner: { kind: string; names: RegExp }): PackError {
  const refersToIt = (name: string): boolean =>
    [...new InputReader().open(name).bytes.toString().matchAll(REFERENCE)].some(
      ([, path]) => resolve(beside(name, path.replaceAll('\\/', '/'))) === resolve(file.name),
    );
  const nearby = NEARBY.map((folder) => join(dirname(file.name), folder))
    .flatMap((folder) => emptyOnError(() => readdirSync(folder).map((name) => join(folder, name))))
    .filter((name) => owner.names.test(name));
  const owners = [...new Map(nearby.reverse().map((name) => [resolve(name), name])).values()]
    .slice(-MAX_SEARCHED)
    .flatMap((name) => emptyOnError(() => (refersToIt(name) ? [name] : [])))
    .sort();
  const found = owners.length > 0 ? `: ${listed(owners)}` : '';
  return fileError(file.name, `is ${kind}; give the ${owner.kind} that uses it instead${found}`);
}
