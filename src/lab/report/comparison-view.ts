import { labelOf, showChange, showInterval, showMeans } from '../findings/comparison.js';
import { hasHorde, hasResidents, MEASURES, type MeasureName, mainMeasures } from '../study/measures.js';
import type { MeasuredDifference, Study } from '../study/results.js';
import { pairedEstimate } from '../study/statistics.js';
import { amount, counted } from '../wording.js';
import { barChart, type ChartSource, MAX_BANDS, timeAxis } from './charts.js';
import { dangerCharts } from './danger-panels.js';
import { hordeCharts } from './horde-panels.js';
import type { Gauge, Line, Panel, View } from './page.js';
import { xpChart } from './resident-panels.js';

const VERDICTS: Record<MeasuredDifference['verdict'], string> = {
  clear: 'clear',
  possible: 'possible',
  unclear: 'may be noise',
  same: 'the same',
};

const reachOf = ({ difference, interval }: MeasuredDifference): number =>
  Math.max(...(interval ?? [difference]).map(Math.abs));

/** A gauge for a difference. Zero is in the middle, and the ends of the gauge are `reach` either side of it. */
function gaugeOf(label: string, color: number, difference: MeasuredDifference, reach: number): Gauge {
  const { verdict, interval } = difference;
  const place = (value: number): number => 0.5 + value / (2 * reach || 1);
  return {
    label,
    color,
    detail: `${showMeans(difference)}, ${VERDICTS[verdict]}`,
    text: showChange(difference, difference.difference),
    subtext: verdict === 'same' ? '' : showInterval(difference),
    value: place(difference.difference),
    range: interval ? [place(interval[0]), place(interval[1])] : undefined,
    mark: 0.5,
    tone: verdict === 'clear' ? undefined : 'faint',
  };
}

/**
 * The panels of differences. Two variants get a single panel. A sweep gets one for each measure, so that its settings
 * can be read on one scale.
 */
function differencePanels({ variants, duration }: Study, names: MeasureName[]): Panel[] {
  const [baseline, ...others] = variants;
  const note = `The mean difference from ${baseline.label} on the same seeds, with its 95% confidence interval. The tick is no difference.`;
  if (others.length === 1) {
    const gauges = others[0].differences.map((each) =>
      gaugeOf(labelOf(each, variants, duration), 1, each, reachOf(each)),
    );
    return [{ kind: 'gauges', title: others[0].label, note, wide: true, gauges }];
  }
  return names.flatMap((name): Panel[] => {
    const rows = variants.flatMap(({ label, differences }, color) =>
      differences.filter(({ measure }) => measure === name).map((difference) => ({ label, color, difference })),
    );
    if (rows.every(({ difference }) => difference.verdict === 'same')) return [];
    const reach = Math.max(...rows.map(({ difference }) => reachOf(difference)));
    const gauges = rows.map(({ label, color, difference }) => gaugeOf(label, color, difference, reach));
    const title = labelOf(rows[0].difference, variants, duration);
    return [{ kind: 'gauges', title, note: 'The mean difference, with its 95% interval.', gauges }];
  });
}

/** A chart of the difference in nearby enemies over time, which shows when in the run the variants diverge. */
function nearDifference([baseline, ...others]: readonly ChartSource[]): Panel {
  const axis = timeAxis(baseline);
  const lines = others.map(({ label, color, runs }): Line => {
    const estimates = axis.times.map((_, at) =>
      pairedEstimate(runs.map(({ timeline }, run) => timeline.near[at] - baseline.runs[run].timeline.near[at])),
    );
    const [low, high] = [0, 1].map((end) => estimates.map(({ interval }) => interval?.[end] ?? 0));
    const banded = runs.length > 1 && others.length <= MAX_BANDS;
    return {
      label,
      color,
      values: estimates.map(({ difference }) => difference),
      ...(banded && { band: { low, high } }),
    };
  });
  const band = lines[0].band ? ' The band is the 95% interval of each moment taken alone.' : '';
  const note = `The mean difference in enemies within ${amount(baseline.near)}.${band}`;
  return { title: 'When the pressure differs', note, wide: true, ...axis, lines, level: 0 };
}

export function comparisonView(study: Study, sources: readonly ChartSource[]): View {
  const packs = sources.map(({ pack }) => pack);
  const names = mainMeasures(packs);
  const [{ label: baseline, runs }] = sources;
  const [horde, residents] = [packs.some(hasHorde), packs.some(hasResidents)];
  const medians = names.flatMap((name): Panel[] => {
    const bars = sources.map(({ label, color, summary }) => ({ label, color, spread: summary[name] }));
    if (!bars.some(({ spread }) => spread?.max)) return [];
    return [{ title: MEASURES[name].label, note: '', ...barChart(bars, MEASURES[name]) }];
  });
  const gates = study.variants.flatMap(({ label, gates }) =>
    gates.map((gate) => ({ ...gate, message: `${label}: ${gate.message}` })),
  );
  return {
    label: 'Comparison',
    findings: study.findings,
    key: `Means of ${counted(runs.length, 'run')} on the same seeds, against ${baseline}. A change is stated, and marked clear below, only if it stands after allowing for the number of comparisons.`,
    gates,
    tiles: [],
    sections: [
      {
        title: `Differences from ${baseline}`,
        panels: [...differencePanels(study, names), ...(horde ? [nearDifference(sources)] : [])],
      },
      {
        title: sources.length > MAX_BANDS ? 'Medians over time' : 'Medians over time, and the middle 80% of runs',
        panels: [
          ...(horde ? hordeCharts(sources) : []),
          ...dangerCharts(sources),
          ...(residents ? [{ ...xpChart(sources), wide: true }] : []),
        ],
      },
      { title: 'Whole runs: medians, and the middle 80%', panels: medians },
    ],
  };
}
