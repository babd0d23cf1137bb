import { type Database, latest } from './database.js';

/** What `attr_fix.yml` gives for a pair that it does not list, in per cent. */
const FULL = 100;

/**
 * The `resist` of a monster of an element at a level. An element that would heal it does it no damage. There is none
 * without the table.
 */
export function resistOf({ entries }: Database, element: string, level: number): Record<string, number> | undefined {
  const revisions = entries.get(level) ?? [];
  const attacks = new Set(revisions.flatMap(({ keys }) => keys.filter((key) => key !== 'Level')));
  const resist = [...attacks].flatMap((attack) => {
    const rows = revisions.flatMap((entry) => entry.child(attack) ?? []);
    const key = rows.flatMap(({ keys }) => keys).find((name) => name.toLowerCase() === element.toLowerCase());
    const taken = key === undefined ? FULL : Math.max(0, latest(rows, key).number(key));
    return taken === FULL ? [] : [[attack.toLowerCase(), (FULL - taken) / FULL]];
  });
  return resist.length > 0 ? Object.fromEntries(resist) : undefined;
}
