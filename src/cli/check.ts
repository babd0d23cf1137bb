import type { Command } from 'commander';
import { loadNamed, PACK_HELP } from './arguments.js';

/** Warnings of one kind. A database of a thousand monsters, few of them on this map, must not bury the others. */
const MOST_ALIKE = 20;

async function check(name: string, { json }: { json?: boolean }): Promise<void> {
  const { counted, explainingProblems, printable, printProblems } = await import('./diagnostics.js');
  const { formatPath } = await import('../content/problems.js');
  const { findWarnings } = await import('../content/warnings.js');
  await explainingProblems(async (reader) => {
    const { pack, locate, notes } = await loadNamed(name, reader);
    for (const note of notes) console.error(printable(note));
    const groups = findWarnings(pack);
    for (const group of groups) {
      const shown = group.slice(0, MOST_ALIKE);
      const placed = shown.map((found) => ({ path: formatPath(found.path), message: found.message, ...locate(found) }));
      printProblems(placed, reader, 'warning');
      if (group.length > shown.length) console.error(`and ${group.length - shown.length} more like these`);
    }
    const warnings = groups.flat().length;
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
