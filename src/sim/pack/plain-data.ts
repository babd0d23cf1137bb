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
