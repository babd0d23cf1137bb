import { fileURLToPath } from 'node:url';
import type { Pack, PackOptions } from '../content/define-pack.js';
import { expected } from '../content/problems.js';
import { fileFault } from './input.js';
import { loadFile } from './load.js';

function pathOf(url: string | URL): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw fileFault(`${url}`, error);
  }
}

/**
 * Loads a YAML or JSON file with all that it includes, a folder's `pack.yaml`, or a JavaScript module whose default
 * export is a pack. A module is run, so load only those that you trust.
 * @throws PackError with all of its problems, each naming the file.
 */
export async function loadPack(path: string | URL, options: PackOptions = {}): Promise<Pack> {
  if (!(path instanceof URL) && (typeof path !== 'string' || path === '')) {
    throw new TypeError(`loadPack: path: ${expected('a path or a file URL', path)}`);
  }
  const isUrl = path instanceof URL || path.startsWith('file://');
  return (await loadFile(isUrl ? pathOf(path) : path, options)).pack;
}
