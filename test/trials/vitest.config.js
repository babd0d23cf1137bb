import { defineConfig } from 'vitest/config';
import { settings } from '../../vitest.config.js';

/** Besides the trials, these have tests or numbers of cases that are too slow for every change. */
const SLOW = [
  'test/{skills,walls,world}/random-play.test.ts',
  'test/{files,importers}/damage.test.ts',
  'test/crowd/{kernels,settling}.test.ts',
  'test/determinism/{engines,restoring}.test.ts',
  'test/{files/limits,lab/fleeing,packs/source,residents/invariants,saves/random-patches}.test.ts',
  'test/package/*.package.ts',
];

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
