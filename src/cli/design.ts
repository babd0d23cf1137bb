import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from './arguments.js';

/** The user's own `meadow/pack.yaml` comes before the built-in `meadow`. */
async function isBuiltIn(name: string): Promise<boolean> {
  return !existsSync(join(name, 'pack.yaml')) && Object.hasOwn(await import('../packs/index.js'), name);
}

async function design(name: string | undefined, { port }: { port: number }): Promise<void> {
  const { DesignFile } = await import('./design-file.js');
  const { serveDesign } = await import('./design-server.js');
  const file = name === undefined || (await isBuiltIn(name)) ? undefined : new DesignFile(name);
  const { url, token } = await serveDesign(file, port);
  const settings = file ? `?file=${token}` : name === undefined ? '' : `?example=${name}`;
  console.log(`designing at ${url}/#design${settings}`);
  console.error(file ? `Save writes to ${file.path}. Ctrl+C ends this.` : 'There is no file to save to: use Download.');
}

export function addDesign(program: Command): void {
  program
    .command('design')
    .description('edit a pack in the workbench, on this machine, and save to its file')
    .argument('[PACK]', 'a YAML or JSON file, a folder with pack.yaml, or a built-in name to start from')
    .option('--port <PORT>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 3002)
    .action(design);
}
