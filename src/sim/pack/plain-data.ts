/** True for an array, or an object that is of no class. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

export const MEMORY_VALUES = 'a number, true or false, a string or null';

/** True for what a custom behaviour's memory may hold. */
export function isMemoryValue(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isNaN(value);
  return typeof value === 'boolean' || typeof value === 'string' || value === null;
}

/** Returns text that is the same for equal data, whatever the order of its keys. Meshes and functions are left out. */
export function spell(value: unknown, within: readonly unknown[] = []): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value !== Object(value)) return value === undefined ? '' : String(value);
  if (!isPlain(value) || within.includes(value)) return '';
  const inside = [...within, value];
  let fields = '';
  for (const name of Object.keys(value).sort()) {
    const field = spell(value[name], inside);
    if (field) fields += `${JSON.stringify(name)}:${field},`;
  }
  return `{${fields}}`;
}
