import { diagnose } from '../content/nearest-name.js';
import { show } from '../content/problems.js';

const MAX_LISTED = 40;

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function listed(items: readonly string[], most = MAX_LISTED): string {
  const more = items.length - most;
  return items.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Each name once, with how often it occurs: `"bat" (2), "rat" (1)`. */
export function listWithCounts(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return listed([...counts].map(([name, count]) => `${name === '' ? 'no class' : show(name)} (${count})`));
}

/** Says that an option names nothing in the file, and lists what it could name. */
export function unknown(kind: string, name: string, names: Iterable<string>): string {
  const valid = [...new Set(names)];
  const { meant } = diagnose(kind, name, valid);
  const hint = meant === undefined ? '' : ` (did you mean ${show(meant)}?)`;
  const choices = valid.length > 0 ? `choose from ${listed(valid.map(show))}` : 'the file has none';
  return `unknown ${kind} ${show(name)}${hint}; ${choices}`;
}
