export type { EnemySource, Pack, PackOptions, PackSource, Problem, SpawnSource } from './content/index.js';
export { defineBehavior, definePack, PackError } from './content/index.js';
