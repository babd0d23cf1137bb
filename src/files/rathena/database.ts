import { isMapping } from '../../content/mapping.js';
import { show } from '../../content/problems.js';
import { Entry } from '../entry.js';
import { fileError, noteAt, type ProblemCollector } from '../errors.js';
import type { InputFile } from '../input.js';
import { listed } from '../wording.js';
import { readYaml } from '../yaml-document.js';

/** Every entry for one monster, in order. Later ones, as in `db/import`, give only what they change. */
export type Revisions = readonly Entry[];

function bodyOf(file: InputFile, notes: string[]): Entry[] {
  const { value, locate, problems } = readYaml(file.text(), file.name);
  if (!isMapping(value)) throw fileError(file.name, 'is not a whole mob_db.yml: put its monsters under `Body:`');
  // A repeated key is only worth a note, since rAthena's server also takes the first one.
  for (const problem of problems) notes.push(noteAt(problem, `left out: ${problem.message}`));
  const root = new Entry(value, (path) => locate({ path, message: '' }));
  const header = root.child('Header');
  if (header && header.name('Type', 'MOB_DB') !== 'MOB_DB') {
    throw header.error(`this database is ${show(header.name('Type'))}, not "MOB_DB"; give mob_db.yml instead`, 'Type');
  }
  const imports = (root.child('Footer')?.list('Imports') ?? []).map((entry) => entry.name('Path'));
  if (imports.length > 0) notes.push(`${file.name}: left out its imports, unless given too: ${listed(imports)}`);
  return root.list('Body');
}

/** The monsters of some databases, by `Id`. */
export function readDatabases(files: readonly InputFile[], problems: ProblemCollector, notes: string[]) {
  const monsters = new Map<number, Entry[]>();
  for (const file of files) {
    for (const entry of bodyOf(file, notes)) {
      problems.attempt(() => {
        const id = entry.whole('Id', 0);
        const earlier = monsters.get(id);
        if (earlier) earlier.push(entry);
        else monsters.set(id, [entry]);
      });
    }
  }
  return monsters as ReadonlyMap<number, Revisions>;
}
