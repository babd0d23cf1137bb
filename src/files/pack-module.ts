/** Packs that are JavaScript modules. */
import { pathToFileURL } from 'node:url';
import type { Pack } from '../content/define-pack.js';
import { PackError } from '../content/problems.js';
import { fileError } from './faults.js';
import { fileFault } from './input.js';

/** Node runs a module once for each address, so to read an edit, give an `edition` that has not been used. */
export async function importPack(file: string, edition?: number): Promise<Pack> {
  const address = pathToFileURL(file).href + (edition === undefined ? '' : `?edit=${edition}`);
  const { default: pack } = await import(address).catch((error) => {
    if (error instanceof PackError) throw fileFault(file, error);
    // The file is there, so the code of any other error is about something that it imports or reads.
    const isTypeScript = error?.code === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[cm]?ts\b/.test(error.message);
    const cure = isTypeScript ? '; this Node does not run TypeScript, so use Node 22.18 or later, or compile it' : '';
    throw fileError(file, `cannot be loaded: ${error}${cure}`, error);
  });
  // By shape, since the module may have its own copy of this package.
  if (Array.isArray(pack?.types) && typeof pack.readSpawn === 'function') return pack;
  throw fileError(file, 'its default export must be a pack: write `export default definePack({ … })`');
}
