import type { World } from '../../index.js';

/** Seconds between JSON reports of something that moves. */
export const REPORT_INTERVAL = 0.2;
/** This is well below the most time that `advance` accepts in one call, so a world with long ticks loses no time. */
const MAX_SLEEP_MS = 100;
/** A tolerance, in seconds, for rounding errors in the sum of the steps' lengths. */
const EPSILON = 1e-4;

/** The seconds that a zone has stepped. Unlike the world's own time, a restore never turns it back. */
export class GameClock {
  seconds = 0;

  after(seconds: number): number {
    return this.seconds + seconds;
  }

  reached(deadline: number): boolean {
    return this.seconds + EPSILON >= deadline;
  }

  /** The next multiple of `interval`. */
  nextMultiple(interval: number): number {
    return (Math.floor((this.seconds + EPSILON) / interval) + 1) * interval;
  }
}

/**
 * Calls `wake` whenever a step of the world is due, with the seconds since the last call, and returns a function that
 * stops it. Time is measured and `advance` keeps the remainder, so late timers add up to no drift.
 */
export function startClock(world: World, wake: (seconds: number) => void): () => void {
  let last = performance.now();
  let running = true;
  let timer: NodeJS.Timeout;

  function sleep(): void {
    const dueIn = last + ((1 - world.alpha) * 1000) / world.pack.tickRate - performance.now();
    timer = setTimeout(tick, Math.min(Math.max(1, Math.ceil(dueIn)), MAX_SLEEP_MS));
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
