/** True under `npm run trials`, which runs the slowest tests, and the trials at their full size. */
export const LONG = process.env.TRIALS === 'long';
