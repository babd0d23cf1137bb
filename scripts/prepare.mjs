// npm runs this at every install and pack, so it builds only if something has changed since it last did.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'dist/.built';

/** @param {string} folder */
const pathsIn = (folder) =>
  existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];

/** Of all that goes into the build, and of all that comes out. */
function fingerprint() {
  const hash = createHash('sha256');
  // By content, since npm saves these again even when it changes nothing.
  for (const file of ['package.json', 'package-lock.json', 'tsconfig.json', 'README.md'].filter(existsSync)) {
    hash.update(readFileSync(file));
  }
  for (const folder of ['src', 'web', 'packs', 'scripts', 'docs', 'dist']) {
    for (const path of pathsIn(folder).filter((name) => !name.startsWith('.'))) {
      hash.update(`${folder} ${path} ${statSync(join(folder, path)).mtimeMs}\n`);
    }
  }
  return hash.digest('hex');
}

/** The compiler leaves behind what it made of a file that is gone, and that must not be shipped. */
function removeOrphans() {
  for (const path of pathsIn('dist')) {
    const source = path.replace(/\.(d\.ts|js)$/, '.ts');
    if (source !== path && !/^(web|site)[\\/]/.test(path) && !existsSync(join('src', source)))
      rmSync(join('dist', path));
  }
}

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint()) {
  if (spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
  removeOrphans();
  writeFileSync(STAMP, fingerprint());
}
