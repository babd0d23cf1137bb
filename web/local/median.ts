const SAMPLES = 15;

/** The middle of the latest samples, which one slow frame does not move. */
export class Median {
  readonly #samples: number[] = [];

  add(sample: number): void {
    if (this.#samples.push(sample) > SAMPLES) this.#samples.shift();
  }

  get value(): number {
    return this.#samples.toSorted((a, b) => a - b)[(this.#samples.length - 1) >> 1] ?? 0;
  }
}
