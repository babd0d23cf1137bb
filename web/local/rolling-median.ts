const SAMPLES = 15;

/** The median of the latest samples. Unlike a mean, it is not thrown off by one slow frame. */
export class RollingMedian {
  readonly #samples: number[] = [];

  add(sample: number): void {
    if (this.#samples.push(sample) > SAMPLES) this.#samples.shift();
  }

  get value(): number {
    return this.#samples.toSorted((a, b) => a - b)[(this.#samples.length - 1) >> 1] ?? 0;
  }
}
