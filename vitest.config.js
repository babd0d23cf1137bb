import { configDefaults, defineConfig } from 'vitest/config';

export const settings = {
  // Many tests wait on sockets and browsers, so no core is held back.
  maxWorkers: '100%',
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Tests import `mobwright` by name and get the built package, untransformed, as a user does.
  server: { deps: { external: [/\/dist\//] } },
};

/** These only call the library, so their files share processes, in which it is loaded and optimised once. */
const RULES = 'test/{factions,fights,frames,horde,skills,residents,world,walls,saves,zustand,packs}/**/*.test.ts';
/** These share processes too, since loading Playwright and the server takes longer than most of their tests. */
const PAGES = 'test/playground/!(looks).test.ts';

export default defineConfig({
  test: {
    maxWorkers: settings.maxWorkers,
    projects: [
      {
        test: {
          ...settings,
          name: 'apart',
          include: ['test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, RULES, PAGES],
        },
      },
      { test: { ...settings, name: 'pages', include: [PAGES], isolate: false } },
      { test: { ...settings, name: 'rules', include: [RULES], isolate: false, restoreMocks: true } },
    ],
  },
});
