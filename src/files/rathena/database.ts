/** rAthena's YAML databases. Each is a list of entries, and a later file changes the entries of an earlier one. */
import { isMapping } from '../../content/mapping.js';
import { show } from '../../content/problems.js';
import { Entry } from '../entry.js';
import { fileError, noteAt, type ProblemCollector } from '../errors.js';
import type { InputFile } from '../input.js';
import { listed } from '../wording.js';
import { readYaml } from '../yaml-document.js';

/** Every entry for one monster, skill or item, in order. Later ones, as in `db/import`, give only what they change. */
export type Revisions = readonly Entry[];

export interface Database {
  readonly files: string[];
  readonly entries: Map<number, Entry[]>;
}

/** The types of database that are read, each with the field that identifies an entry. */
const KEYS = { MOB_DB: 'Id', SKILL_DB: 'Id', ITEM_DB: 'Id', ATTRIBUTE_DB: 'Level' } as const;

export type Databases = Readonly<Record<keyof typeof KEYS, Database>>;

/** The last entry that gives a field or, if none does, the first. */
export const latest = (revisions: Revisions, key: string): Entry =>
  revisions.findLast((entry) => entry.has(key)) ?? revisions[0];

function rootOf(file: InputFile, notes: string[]): { root: Entry; type: keyof typeof KEYS } {
  const { value, locate, problems } = readYaml(file.text(), file.name);
  if (!isMapping(value)) throw fileError(file.name, 'is not a whole mob_db.yml: put its monsters under `Body:`');
  const root = new Entry(value, (path) => locate({ path, message: '' }));
  const header = root.child('Header');
  const type = header?.name('Type', 'MOB_DB') ?? 'MOB_DB';
  if (header && !Object.hasOwn(KEYS, type)) {
    const advice = 'give mob_db.yml, skill_db.yml, attr_fix.yml and the item databases';
    throw header.error(`this database is ${show(type)}, which is not read; ${advice}`, 'Type');
  }
  // A repeated key is only worth a note, since rAthena's server also takes the first one.
  for (const problem of type === 'MOB_DB' ? problems : []) notes.push(noteAt(problem, `left out: ${problem.message}`));
  const imports = (root.child('Footer')?.list('Imports') ?? []).map((entry) => entry.name('Path'));
  if (imports.length > 0) notes.push(`${file.name}: left out its imports, unless given too: ${listed(imports)}`);
  return { root, type: type as keyof typeof KEYS };
}

export function readDatabases(files: readonly InputFile[], problems: ProblemCollector, notes: string[]): Databases {
  const empty = (): Database => ({ files: [], entries: new Map() });
  const databases = { MOB_DB: empty(), SKILL_DB: empty(), ITEM_DB: empty(), ATTRIBUTE_DB: empty() };
  for (const file of files) {
    const { root, type } = rootOf(file, notes);
    const { entries } = databases[type];
    databases[type].files.push(file.name);
    for (const entry of root.list('Body')) {
      problems.attempt(() => {
        const id = entry.whole(KEYS[type], 0);
        const earlier = entries.get(id);
        if (earlier) earlier.push(entry);
        else entries.set(id, [entry]);
      });
    }
  }
  return databases;
}
