/** Sums and averages. They do not come from jStat, so that a bundle that only plays runs leaves that library out. */

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The value that lies `share` (0 to 1) of the way through the sorted values, interpolated between its neighbours. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below === above ? below : below + (position % 1) * (above - below);
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
