// biome-ignore-all lint/complexity/useMathMinMax: these match `pmin` and `pmax`, which treat -0 and NaN unlike `Math`

export const lesser = (a: number, b: number): number => (b < a ? b : a);
export const greater = (a: number, b: number): number => (a < b ? b : a);
export const clamp = (value: number, low: number, high: number): number => lesser(greater(value, low), high);
