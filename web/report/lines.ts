import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { el } from '../ui/dom.js';
import { clock } from '../ui/format.js';
import { COLORS, colorVariable, type PanelOf, tinted } from './model.js';

type Chart = PanelOf<'lines'>;

const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400, 864_000];
const FONT = '12px system-ui, sans-serif';
const NUMBER = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3, notation: 'compact' });

const themed = (name: string): string => getComputedStyle(document.body).getPropertyValue(name).trim();
const show = ({ shares }: Chart, value: number): string => NUMBER.format(value) + (shares ? '%' : '');

/** Draws the lines that mark the wave phases and the level, behind the data. */
function drawRules(plot: uPlot, { marks, level }: Chart): void {
  const { ctx, bbox } = plot;
  const rule = (dash: number[], x1: number, y1: number, x2: number, y2: number): void => {
    ctx.setLineDash(dash.map((length) => length * devicePixelRatio));
    ctx.beginPath();
    ctx.moveTo(x1, y1);
    ctx.lineTo(x2, y2);
    ctx.stroke();
  };
  ctx.save();
  ctx.lineWidth = devicePixelRatio;
  ctx.strokeStyle = themed('--muted');
  for (const x of marks.map((at) => plot.valToPos(at, 'x', true))) rule([1, 4], x, bbox.top, x, bbox.top + bbox.height);
  if (level !== undefined) {
    const y = plot.valToPos(level, 'y', true);
    rule([6, 4], bbox.left, y, bbox.left + bbox.width, y);
  }
  ctx.restore();
}

function optionsFor(chart: Chart, onCursor: (at: number | undefined) => void): Omit<uPlot.Options, 'width' | 'height'> {
  const paths = chart.shares ? uPlot.paths.stepped?.({ align: 1 }) : undefined;
  const series: uPlot.Series[] = [{}];
  const bands: uPlot.Band[] = [];
  for (const { color, band } of chart.lines) {
    const stroke = themed(colorVariable(color));
    const dash = color < COLORS ? undefined : [4 * Math.floor(color / COLORS), 4];
    series.push({ stroke, dash, width: 2, paths, points: { show: chart.times.length === 1 } });
    if (!band) continue;
    const edge = { stroke: 'transparent', width: 0, paths, points: { show: false } };
    bands.push({
      series: [series.length + 1, series.length],
      fill: `${stroke}${chart.lines.length > 1 ? '24' : '33'}`,
    });
    series.push(edge, { ...edge });
  }
  const axis = { stroke: themed('--muted'), font: FONT, ticks: { show: false } };
  const span = (_: uPlot, least: number, most: number): uPlot.Range.MinMax => {
    const top = Math.max(most, chart.level ?? 0, 0);
    return chart.shares ? [0, 102] : [Math.min(0, 1.06 * least), top > 0 || least < 0 ? 1.06 * top : 1];
  };
  return {
    series,
    bands,
    legend: { show: false },
    padding: [8, 18, 0, 0],
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false, range: [0, chart.duration] }, y: { range: span } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 56,
        incrs: TIME_STEPS,
        grid: { show: false },
        values: (_, ticks) => ticks.map(clock),
      },
      {
        ...axis,
        size: 44,
        grid: { stroke: themed('--edge'), width: 1 },
        values: (_, ticks) => ticks.map((tick) => show(chart, tick)),
      },
    ],
    hooks: {
      drawAxes: [(plot) => drawRules(plot, chart)],
      setCursor: [({ cursor }) => onCursor(cursor.idx ?? undefined)],
    },
  };
}

/** A chart over time. Pointing at it reads out that moment. */
export function drawLines(chart: Chart, signal: AbortSignal): HTMLElement {
  const { lines, times, moments, marks } = chart;
  const data = lines.flatMap(({ values, band }) => (band ? [values, band.low, band.high] : [values]));
  if (!chart.shares && data.every((values) => values.every((value) => value === 0))) {
    return el('p.nothing', {}, 'Zero throughout');
  }

  const hint = marks.length > 0 ? 'Dotted lines are wave phases. Point for values.' : 'Point for values.';
  const moment = el('li.moment', {}, hint);
  const readings = lines.map(() => el('b'));
  const keys = lines.map(({ label, color }, at) =>
    tinted(el('li.keyed', {}, lines.length > 1 && `${label} `, readings[at]), color),
  );
  const read = (at: number | undefined): void => {
    moment.textContent = at === undefined ? hint : moments[at];
    for (const [index, { values, band }] of lines.entries()) {
      const range = at !== undefined && band ? ` (${show(chart, band.low[at])} to ${show(chart, band.high[at])})` : '';
      readings[index].textContent = at === undefined ? '' : show(chart, values[at]) + range;
      keys[index].hidden = lines.length === 1 && at === undefined;
    }
  };
  read(undefined);

  const frame = el('div.plot', { role: 'img', ariaLabel: `${chart.title}: a chart over time` });
  const plot = new uPlot({ ...optionsFor(chart, read), width: 300, height: 200 }, [times, ...data], frame);
  const observer = new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: frame.clientHeight }));
  observer.observe(frame);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    plot.destroy();
  });
  return el('div.chart', {}, frame, el('ul.legend', {}, ...keys, moment));
}
