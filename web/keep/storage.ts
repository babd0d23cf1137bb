/** Small values that outlast the page: `local` ones for every tab, and `session` ones for this tab alone. */
export type Area = 'local' | 'session';

const PREFIX = 'mobwright.';

/** What the browser refused to store, because it is full or forbidden to. It lasts only as long as the page. */
const refused: Record<Area, Map<string, string>> = { local: new Map(), session: new Map() };

function using<Result>(area: Area, use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(area === 'local' ? localStorage : sessionStorage);
  } catch {
    return undefined;
  }
}

export function recall<Value>(area: Area, key: string): Value | undefined {
  const text = refused[area].get(key);
  return text === undefined ? using(area, (storage) => JSON.parse(storage[PREFIX + key])) : JSON.parse(text);
}

export function remember(area: Area, key: string, value: unknown): void {
  const text = JSON.stringify(value);
  refused[area].set(key, text);
  using(area, (storage) => {
    storage.setItem(PREFIX + key, text);
    refused[area].delete(key);
  });
}

export function forget(area: Area, key: string): void {
  refused[area].delete(key);
  using(area, (storage) => storage.removeItem(PREFIX + key));
}

export function keysFrom(area: Area, start: string): string[] {
  const stored = (using(area, Object.keys) ?? []).flatMap((key) =>
    key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
  );
  return [...new Set([...stored, ...refused[area].keys()])].filter((key) => key.startsWith(start));
}

/** True if a value whose key starts so will be gone when the page closes. */
export const isRefused = (area: Area, start: string): boolean =>
  [...refused[area].keys()].some((key) => key.startsWith(start));
