/**
 * An engine's module exports `start(crowd)`, which returns `{ step(playerX, playerY), places() }`; `places` returns
 * `{ count, x, y, radius }`. Above its `largest` crowd, or its `largestIn` a scene, an engine would take too long. One that reserves memory
 * ahead also exports `unusedBytes()`.
 */
export const ENGINES = {
  mobwright: { title: 'Mobwright', largest: Infinity, load: () => import('./mobwright.js') },
  twin: { title: "Mobwright, kernel: 'js'", largest: 100_000, load: () => import('./mobwright-twin.js') },
  baseline: { title: 'bitECS and a hash grid', largest: 100_000, load: () => import('./hash-grid.js') },
  recast: { title: 'recast-navigation', library: true, largest: 10_000, load: () => import('./recast.js') },
  rapier: {
    title: 'Rapier',
    library: true,
    largest: 10_000,
    largestIn: { mixed: 1000 },
    load: () => import('./rapier.js'),
  },
  yuka: { title: 'Yuka', library: true, largest: 10_000, largestIn: { mixed: 1000 }, load: () => import('./yuka.js') },
  floor: { title: 'Chase, no separation', largest: Infinity, load: () => import('./chase.js') },
};

export const LIBRARIES = Object.keys(ENGINES).filter((engine) => ENGINES[engine].library);
