import { start as startWith } from './mobwright.js';

export const start = (crowd) => startWith(crowd, 'js');
