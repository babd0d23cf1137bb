import type { World } from '../../index.js';

/** Well under the most that `advance` accepts at once, so that a world with long ticks loses no time. */
const LONGEST_SLEEP_MS = 100;

/**
 * Calls `wake` whenever a step of the world is due, with the seconds since the last call, and returns a function that
 * stops it. Time is measured and `advance` keeps the remainder, so late timers add up to no drift.
 */
export function startClock(world: World, wake: (seconds: number) => void): () => void {
  const stepMs = 1000 / world.pack.tickRate;
  let last = performance.now();
  let running = true;
  let timer: NodeJS.Timeout;

  function sleep(): void {
    const dueIn = last + (1 - world.alpha) * stepMs - performance.now();
    timer = setTimeout(tick, Math.min(Math.max(1, Math.ceil(dueIn)), LONGEST_SLEEP_MS));
  }

  function tick(): void {
    const now = performance.now();
    const seconds = (now - last) / 1000;
    last = now;
    wake(seconds);
    if (running) sleep();
  }

  sleep();
  return () => {
    running = false;
    clearTimeout(timer);
  };
}
