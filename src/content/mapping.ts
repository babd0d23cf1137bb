export type Mapping = Record<string, unknown>;

/** True of an object with named fields, and false of a list, a `Map` or a `Set`. */
export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value);
}

/** Converts each value of a mapping. An id such as `__proto__` stays an ordinary key. */
export function mapTable<From, To>(table: Readonly<Record<string, From>>, convert: (entry: From, id: string) => To) {
  return Object.fromEntries(Object.entries(table).map(([id, entry]) => [id, convert(entry, id)]));
}
