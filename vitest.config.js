import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Many tests wait on sockets and browsers, so no core is held back.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests import `mobwright` by name and get the built package, untransformed, as a user does.
    server: { deps: { external: [/\/dist\//] } },
  },
});
