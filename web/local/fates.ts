/** How enemies left their world. A world forgets that, so the page remembers it from the events that it has drawn. */
import type { WorldEvent } from 'mobwright';
import type { DrawnWorld } from './drawn-world.js';

export type Fate = WorldEvent<string, 'died' | 'despawned'>;

/** The latest fates that are kept for each world. The enemy's card reads its own within a few frames. */
const MOST_KEPT = 5000;

const fates = new WeakMap<DrawnWorld, Map<number, Fate>>();

export function noteFate(world: DrawnWorld, event: WorldEvent): void {
  if (event.kind !== 'died' && event.kind !== 'despawned') return;
  const kept = fates.get(world) ?? new Map<number, Fate>();
  fates.set(world, kept.set(event.id, event));
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as number);
}

export const fateOf = (world: DrawnWorld, id: number): Fate | undefined => fates.get(world)?.get(id);
