import type { Playback } from 'mobwright/recording';
import type { Fate } from '../local/fates.js';

/** Finds how an enemy left, if it has, since a seek skips the event that says so. It ends at the step where it began. */
export function findFate(playback: Playback, id: number): Fate | undefined {
  const { step, world } = playback;
  const isGone = (): boolean => world.explain(id).state === 'gone';
  if (!isGone()) return undefined;
  let [before, after] = [0, step];
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    playback.seek(middle);
    if (isGone()) after = middle;
    else before = middle;
  }
  playback.seek(before);
  const fate = playback
    .next()
    .find((event): event is Fate => /^(died|despawned)$/.test(event.kind) && (event as Fate).id === id);
  playback.seek(step);
  return fate;
}
