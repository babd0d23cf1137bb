import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/**
 * Makes a temporary copy of this folder in which `mobwright` is another build, and returns the copy's URL. The two
 * builds then play the same scenes but share no function, so the compiler optimises each as if it were alone.
 * @param {string} build The folder of a built checkout or an installed package.
 */
export function benchFor(build) {
  const copy = realpathSync(mkdtempSync(join(tmpdir(), 'mobwright-bench-')));
  process.on('exit', () => rmSync(copy, { recursive: true }));
  const filter = (/** @type {string} */ path) => basename(path) !== 'node_modules';
  cpSync(fileURLToPath(new URL('.', import.meta.url)), copy, { recursive: true, filter });
  mkdirSync(join(copy, 'node_modules'));
  // Windows lets anyone make a junction, and other systems ignore the type.
  symlinkSync(build, join(copy, 'node_modules', 'mobwright'), 'junction');
  // A bundler follows the import of every peer, though none runs from the copy.
  symlinkSync(
    fileURLToPath(new URL('node_modules/bitecs', import.meta.url)),
    join(copy, 'node_modules', 'bitecs'),
    'junction',
  );
  return `${pathToFileURL(copy)}/`;
}
