import { fileURLToPath } from 'node:url';
import type { Pack, PackOptions } from '../content/define-pack.js';
import { expected, type Problem } from '../content/problems.js';
import { checkKeys } from '../sim/api/checks.js';
import { accessError, InputReader } from './input.js';
import { loadFile, warningsOf } from './load.js';

/** The options of `loadPack`. */
export interface LoadOptions extends PackOptions {
  /** Hears each warning of `mobwright check`: what is legal but surely a mistake, such as a spawn in a wall. */
  readonly onWarning?: (warning: Problem) => void;
  /** Hears what was used, guessed and left out of the included files, a line each, even if the load then fails. */
  readonly onNote?: (note: string) => void;
  /** Hears how many tiles of a level's navigation mesh are built, from 0. A mesh that is cached needs none. */
  readonly onProgress?: (done: number, total: number, file: string) => void;
}

function pathOf(url: string | URL): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw accessError(`${url}`, error);
  }
}

/**
 * Loads a YAML or JSON file with all that it includes, a folder's `pack.yaml`, or a JavaScript module whose default
 * export is a pack. A module is run, so load only those that you trust.
 * @throws PackError with all of its problems, each naming the file.
 */
export async function loadPack(path: string | URL, options: LoadOptions = {}): Promise<Pack> {
  if (!(path instanceof URL) && (typeof path !== 'string' || path === '')) {
    throw new TypeError(`loadPack: path: ${expected('a path or a file URL', path)}`);
  }
  const isUrl = path instanceof URL || path.startsWith('file://');
  const { onWarning, onNote, onProgress, ...code } = checkKeys(
    options ?? {},
    ['behaviors', 'effects', 'onWarning', 'onNote', 'onProgress'],
    'loadPack: options',
  );
  for (const [name, listener] of Object.entries({ onWarning, onNote, onProgress })) {
    if (listener !== undefined && typeof listener !== 'function') {
      throw new TypeError(`loadPack: ${name}: ${expected('a function', listener)}`);
    }
  }
  const reader = new InputReader();
  reader.onProgress = onProgress;
  const loaded = await loadFile(isUrl ? pathOf(path) : path, code, reader).finally(() => {
    for (const note of reader.notes) onNote?.(note);
  });
  if (onWarning) for (const warning of warningsOf(loaded).flatMap(({ first }) => first)) onWarning(warning);
  return loaded.pack;
}
