import type { Pack } from '../../index.js';
import { sum } from '../averages.js';
import type { Series, VariantResults } from '../findings/variant-results.js';
import type { Timeline } from '../run/results.js';
import { spansOf } from '../run/timeline.js';
import { type Measure, showRange, showStatistic } from '../study/measures.js';
import { chanceInterval, type Spread, spreadOf } from '../study/statistics.js';
import { clockTime } from '../wording.js';
import type { Gauge, GaugesPanel, Line, LinesPanel } from './page.js';

/** The runs that one line or bar of a chart is drawn from. */
export interface ChartSource extends VariantResults {
  label: string;
  color: number;
}

/** The most variants for which spread bands are drawn. More bands than this would hide each other. */
export const MAX_BANDS = 4;
const SURVIVAL_POINTS = 300;
const MINUTE = 60;

/** The wave phases before any repeat, as the pack times them. */
function phasesOf({ waves }: Pack, duration: number): { at: number; name: string; until: number }[] {
  const end = Math.min(duration, waves?.repeat?.end ?? duration);
  const phases = waves?.phases.filter(({ at }) => at < end) ?? [];
  return phases.map(({ at, name }, index) => ({ at, name, until: phases[index + 1]?.at ?? end }));
}

/** An empty chart with a point for each interval of a run. */
export function timeAxis({ runs, pack, duration }: VariantResults): LinesPanel {
  const spans = spansOf(runs[0].timeline, duration);
  const phases = phasesOf(pack, duration);
  const moments = spans.map(([from, to]) => {
    const phase = phases.find(({ at, until }) => at <= from && from < until);
    return `${clockTime(from)} to ${clockTime(to)}${phase?.name ? `, ${phase.name}` : ''}`;
  });
  const marks = phases.map(({ at }) => at).filter((at) => at > 0);
  return { kind: 'lines', duration, times: spans.map(([from, to]) => (from + to) / 2), moments, marks, lines: [] };
}

const isRunningTotal = (series: Series): boolean => series === 'xp' || series === 'deaths';

/** The values to plot for a series: levels as they are, running totals, and the rest per minute. */
function plotted(timeline: Timeline, series: Series, duration: number): number[] {
  const values = timeline[series];
  if (series === 'near' || series === 'pool' || series === 'intensity') return values;
  if (isRunningTotal(series)) return values.map((_, at) => sum(values.slice(0, at + 1)));
  return spansOf(timeline, duration).map(([from, to], at) => (values[at] * MINUTE) / (to - from));
}

/** The median and the spread of a timeline. */
export function timeChart(sources: readonly ChartSource[], series: Series): LinesPanel {
  const axis = timeAxis(sources[0]);
  const lines = sources.map(({ label, color, runs, duration }): Line => {
    const rows = runs.map(({ timeline }) => plotted(timeline, series, duration));
    const spreads = axis.times.map((_, at) => spreadOf(rows.map((row) => row[at])));
    const [values, low, high] = (['median', 'p10', 'p90'] as const).map((name) =>
      spreads.map((spread) => spread[name]),
    );
    return { label, color, values, ...(runs.length > 1 && sources.length <= MAX_BANDS && { band: { low, high } }) };
  });
  // A running total is plotted at the end of its interval, not in the middle.
  const ends = spansOf(sources[0].runs[0].timeline, axis.duration).map(([, to]) => to);
  return { ...axis, lines, ...(isRunningTotal(series) && { times: ends, moments: ends.map(clockTime) }) };
}

/** The share of runs in which the bot has not yet died, with its 95% interval. */
export function survivalChart(sources: readonly ChartSource[]): LinesPanel {
  const [{ duration }] = sources;
  const times = Array.from({ length: SURVIVAL_POINTS + 1 }, (_, at) => (at * duration) / SURVIVAL_POINTS);
  const lines = sources.map(({ label, color, runs }): Line => {
    const living = times.map((time) => runs.filter(({ survival }) => survival === null || survival > time).length);
    const [low, high] = [0, 1].map((end) => living.map((count) => 100 * chanceInterval(count, runs.length)[end]));
    const values = living.map((count) => (100 * count) / runs.length);
    return { label, color, values, ...(runs.length > 1 && sources.length === 1 && { band: { low, high } }) };
  });
  return { ...timeAxis(sources[0]), times, moments: times.map(clockTime), lines, shares: true };
}

export interface Bar extends Pick<Gauge, 'label' | 'detail' | 'color'> {
  spread: Spread | null;
}

/** Medians as bars on one scale, with their spreads. Those without a value are left out. */
export function barChart(bars: readonly Bar[], measure: Pick<Measure, 'unit'> = {}): GaugesPanel {
  const longest = bars.reduce((most, { spread }) => Math.max(most, spread?.p90 ?? 0), 0) || 1;
  const gauges = bars.flatMap(({ spread, ...bar }): Gauge[] => {
    if (!spread) return [];
    const [text, subtext] = [showStatistic(measure, spread, 'median'), showRange(measure, spread)];
    const range: Gauge['range'] = subtext ? [spread.p10 / longest, spread.p90 / longest] : undefined;
    return [{ ...bar, text, subtext, value: spread.median / longest, range }];
  });
  return { kind: 'gauges', gauges };
}
