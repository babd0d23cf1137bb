import { start as startWith } from './mobwright.js';

/** @type {import('../types.js').EngineModule['start']} */
export const start = (crowd) => startWith(crowd, { kernel: 'js' });
