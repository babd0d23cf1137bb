export { createEnemyStore } from './create-store.js';
export type * from './types.js';
