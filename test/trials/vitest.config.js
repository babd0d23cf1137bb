import { defineConfig } from 'vitest/config';
import { settings } from '../../vitest.config.js';

/** Besides the trials, these have tests that are too slow for every change. */
const SLOW = ['test/{files/limits,lab/fleeing,crowd/settling}.test.ts', 'test/package/*.package.ts'];

/** `npm run trials`: the trials at their full size. They measure times, so only one file runs at once. */
export default defineConfig({
  test: {
    ...settings,
    include: ['test/**/trials/*.test.ts', ...SLOW],
    env: { TRIALS: 'long' },
    maxWorkers: 1,
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
