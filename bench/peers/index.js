/** @import { Engine } from '../types.js' */

/** The name under which `--against` enters a second build of Mobwright. */
export const OTHER_BUILD = 'other';

/** @type {Record<string, Engine>} */
export const ENGINES = {
  mobwright: { title: 'Mobwright', plays: ['frame', 'step'], largest: Infinity, load: () => import('./mobwright.js') },
  js: {
    title: "Mobwright, kernel: 'js'",
    plays: ['frame', 'step'],
    largest: 100_000,
    load: () => import('./mobwright-js.js'),
  },
  baseline: { title: 'Hand-written loop', plays: ['frame'], largest: 100_000, load: () => import('./sorted-loop.js') },
  bitecs: { title: 'bitECS and a hash grid', plays: ['step'], largest: 100_000, load: () => import('./hash-grid.js') },
  recast: {
    title: 'recast-navigation',
    library: true,
    plays: ['step'],
    largest: 10_000,
    load: () => import('./recast.js'),
  },
  rapier: {
    title: 'Rapier',
    library: true,
    plays: ['step'],
    largest: 10_000,
    largestIn: { mixed: 1000 },
    load: () => import('./rapier.js'),
  },
  yuka: {
    title: 'Yuka',
    library: true,
    plays: ['step'],
    largest: 10_000,
    largestIn: { mixed: 1000 },
    load: () => import('./yuka.js'),
  },
  floor: { title: 'Chase, no separation', plays: ['step'], largest: Infinity, load: () => import('./chase.js') },
};

export const LIBRARIES = Object.keys(ENGINES).filter((engine) => ENGINES[engine].library);

/** @param {string} engine */
export const titleOf = (engine) => (engine === OTHER_BUILD ? 'The other build' : ENGINES[engine].title);
