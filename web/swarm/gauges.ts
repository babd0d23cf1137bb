import type { World } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Timings } from '../local/local-scene.js';
import { Chart } from '../ui/chart.js';
import { Choice, colorKey, note, Stat, section, stats } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { whole } from '../ui/format.js';
import type { Kernel } from './vortex.js';

const COUNTS = [1, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200].map((thousands) => thousands * 1000);
const USUAL_COUNT = 50_000;
const KERNELS = [
  ['wasm', 'WebAssembly'],
  ['js', 'JavaScript'],
] as const;

/** The controls for the swarm's size and kernel, and the timings that they produce. */
export class Gauges {
  readonly element: HTMLElement;
  readonly sections: HTMLElement[];
  kernel: Kernel = 'wasm';
  readonly #slider = el('input', { type: 'range', ariaLabel: 'Swarm size', min: '0', max: `${COUNTS.length - 1}` });
  readonly #alive = el('output', { ariaLabel: 'Chasers', ariaLive: 'off' });
  readonly #step = new Stat('ms a step', PALETTE.lime);
  readonly #draw = new Stat('ms to draw', PALETTE.sky);
  readonly #each = new Stat('ns an enemy');
  readonly #kernels: Choice<Kernel>;
  readonly #chart: Chart;
  readonly #opened = performance.now();
  #chartedTick = 0;
  #sliding = false;

  constructor(wanted: number, signal: AbortSignal, actions: { resize(): void; useKernel(kernel: Kernel): void }) {
    this.#slider.valueAsNumber = Math.max(
      0,
      COUNTS.findLastIndex((count) => count <= (wanted || USUAL_COUNT)),
    );
    this.#slider.oninput = () => {
      this.#sliding = true;
      this.#slider.ariaValueText = whole(this.count);
      setText(this.#alive, whole(this.count));
    };
    this.#slider.onpointerup = () => {
      this.#sliding = false;
    };
    this.#slider.onchange = () => {
      this.#sliding = false;
      actions.resize();
    };
    this.#kernels = new Choice<Kernel>('Kernel', KERNELS, (kernel) => {
      this.kernel = kernel;
      actions.useKernel(kernel);
    });
    this.#chart = new Chart('Step and draw time', [PALETTE.sky, PALETTE.lime], 20, signal);
    this.element = el(
      'div.gauges.card',
      {},
      el('p', {}, this.#alive, ' chasers'),
      this.#slider,
      stats(this.#step, this.#draw, this.#each),
      this.#kernels.element,
    );
    this.sections = [
      section(
        'Milliseconds',
        this.#chart.element,
        colorKey({ Step: PALETTE.lime, Draw: PALETTE.sky }),
        note(
          'A step steers every chaser and keeps it off its neighbours. Drawing is one writeInstances and one instanced call, timed on the processor.',
        ),
      ),
      section(
        'Try',
        note(
          'Lead them with the pointer, and scroll to zoom in. Change kernels in mid-flight: the two agree bit for bit, so only the cost changes.',
        ),
      ),
    ];
  }

  get count(): number {
    return COUNTS[this.#slider.valueAsNumber];
  }

  updateUi(world: World, { step, draw }: Timings): void {
    if (!this.#sliding) setText(this.#alive, whole(world.count));
    this.#kernels.show(world.kernel);
    this.#step.set(step.toFixed(1));
    this.#draw.set(draw.toFixed(1));
    this.#each.set(whole((step * 1e6) / Math.max(1, world.count)));
    if (world.tick !== this.#chartedTick) this.#chart.add((performance.now() - this.#opened) / 1000, draw, step);
    this.#chartedTick = world.tick;
    this.#chart.draw();
  }
}
