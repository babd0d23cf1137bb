// What a pack sets, and a game may set again on a running world.
import type { Range } from './values.js';

export const OVERFLOWS = ['evict-oldest', 'evict-farthest', 'refuse'] as const;

/** Where waves and the leash put arrivals, if the pack does not say. */
export const DEFAULT_RING: Range = [80, 120];
