/** Checks that each name in a value refers to something that exists. */
import type { BlockField, Field, NameKind } from '../sim/pack/field.js';
import type { Mapping } from './mapping.js';
import { isMapping } from './mapping.js';
import { diagnoser } from './nearest-name.js';
import type { Path, Report } from './problems.js';
import { customKeys, declarationOf, formOf } from './walk.js';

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

/**
 * Reports each `name` field, and each key of a table with `keys`, that is not among `names`. It takes a read value.
 * `onBlock` sees each mapping on the way, for checks of its own.
 */
export function checkReferences(
  root: Field,
  rootValue: unknown,
  names: Partial<Record<NameKind, Names>>,
  report: Report,
  onBlock?: (block: BlockField, value: Mapping, path: Path) => void,
): void {
  const lookups: Partial<Record<NameKind, Lookup>> = {};
  const path: (string | number)[] = [];
  const check = (kind: NameKind, name: string, at: Path): void => {
    const defined = names[kind];
    if (!defined) return;
    lookups[kind] ??= lookup(kind, defined instanceof Set ? defined : new Set(defined), report);
    lookups[kind](name, at);
  };
  const visitPart = (key: string | number, field: Field, value: unknown): void => {
    path.push(key);
    visit(field, value);
    path.pop();
  };
  const visit = (field: Field, value: unknown): void => {
    if (value === null) return;
    const form = formOf(field, value);
    const declared = declarationOf(field, value);
    if (declared.type === 'variants' && declared.custom && names[declared.custom]) {
      const known = [...Object.keys(declared.of), ...(names[declared.custom] ?? [])];
      for (const key of customKeys(declared, value)) {
        if (!known.includes(key)) report(diagnoser('key', known)(key).message, [...path, key], true);
      }
    }
    if (declared.type === 'block' && isMapping(value)) onBlock?.(declared, value, path);
    if (form.type === 'name') check(form.of, value as string, path);
    else if (form.type === 'list') {
      for (const [index, entry] of (value as unknown[]).entries()) visitPart(index, form.of, entry);
    } else if (form.type === 'block') {
      for (const key in value as Mapping) visitPart(key, form.fields[key], (value as Mapping)[key]);
    } else if (form.type === 'table') {
      for (const [id, entry] of Object.entries(value as Mapping)) {
        if (form.keys) check(form.keys, id, [...path, id]);
        visitPart(id, form.of, entry);
      }
    }
  };
  visit(root, rootValue);
}
