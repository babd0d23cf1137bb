import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { css } from '../art/color.js';
import { el } from './dom.js';

const HEIGHT = 84;

/** A line chart of the last `seconds` of one or more live values, with a line for each colour. */
export class Chart {
  readonly element: HTMLElement;
  readonly #plot: UPlot;
  readonly #data: [number[], ...number[][]];

  constructor(
    label: string,
    colors: number[],
    private readonly seconds: number,
    signal: AbortSignal,
  ) {
    this.element = el('div.chart', { role: 'img', ariaLabel: label });
    this.#data = [[], ...colors.map(() => [])];
    const line = (color: string, at: number): UPlot.Series => ({
      stroke: color,
      fill: at === 0 ? `${color}26` : undefined,
      width: 2,
      points: { show: false },
    });
    const options: UPlot.Options = {
      width: 280,
      height: HEIGHT,
      padding: [8, 0, 8, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_plot, _low, high) => [Math.max(0, high - seconds), Math.max(high, seconds)] },
        y: { range: (_plot, _low, high) => [0, Math.max(1, high * 1.1)] },
      },
      axes: [
        { show: false },
        {
          size: 30,
          space: 22,
          stroke: '#8f96bd',
          font: '10px sans-serif',
          ticks: { show: false },
          grid: { stroke: '#ffffff10', width: 1 },
        },
      ],
      series: [{}, ...colors.map(css).map(line)],
    };
    this.#plot = new UPlot(options, this.#data, this.element);
    signal.addEventListener('abort', () => this.#plot.destroy());
  }

  /** Adds a point to each line. If `time` is earlier than the last point's, the chart is cleared first. */
  add(time: number, ...values: number[]): void {
    const [times] = this.#data;
    if (time === times.at(-1)) return;
    const stale = time < (times.at(-1) ?? 0) ? times.length : times.filter((at) => at < time - this.seconds).length;
    for (const [index, column] of this.#data.entries()) {
      column.splice(0, stale);
      column.push(index === 0 ? time : values[index - 1]);
    }
  }

  draw(): void {
    const width = this.element.clientWidth;
    if (width === 0) return;
    if (width !== this.#plot.width) this.#plot.setSize({ width, height: HEIGHT });
    this.#plot.setData(this.#data);
  }
}
