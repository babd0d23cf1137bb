// Installs what a script needs: `node scripts/setup.mjs . tools`. With no folder named, it installs them all.
// Heavy tools and the benchmark's peers are packages of their own, so that installing Mobwright never fetches them.
import { spawnSync } from 'node:child_process';

const FOLDERS = ['.', 'tools', 'tools/release', 'bench'];

/**
 * True if it succeeded. It goes through a shell, since npm is a batch file on Windows.
 * @param {string} command
 * @param {'inherit' | 'ignore'} stdio
 */
const npm = (command, stdio) => spawnSync(`npm ${command}`, { shell: true, stdio }).status === 0;

const folders = process.argv.length > 2 ? process.argv.slice(2) : FOLDERS;
if (!folders.every((folder) => FOLDERS.includes(folder))) {
  console.error(`The folders to set up are ${FOLDERS.join(', ')}; got ${folders.join(', ')}.`);
  process.exit(2);
}
for (const folder of folders) {
  // The root is always installed, since that also builds whatever has changed.
  if (folder !== '.' && npm(`ls --prefix ${folder} --include=dev`, 'ignore')) continue;
  const where = folder === '.' ? '' : `--prefix ${folder}`;
  const scripts = folder === 'bench' ? '--ignore-scripts' : '';
  if (!npm(`install ${where} ${scripts} --include=dev --no-audit --no-fund --loglevel=error`, 'inherit'))
    process.exit(1);
}
