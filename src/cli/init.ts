import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';

const PACKS = new URL('../../packs/', import.meta.url);
const SCHEMA = 'pack.schema.json';

/** The schema of the Mobwright that is installed at or above `folder`, which stays current with each upgrade. */
function installedSchema(folder: string): string | undefined {
  const schema = join(folder, 'node_modules', 'mobwright', 'dist', SCHEMA);
  if (existsSync(schema)) return schema;
  return dirname(folder) === folder ? undefined : installedSchema(dirname(folder));
}

async function init(folder: string, { from }: { from: string }, command: Command): Promise<void> {
  const names = readdirSync(PACKS).flatMap((file) => /^(.+)\.yaml$/.exec(file)?.[1] ?? []);
  if (!names.includes(from))
    command.error(`error: --from: there is no pack "${from}"; choose from ${names.join(', ')}`);
  const { fileError } = await import('../files/errors.js');
  const { writeError } = await import('../files/input.js');
  const pack = join(folder, 'pack.yaml');
  if (existsSync(pack)) throw fileError(pack, 'already exists, and was left as it is; name another folder');

  const installed = installedSchema(resolve(folder));
  const schema = installed ? relative(resolve(folder), installed).replaceAll(sep, '/') : SCHEMA;
  const modeline = `# yaml-language-server: $schema=${schema.startsWith('../') ? '' : './'}${schema}`;
  const files = new Map([[pack, `${modeline}\n${await readFile(new URL(`${from}.yaml`, PACKS), 'utf8')}`]]);
  if (!installed && !existsSync(join(folder, SCHEMA))) {
    files.set(join(folder, SCHEMA), await readFile(new URL(`../${SCHEMA}`, import.meta.url), 'utf8'));
  }
  await mkdir(resolve(folder), { recursive: true }).catch((error) => Promise.reject(writeError(folder, error)));
  for (const [file, text] of files) {
    await writeFile(file, text, { flag: 'wx' }).catch((error) => Promise.reject(writeError(file, error)));
    console.log(`wrote ${file}`);
  }
  console.error(`Edit it while it runs: npx mobwright serve ${/\s/.test(pack) ? `"${pack}"` : pack} --watch`);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a pack.yaml to start from, which editors complete and check')
    .argument('[DIR]', 'its folder, made if need be', '.')
    .option('--from <PACK>', 'the built-in pack to copy, such as arena or meadow', 'arena')
    .action(init);
}
