/**
 * An engine's module exports `start(crowd)`, which returns `{ step(playerX, playerY), places() }`; `places` returns
 * `{ count, x, y, radius }`. Above its `largest` crowd, an engine would take too long.
 */
export const ENGINES = {
  mobwright: { title: 'Mobwright', largest: Infinity, load: () => import('./mobwright.js') },
  twin: { title: "Mobwright, kernel: 'js'", largest: 100_000, load: () => import('./mobwright-twin.js') },
  baseline: { title: 'bitECS and a hash grid', largest: 100_000, load: () => import('./hash-grid.js') },
  floor: { title: 'Chase, no separation', largest: 100_000, load: () => import('./chase.js') },
};

export const LIBRARIES = Object.keys(ENGINES).filter((engine) => ENGINES[engine].library);
