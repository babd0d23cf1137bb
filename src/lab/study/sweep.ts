import { isMapping } from '../../content/mapping.js';
import { diagnose } from '../../content/nearest-name.js';
import { definePack, type Pack, PackError } from '../../index.js';
import { LabError } from '../error.js';
import { behaviorsOf } from '../recording/code.js';

/** Values by the path of their field, such as `leash.distance`. */
export type Settings = Record<string, unknown>;

const MAX_SETTINGS = 64;

function refuse(what: string, why: string): never {
  throw new LabError('options', `set ${what}: ${why}`);
}

/** Every combination of the values. The last field varies fastest. */
export function combinations(sweep: Readonly<Record<string, readonly unknown[]>>): Settings[] {
  let all: Settings[] = [{}];
  for (const [path, values] of Object.entries(sweep)) {
    if (!Array.isArray(values) || values.length === 0) refuse(path, 'give a list of one value or more');
    if (all.length * values.length > MAX_SETTINGS) refuse(path, `that makes over ${MAX_SETTINGS} combinations`);
    all = all.flatMap((settings) => values.map((value) => ({ ...settings, [path]: value })));
  }
  return all;
}

export function describeSettings(settings: Settings): string {
  const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.entries(settings)
    .map(([path, value]) => `${path}=${show(value)}`)
    .join(', ');
}

/** Splits a field path into keys. Paths are written as in errors: `spawns[2].count`, `enemies["Mr. Bones"].hp`. */
function keysOf(path: string): string[] {
  const KEY = /\.([^.[\]]+)|\[(\d+|\*)\]|\[("(?:[^"\\]|\\["\\])*")\]/gy;
  const steps = [...`.${path}`.matchAll(KEY)];
  if (steps.map(([text]) => text).join('') !== `.${path}`) refuse(path, 'write a path such as leash.distance');
  const keys = steps.map(([, name, index, quoted]) => name ?? index ?? JSON.parse(quoted));
  if (keys[0] === 'enemyDefaults') refuse(path, 'the types have their defaults already; write enemies.* for all types');
  return keys;
}

function hasField(node: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined) return true;
  return Object.entries(Object(node)).some(([name, field]) => (key === '*' || key === name) && hasField(field, rest));
}

/** A copy of `node` with one field changed. `*` stands for every entry, and null removes a field. */
function withField(node: unknown, [key, ...rest]: string[], value: unknown, path: string): unknown {
  if (key === undefined) return value;
  // When `*` removes a field, skip the entries that lack it. If all of them lack it, that is reported as an error.
  const skipMissing = value === null && key === '*' && hasField(node, [key, ...rest]);
  const change = (entry: unknown): unknown =>
    skipMissing && !hasField(entry, rest) ? entry : withField(entry, rest, value, path);
  if (Array.isArray(node)) {
    if (key !== '*' && !(/^\d+$/.test(key) && Number(key) < node.length)) {
      refuse(path, `there is no entry ${key} in a list of ${node.length}, counted from 0`);
    }
    const changed = node.map((entry, at) => (key === '*' || at === Number(key) ? change(entry) : entry));
    return changed.filter((entry) => entry !== null);
  }
  if (node !== undefined && !isMapping(node)) refuse(path, `what holds "${key}" is a single value, with no fields`);
  const fields = new Map(Object.entries(node ?? {}));
  if (key === '*' && fields.size === 0) refuse(path, 'the pack has nothing there for * to stand for');
  if (value === null && key !== '*' && !fields.has(key))
    refuse(path, diagnose('field', key, [...fields.keys()]).message);
  for (const name of key === '*' ? [...fields.keys()] : [key]) {
    const changed = change(fields.get(name));
    if (changed === null) fields.delete(name);
    else fields.set(name, changed);
  }
  // A pack's source stores `aspd` as `attackInterval`, and the two may not be given together.
  if (key === 'aspd') fields.delete('attackInterval');
  return Object.fromEntries(fields);
}

/** The pack with some fields changed, validated afresh. It keeps its custom behaviours and effects. */
export function withSettings(pack: Pack, settings: Settings): Pack {
  if (Object.keys(settings).length === 0) return pack;
  let source: unknown = pack.source;
  for (const [path, value] of Object.entries(settings)) {
    const keys = keysOf(path);
    const [section, id, field] = keys;
    if (section === 'enemies' && field && id !== '*' && !Object.hasOwn(pack.source.enemies, id)) {
      refuse(path, diagnose('enemy type', id, Object.keys(pack.source.enemies)).message);
    }
    source = withField(source, keys, value, path);
  }
  try {
    return definePack(source, { behaviors: behaviorsOf(pack), effects: pack.effects });
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    return refuse(describeSettings(settings), error.message);
  }
}
