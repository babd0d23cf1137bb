import type { Written } from './field-types.js';
import type { SPAWN } from './fields/spawn.js';

/** A spawn point of residents: an entry of a pack's `spawns`, or the argument of `addSpawn`. */
export interface SpawnSource<Ref = string | number, Text = string> extends Written<typeof SPAWN, Ref, Text> {}
