import type { Drop, EnemyType, Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { DetailedRun } from '../run/results.js';
import { own } from './measures.js';
import { ALPHA, chanceInterval } from './statistics.js';

/** How often a type's kills yielded an item, over all runs together. */
export interface DropRate {
  type: EnemyType;
  item: string;
  kills: number;
  drops: number;
  /** The chance of one or more from a kill, by the pack. */
  stated: number;
  interval: [low: number, high: number];
  /** True if chance does not explain the gap, even allowing for the number of rates. */
  astray: boolean;
}

/** Rows roll on their own, and a `oneOf` stops at its first success. A quantity of 0 is no drop. */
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
    const tallies = runs.flatMap((run) => own(run.types, type.id) ?? []);
    const kills = sum(tallies.map(({ looted }) => looted));
    if (kills === 0) return [];
    return [...statedChances(type)].map(([item, stated]) => {
      return { type, item, kills, drops: sum(tallies.map(({ drops }) => own(drops, item) ?? 0)), stated };
    });
  });
  return counts.map((count) => {
    const [low, high] = chanceInterval(count.drops, count.kills, ALPHA / counts.length);
    const astray = count.stated < low || count.stated > high;
    return { ...count, interval: chanceInterval(count.drops, count.kills), astray };
  });
}
