import { defineConfig } from 'vitest/config';
import { settings } from '../../vitest.config.js';

/** `npm run test:package`. These pack, install and build the package anew, so `npm test` leaves them out. */
export default defineConfig({
  test: { ...settings, include: ['test/package/*.package.ts'], testTimeout: 300_000, hookTimeout: 600_000 },
});
