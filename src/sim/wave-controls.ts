import type { DirectorState } from './api/views.js';
import type { Controller } from './controller.js';
import type { Range, Scaling } from './pack/values.js';
import { viewDirector } from './population/director.js';

/** The game's hand on the pack's waves. Every property is saved with the world. */
export class WaveControls {
  readonly #controller: Controller;

  /** @internal */
  constructor(controller: Controller) {
    this.#controller = controller;
  }

  /** While false, the wave clock stops and nothing arrives. */
  get enabled(): boolean {
    return this.#controller.state.values.wavesEnabled;
  }
  set enabled(value: boolean) {
    this.#controller.run('waves.enabled', value);
  }

  /** The wave clock, in seconds. Setting it forward skips the scheduled entries on the way. */
  get time(): number {
    return this.#controller.state.values.waveTime;
  }
  set time(value: number) {
    this.#controller.run('waves.time', value);
  }

  /** A factor on how often the phases spawn their picks. The clock keeps its pace. */
  get rate(): number {
    return this.#controller.state.values.waveRate;
  }
  set rate(value: number) {
    this.#controller.run('waves.rate', value);
  }

  /** Factors on all that waves bring, on top of the pack's. One number sets all four. */
  get scaling(): Scaling {
    return Object.freeze({ ...this.#controller.state.values.waveScaling });
  }
  set scaling(value: Partial<Scaling> | number) {
    this.#controller.run('waves.scaling', value);
  }

  /** How the director stands, if the pack has one. */
  get director(): DirectorState | undefined {
    return viewDirector(this.#controller.state);
  }

  /** How far from a player waves arrive. */
  get ring(): Range {
    return Object.freeze([...this.#controller.state.values.waveRing] as const);
  }
  set ring(value: Range) {
    this.#controller.run('waves.ring', value);
  }
}
