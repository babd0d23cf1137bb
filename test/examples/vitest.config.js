import { defineConfig } from 'vitest/config';
import { settings } from '../../vitest.config.js';

/** `npm run test:examples`. These install each example's own libraries, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    ...settings,
    include: ['test/examples/*.example.ts'],
    testTimeout: 240_000,
    hookTimeout: 300_000,
    // Software WebGL may draw only a frame or two a second.
    expect: { poll: { timeout: 90_000, interval: 250 } },
  },
});
