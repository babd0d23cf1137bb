import type { Drop, EnemyType, Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { DetailedRun } from '../run/results.js';
import { getOwn } from './measures.js';
import { ALPHA, chanceInterval } from './statistics.js';

/** How often a type's kills yielded an item, over all runs together. */
export interface DropRate {
  type: EnemyType;
  item: string;
  kills: number;
  drops: number;
  /** The chance, according to the pack, that a kill drops at least one. */
  stated: number;
  interval: [low: number, high: number];
  /** True if chance does not explain the gap between observed and stated, allowing for how many rates are tested. */
  significant: boolean;
}

/**
 * For each item, the chance that a kill drops it. Rows are rolled independently, a `oneOf` stops at its first success,
 * and a quantity of 0 counts as no drop.
 */
function statedChances({ drops }: EnemyType): Map<string, number> {
  const chances = new Map<string, number>();
  for (const row of drops) {
    const inRow = new Map<string, number>();
    let reached = 1;
    for (const { item, chance, quantity } of ('oneOf' in row ? row.oneOf : [row]) as readonly Drop[]) {
      const some = quantity[0] > 0 ? 1 : quantity[1] / (quantity[1] + 1);
      inRow.set(item, (inRow.get(item) ?? 0) + reached * chance * some);
      reached *= 1 - chance;
    }
    for (const [item, chance] of inRow) {
      const earlier = chances.get(item) ?? 0;
      chances.set(item, earlier + (1 - earlier) * chance);
    }
  }
  return chances;
}

/** The rates of the types that the bot looted. */
export function dropRates(pack: Pack, runs: readonly DetailedRun[]): DropRate[] {
  const counts = pack.types.flatMap((type) => {
    const tallies = runs.flatMap((run) => getOwn(run.types, type.id) ?? []);
    const kills = sum(tallies.map(({ looted }) => looted));
    if (kills === 0) return [];
    return [...statedChances(type)].map(([item, stated]) => {
      return { type, item, kills, drops: sum(tallies.map(({ drops }) => getOwn(drops, item) ?? 0)), stated };
    });
  });
  return counts.map((count) => {
    const [low, high] = chanceInterval(count.drops, count.kills, ALPHA / counts.length);
    const significant = count.stated < low || count.stated > high;
    return { ...count, interval: chanceInterval(count.drops, count.kills), significant };
  });
}
