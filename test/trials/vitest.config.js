import { defineConfig } from 'vitest/config';
import { settings } from '../../vitest.config.js';

/** `npm run trials`: the trials at their full size. They measure times, so only one file runs at once. */
export default defineConfig({
  test: { ...settings, include: ['test/**/trials/*.test.ts'], env: { TRIALS: 'long' }, maxWorkers: 1 },
});
