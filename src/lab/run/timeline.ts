import type { Timeline } from './results.js';

const MAX_INTERVALS = 72;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const HOUR = 3600;

export function emptyTimeline(duration: number): Timeline {
  const least = duration / MAX_INTERVALS;
  const interval = ROUND_SECONDS.find((seconds) => seconds >= least) ?? Math.ceil(least / HOUR) * HOUR;
  const zeros = (): number[] => new Array(Math.max(1, Math.ceil(duration / interval))).fill(0);
  return {
    interval,
    near: zeros(),
    pool: zeros(),
    evicted: zeros(),
    leashed: zeros(),
    refused: zeros(),
    damageTaken: zeros(),
    deaths: zeros(),
    xp: zeros(),
    spent: zeros(),
    intensity: zeros(),
  };
}

/** The seconds at which each interval begins and ends. */
export function spansOf({ interval, near }: Timeline, duration: number): [from: number, to: number][] {
  return near.map((_, at) => [at * interval, Math.min((at + 1) * interval, duration)]);
}
