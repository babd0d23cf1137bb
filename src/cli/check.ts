import type { Command } from 'commander';
import { loadNamed, PACK_HELP } from './arguments.js';

/**
 * The most warnings of one kind that are printed in full, so that a database with a thousand unused monsters does not bury the
 * others.
 */
const MAX_WARNINGS_OF_A_KIND = 3;
/** Of the others, this many are named in one line. */
const MAX_NAMED = 10;

async function check(name: string, { json }: { json?: boolean }): Promise<void> {
  const { counted, listed } = await import('../files/wording.js');
  const { explainingProblems, printable, printProblems } = await import('./diagnostics.js');
  const { warningsOf } = await import('../files/load.js');
  await explainingProblems(async (reader) => {
    const loaded = await loadNamed(name, reader);
    const { pack, notes } = loaded;
    for (const note of notes) console.error(printable(note));
    let warnings = 0;
    for (const { first, rest } of warningsOf(loaded, MAX_WARNINGS_OF_A_KIND)) {
      printProblems(first, reader, 'warning');
      if (rest.length > 0) console.error(printable(`and ${rest.length} more like these: ${listed(rest, MAX_NAMED)}`));
      warnings += first.length + rest.length;
    }
    const contents = `${counted(pack.types.length, 'type')}, ${counted(pack.spawns.length, 'spawn')}`;
    const verdict = `${printable(pack.name)} is valid: ${contents}${warnings > 0 ? `, ${counted(warnings, 'warning')}` : ''}`;
    console.log(json ? JSON.stringify(pack.source, null, 2) : verdict);
  });
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list every error in a pack and the files it includes, then what is likely a mistake')
    .argument('<PACK>', PACK_HELP)
    .option('--json', 'print the pack as JSON, with its includes merged and its defaults filled in')
    .action(check);
}
