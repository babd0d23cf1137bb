/** Checks that each name in a value refers to something that exists. */
import type { Field, NameKind } from '../sim/pack/field.js';
import { diagnoser } from './nearest-name.js';
import type { Path, Report } from './problems.js';
import { formOf, mapParts } from './walk.js';

/** The valid names of one kind. Without any list, every name passes. */
export type Names = Iterable<string> | null | undefined;

/** Reports a name that is not among the valid ones. */
type Lookup = (name: string, path: Path) => void;

export function lookup(kind: string, valid: ReadonlySet<string>, report: Report): Lookup {
  let diagnose: ReturnType<typeof diagnoser> | undefined;
  return (name, path) => {
    if (valid.has(name)) return;
    diagnose ??= diagnoser(kind, [...valid]);
    report(diagnose(name).message, [...path]);
  };
}

/** Reports each `name` field, and each key of a table with `keys`, that is not among `names`. */
export function checkReferences(
  root: Field,
  rootValue: unknown,
  names: Partial<Record<NameKind, Names>>,
  report: Report,
): void {
  const lookups: Partial<Record<NameKind, Lookup>> = {};
  const path: (string | number)[] = [];
  const check = (kind: NameKind, name: string): void => {
    const defined = names[kind];
    if (!defined) return;
    lookups[kind] ??= lookup(kind, defined instanceof Set ? defined : new Set(defined), report);
    lookups[kind](name, path);
  };
  const visit = (field: Field, value: unknown): void => {
    if (value === undefined || value === null) return;
    const form = formOf(field, value);
    if (form.type === 'name') check(form.of, value as string);
    mapParts(form, value, (part, partValue, key) => {
      path.push(key);
      if (form.type === 'table' && form.keys) check(form.keys, key as string);
      visit(part, partValue);
      path.pop();
    });
  };
  visit(root, rootValue);
}
