import type { Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { DetailedRun, TypeTally } from '../run/results.js';
import { amount, clockTime } from '../wording.js';
import { censoredSpreadOf, type Spread, type Statistic, spreadOf } from './statistics.js';

/** One number that a run yields. */
export interface Measure {
  label: string;
  /** `clock` is a time into the run, and is missing if the run ends first. `seconds` is a short duration. */
  unit?: 'clock' | 'seconds';
  /** The kind of pack for which this measure is meaningful. If it is absent, the measure suits any pack. */
  suits?: 'horde' | 'residents';
  /** What a gate may put in brackets after the measure's name, as in `killed[bat]`. */
  part?: 'type' | 'item' | 'time';
  /** null if the run has no such value. */
  read(run: DetailedRun, duration: number, part?: string): number | null;
}

const HOUR = 3600;

/** Reads only a table's own keys. Ids come from the user's pack, and could be a name such as `constructor`. */
export const getOwn = <Value>(table: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

const byType = (field: keyof TypeTally & keyof DetailedRun): Pick<Measure, 'part' | 'read'> => ({
  part: 'type',
  read: (run, _, type) =>
    type === undefined ? run[field] : (getOwn(run.types, type)?.[field] ?? (field === 'timeToKill' ? null : 0)),
});

const items = ({ loot }: DetailedRun, _: number, item?: string): number =>
  item === undefined ? sum(Object.values(loot)) : (getOwn(loot, item) ?? 0);

/** What a study summarises, and what a gate may name. */
export type MeasureName =
  | 'survival'
  | 'near'
  | 'damageTaken'
  | 'deaths'
  | 'killed'
  | 'evicted'
  | 'leashed'
  | 'refused'
  | 'timeToKill'
  | 'xpPerHour'
  | 'itemsPerHour'
  | 'spawned'
  | 'alive'
  | 'peakAlive'
  | 'xp'
  | 'loot'
  | 'misses';

export const MEASURES: Readonly<Record<MeasureName, Measure>> = {
  survival: { label: 'Survival', unit: 'clock', read: (run) => run.survival },
  near: { label: 'Enemies near', suits: 'horde', part: 'time', read: (run) => run.near },
  damageTaken: { label: 'Damage taken', ...byType('damageTaken') },
  deaths: { label: 'Deaths', ...byType('deaths') },
  killed: { label: 'Kills', ...byType('killed') },
  evicted: { label: 'Evictions', suits: 'horde', ...byType('evicted') },
  leashed: { label: 'Leash jumps', suits: 'horde', read: (run) => run.leashed },
  refused: { label: 'Refused spawns', suits: 'horde', read: (run) => run.refused },
  timeToKill: { label: 'Time to kill', unit: 'seconds', suits: 'residents', ...byType('timeToKill') },
  xpPerHour: { label: 'XP an hour', read: (run, duration) => (run.xp * HOUR) / duration },
  itemsPerHour: {
    label: 'Items an hour',
    suits: 'residents',
    part: 'item',
    read: (run, duration, item) => (items(run, duration, item) * HOUR) / duration,
  },
  spawned: { label: 'Spawns', ...byType('spawned') },
  alive: { label: 'Enemies at the end', read: (run) => run.alive },
  peakAlive: { label: 'Most enemies at once', read: (run) => run.peakAlive },
  xp: { label: 'XP', read: (run) => run.xp },
  loot: { label: 'Items', part: 'item', read: items },
  misses: { label: 'Missed swings', ...byType('misses') },
};

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** These repeat other measures or say little, so the summary and comparisons leave them out. */
const MINOR: readonly MeasureName[] = ['spawned', 'alive', 'peakAlive', 'xp', 'loot', 'misses'];

export const hasResidents = (pack: Pack): boolean => pack.spawns.length > 0;
/** A pack with neither waves nor residents gets its horde from the bot. */
export const hasHorde = (pack: Pack): boolean => pack.waves !== undefined || !hasResidents(pack);

/** The measures worth showing for these packs. */
export function mainMeasures(packs: readonly Pack[]): MeasureName[] {
  const present = { horde: packs.some(hasHorde), residents: packs.some(hasResidents) };
  return MEASURE_NAMES.filter((name) => {
    const { suits } = MEASURES[name];
    return !MINOR.includes(name) && (!suits || present[suits]);
  });
}

/** A run whose kills are only those of one type. */
export function focusedOn(type: string, run: DetailedRun): DetailedRun {
  const { killed = 0, timeToKill = null } = getOwn(run.types, type) ?? {};
  return { ...run, killed, timeToKill };
}

/** null if no run has a value. */
export function summarise(measure: Measure, runs: DetailedRun[], duration: number, part?: string): Spread | null {
  const values = runs.map((run) => measure.read(run, duration, part));
  if (measure.unit === 'clock') return censoredSpreadOf(values, duration);
  const present = values.filter((value) => value !== null);
  return present.length > 0 ? spreadOf(present) : null;
}

export function showValue({ unit }: Pick<Measure, 'unit'>, value: number): string {
  return unit === 'clock' ? clockTime(value) : amount(value) + (unit ? ' s' : '');
}

export const showExactly: typeof showValue = ({ unit }, value) => Number(value.toPrecision(12)) + (unit ? ' s' : '');

export function showStatistic(
  measure: Pick<Measure, 'unit'>,
  spread: Spread,
  statistic: Statistic,
  show = showValue,
): string {
  return (spread.lowerBounds.includes(statistic) ? 'over ' : '') + show(measure, spread[statistic]);
}

/** Formats the range from the 10th to the 90th percentile. It is empty if both ends round to the same text. */
export function showRange(measure: Pick<Measure, 'unit'>, spread: Spread): string {
  const [low, high] = [showStatistic(measure, spread, 'p10'), showStatistic(measure, spread, 'p90')];
  return low === high ? '' : `${low} to ${high}`;
}
