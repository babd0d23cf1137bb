import type { EnemyType, Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { DetailedRun, TypeTally } from '../run/results.js';
import { MEASURES, type MeasureName, own, showRange, showStatistic } from '../study/measures.js';
import type { Variant } from '../study/results.js';
import { type Spread, spreadOf } from '../study/statistics.js';

/** All that findings and charts may draw on. */
export interface Evidence extends Pick<Variant, 'pack' | 'runs' | 'summary'> {
  duration: number;
  near: number;
}

function toldApart<Entry extends { id: string; name: string }>(entries: readonly Entry[]): Entry[] {
  const uses = new Map<string, number>();
  for (const { name } of entries) uses.set(name, (uses.get(name) ?? 0) + 1);
  return entries.map((entry) =>
    uses.get(entry.name) === 1 ? entry : { ...entry, name: `${entry.name} (${entry.id})` },
  );
}

/** The pack to speak of: types or items that share a name have their ids after it. */
export function withDistinctNames(pack: Pack): Pack {
  const items = toldApart(Object.values(pack.items)).map((item) => [item.id, item]);
  return { ...pack, types: toldApart(pack.types), items: Object.fromEntries(items) };
}

export type Count = Exclude<keyof TypeTally, 'timeToKill' | 'drops'>;
export type Series = Exclude<keyof DetailedRun['timeline'], 'interval'>;

/** One count of one type, over all runs together. */
export function totalOf({ runs }: Evidence, type: EnemyType, count: Count): number {
  return sum(runs.map((run) => own(run.types, type.id)?.[count] ?? 0));
}

export function grandTotal(evidence: Evidence, count: Count): number {
  return sum(evidence.pack.types.map((type) => totalOf(evidence, type, count)));
}

/** A timeline across runs, interval by interval. */
export function overTime(runs: readonly DetailedRun[], series: Series): Spread[] {
  return runs[0].timeline[series].map((_, at) => spreadOf(runs.map(({ timeline }) => timeline[series][at])));
}

/** The entry with the highest score; the first, among equals. */
export function highest<Entry>(entries: readonly Entry[], score: (entry: Entry) => number): Entry | undefined {
  return entries.map((entry) => ({ entry, score: score(entry) })).sort((a, b) => b.score - a.score)[0]?.entry;
}

/** A measure's median, with its spread if it has one: `388 (370 to 402)`. */
export function typical({ summary }: Evidence, name: MeasureName): string {
  const spread = summary[name] as Spread;
  const range = showRange(MEASURES[name], spread);
  return showStatistic(MEASURES[name], spread, 'median') + (range && ` (${range})`);
}
