import { LIMITS } from '../pack/limits.js';

/** JSON that `JSON.parse` reads back exactly: `JSON.stringify` would lose infinities and minus zero. */
export function exactJson(value: unknown, depth = 0): string {
  if (typeof value === 'number' && !Number.isNaN(value)) {
    if (!Number.isFinite(value)) return value > 0 ? '1e999' : '-1e999';
    return Object.is(value, -0) ? '-0' : String(value);
  }
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (depth > 2 * LIMITS.nesting) throw new RangeError('data contains itself, or is nested too deeply to save');
  if (Array.isArray(value)) return `[${value.map((item) => exactJson(item, depth + 1)).join()}]`;
  let fields = '';
  for (const [name, field] of Object.entries(value)) {
    if (field !== undefined) fields += `,${JSON.stringify(name)}:${exactJson(field, depth + 1)}`;
  }
  return `{${fields.slice(1)}}`;
}
