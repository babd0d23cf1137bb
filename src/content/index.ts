export { defineBehavior } from './behaviors.js';
export { defineEffect } from './custom-effects.js';
export { definePack, type Pack, type PackOptions } from './define-pack.js';
export { PackError, type Problem } from './problems.js';
export type { EnemySource, PackSource, SpawnSource } from './source.js';
