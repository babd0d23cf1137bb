/** The import arrows: what each folder of `src` may import besides itself. */
const library = (names) => `node_modules/(${names})/`;
const PUBLIC_WORLD = '^src/index\\.ts$';
const CHECKS = '^src/sim/api/checks\\.ts$';
const ARROWS = {
  sim: [],
  content: [CHECKS, '^src/sim/pack/', '^src/sim/space/(terrain|walls/grid-terrain)\\.ts$'],
  navmesh: [CHECKS, '^src/sim/(pack|space)/', '^src/content/', library('navcat')],
  packs: ['^src/content/', '^src/sim/pack/'],
  files: [
    CHECKS,
    '^src/sim/space/create-terrain\\.ts$',
    '^src/(content|navmesh)/',
    '^src/sim/pack/',
    'node_modules/',
    '^csv-parse/sync$',
    '^[a-z_/]+$',
  ],
  wire: ['^src/sim/(api|pack)/'],
  server: [
    PUBLIC_WORLD,
    CHECKS,
    '^src/sim/pack/aspd\\.ts$',
    '^src/sim/pack/nearest-name\\.ts$',
    '^src/wire/',
    'node_modules/',
    '^[a-z_/]+$',
  ],
  client: [CHECKS, '^src/wire/', library('socket\\.io-(client|parser)')],
  zustand: [PUBLIC_WORLD, CHECKS, '^src/packs/', library('zustand')],
  games: [PUBLIC_WORLD, '^src/packs/', '^src/lab/bots/'],
  lab: [
    PUBLIC_WORLD,
    CHECKS,
    '^src/sim/probe\\.ts$',
    library('fflate|jstat'),
    '^src/content/',
    '^src/navmesh/link\\.ts$',
    '^worker_threads$',
  ],
};

/** The layers of `src/sim`. Each may import only itself and those before it. All else in `src/sim` is its front. */
const LAYERS = ['pack', 'api', 'state', 'space', 'bodies', 'effects', 'ai', 'population'];

module.exports = {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: { path: '^(src|web)/' }, to: { circular: true } },
    ...LAYERS.map((layer, index) => ({
      name: `sim-${layer}-layer`,
      severity: 'error',
      from: { path: `^src/sim/${layer}/` },
      to: { pathNot: `^src/sim/(${LAYERS.slice(0, index + 1).join('|')})/` },
    })),
    ...Object.entries(ARROWS).map(([folder, allowed]) => ({
      name: `${folder}-imports`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { pathNot: [`^src/${folder}/`, ...allowed] },
    })),
    {
      name: 'public-entries-only',
      severity: 'error',
      from: { path: '^(web|examples)/' },
      to: { path: '^src/' },
    },
    {
      name: 'runs-anywhere',
      comment: 'These entries must load in a browser.',
      severity: 'error',
      from: {
        path: '^src/(index|packs/index|files/yaml|zustand/index|client/index|lab/index|games/index|navmesh/index)\\.ts$',
      },
      to: { path: '^(node:)?(fs|fs/promises|path|url|os|crypto|http|util|worker_threads)$', reachable: true },
    },
  ],
  options: { doNotFollow: { path: 'node_modules|^dist/' }, exclude: '/assembly/', tsPreCompilationDeps: true },
};
