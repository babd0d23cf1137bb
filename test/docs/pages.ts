import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '../server/harness.js';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const FENCE = /^```(\w*)(?: file=(\S+))?\n(.*?)^```$/gms;
const inFolder = (folder, options) => readdirSync(join(ROOT, folder), options).map((name) => `${folder}/${name}`);

export const PAGES = [
  'README.md',
  'examples/README.md',
  ...inFolder('docs', { recursive: true }).filter((path) => path.endsWith('.md')),
  ...inFolder('examples').map((path) => `${path}/README.md`),
]
  .filter((path) => existsSync(join(ROOT, path)))
  .map((path) => {
    const text = read(path);
    const blocks = [...text.matchAll(FENCE)].map(([, language, file, code]) => ({ language, file, code }));
    return { path, prose: text.replace(FENCE, ''), blocks };
  });

export function write(folder, name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** Stands in for `npm install`, with the copy that the checkout has. `test/package` installs for real. */
export function install(folder, name) {
  const source = name === 'mobwright' ? ROOT : join(ROOT, 'node_modules', name);
  if (!existsSync(source)) throw new Error(`The checkout has no ${name}.`);
  mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
  symlinkSync(source, join(folder, 'node_modules', name));
}

/** An empty folder in which the README's way of installing has been followed. */
export function newProject() {
  const folder = tempFolder();
  write(folder, 'package.json', '{ "type": "module" }');
  install(folder, 'mobwright');
  return folder;
}
