import type { EnemyType, Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { DetailedRun, TypeTally } from '../run/results.js';
import { getOwn, MEASURES, type MeasureName, showRange, showStatistic } from '../study/measures.js';
import type { Variant } from '../study/results.js';
import { type Spread, spreadOf } from '../study/statistics.js';

/** The results of one variant, from which its findings and charts are made. */
export interface VariantResults extends Pick<Variant, 'pack' | 'runs' | 'summary'> {
  duration: number;
  near: number;
}

function disambiguate<Entry extends { id: string; name: string }>(entries: readonly Entry[]): Entry[] {
  const uses = new Map<string, number>();
  for (const { name } of entries) uses.set(name, (uses.get(name) ?? 0) + 1);
  return entries.map((entry) =>
    uses.get(entry.name) === 1 ? entry : { ...entry, name: `${entry.name} (${entry.id})` },
  );
}

/** A copy of the pack for display, in which types or items that share a name have their id appended to it. */
export function withDistinctNames(pack: Pack): Pack {
  const items = disambiguate(Object.values(pack.items)).map((item) => [item.id, item]);
  return { ...pack, types: disambiguate(pack.types), items: Object.fromEntries(items) };
}

export type Count = Exclude<keyof TypeTally, 'timeToKill' | 'drops'>;
export type Series = Exclude<keyof DetailedRun['timeline'], 'interval'>;

/** The sum over all runs of one counter, such as `killed`, for one enemy type. */
export function totalOf({ runs }: VariantResults, type: EnemyType, count: Count): number {
  return sum(runs.map((run) => getOwn(run.types, type.id)?.[count] ?? 0));
}

export function grandTotal(results: VariantResults, count: Count): number {
  return sum(results.pack.types.map((type) => totalOf(results, type, count)));
}

/** The spread across runs of one timeline series, for each interval of the timeline. */
export function overTime(runs: readonly DetailedRun[], series: Series): Spread[] {
  return runs[0].timeline[series].map((_, at) => spreadOf(runs.map(({ timeline }) => timeline[series][at])));
}

/** The entry with the highest score; the first, among equals. */
export function highest<Entry>(entries: readonly Entry[], score: (entry: Entry) => number): Entry | undefined {
  return entries.map((entry) => ({ entry, score: score(entry) })).sort((a, b) => b.score - a.score)[0]?.entry;
}

/** A measure's median, with its spread if it has one: `388 (370 to 402)`. */
export function showMedian({ summary }: VariantResults, name: MeasureName): string {
  const spread = summary[name] as Spread;
  const range = showRange(MEASURES[name], spread);
  return showStatistic(MEASURES[name], spread, 'median') + (range && ` (${range})`);
}
