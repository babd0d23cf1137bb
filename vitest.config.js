import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

export const settings = {
  // Many tests wait on sockets and browsers, so there is a worker more than there are cores.
  maxWorkers: availableParallelism() + 1,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Tests import `mobwright` by name and get the built package, untransformed, as a user does.
  server: { deps: { external: [/\/dist\//] } },
};

/**
 * These replace modules or globals, or count the instances of WebAssembly, so each has a process of its own. All the
 * others share processes, in which the library, Playwright and the server are loaded and optimised once.
 */
const APART = [
  'test/crowd/kernels.test.ts',
  'test/cli/admin.test.ts',
  'test/levels/{files,samples}.test.ts',
  'test/playground/looks.test.ts',
  'test/**/trials/*.test.ts',
];

export default defineConfig({
  test: {
    maxWorkers: settings.maxWorkers,
    projects: [
      { test: { ...settings, name: 'apart', include: APART } },
      {
        test: {
          ...settings,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...APART],
          isolate: false,
          restoreMocks: true,
        },
      },
    ],
  },
});
