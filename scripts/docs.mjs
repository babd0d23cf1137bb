// npm run docs [-- PART]: remakes one generated part of the manual, which reads the remaining arguments itself.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** @type {Record<string, string>} */
const PARTS = {
  fields: 'pack-fields.mjs',
  bestiary: 'bestiary.mjs',
  balancing: 'balancing.mjs',
  screenshots: 'screenshots.mjs',
};

const [part = 'fields', ...args] = process.argv.slice(2);
if (!Object.hasOwn(PARTS, part)) {
  console.error(`The parts are ${Object.keys(PARTS).join(', ')}; got "${part}".`);
  process.exit(2);
}
const script = fileURLToPath(new URL(PARTS[part], import.meta.url));
process.exitCode = spawnSync(process.execPath, [script, ...args], { stdio: 'inherit' }).status ?? 1;
