// Adds the manual to the built playground, and makes of both a static site, dist/site, that any host can serve.
// The package's own copy of the manual leaves out the photographs, which are larger than all the rest.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { manualFiles } from './site/manual.mjs';

/**
 * @param {string} folder
 * @param {boolean} withPhotographs
 */
function writeManual(folder, withPhotographs) {
  rmSync(`${folder}/manual`, { recursive: true, force: true });
  for (const [path, content] of manualFiles(withPhotographs)) {
    mkdirSync(dirname(`${folder}/manual/${path}`), { recursive: true });
    writeFileSync(`${folder}/manual/${path}`, content);
  }
}

writeManual('dist/web', false);
rmSync('dist/site', { recursive: true, force: true });
cpSync('dist/web', 'dist/site', { recursive: true });
writeManual('dist/site', true);
// The page asks its host for this list. An empty one tells it that there is no game server.
writeFileSync('dist/site/zones', '[]\n');
