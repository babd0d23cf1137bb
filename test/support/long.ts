/** True under `npm run trials`, which runs the slowest tests, and the trials at their full size. */
export const LONG = process.env.TRIALS === 'long';

/** How many cases a slow property test tries: `usual`, eight times that in the trials, or `RUNS`. */
export const runs = (usual: number): number => Number(process.env.RUNS ?? (LONG ? 8 * usual : usual));
