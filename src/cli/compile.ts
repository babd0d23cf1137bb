import type { Command } from 'commander';
import { openPack, PACK_HELP } from './arguments.js';

interface Flags {
  output: string;
  behaviors?: string;
}

async function compile(name: string, { output, behaviors }: Flags, command: Command): Promise<void> {
  if (!/\.m?[jt]s$/i.test(output)) command.error(`error: --output: ${output} must end in .js, .mjs, .ts or .mts`);
  const { explainingProblems, printable } = await import('./diagnostics.js');
  const { OutputFile } = await import('./output-files.js');
  const { compileToModule, importBehaviors } = await import('../files/pack-module.js');
  const { saveGenerated } = await import('../files/output.js');
  await explainingProblems(async (reader) => {
    const file = new OutputFile(output);
    if (file.is(name) || (behaviors !== undefined && file.is(behaviors))) {
      command.error(`error: --output: ${output} is one of the files to compile; choose another name`);
    }
    const custom = behaviors === undefined ? undefined : await importBehaviors(behaviors);
    const pack = await openPack(name, reader, { behaviors: custom?.behaviors, effects: custom?.effects });
    const backup = saveGenerated(output, compileToModule(pack, output, custom), 'module');
    if (backup) console.error(printable(`${output}: kept what it held as ${backup}`));
    console.log(printable(`wrote ${output}`));
  });
}

export function addCompile(program: Command): void {
  program
    .command('compile')
    .description('write a pack as a module that a browser game imports, without a parser or the compiler')
    .argument('<PACK>', PACK_HELP)
    .requiredOption('-o, --output <FILE>', 'the module to write: a .js or .ts file')
    .option('--behaviors <MODULE>', 'a module that exports the custom behaviours and effects that the pack names')
    .action(compile);
}
