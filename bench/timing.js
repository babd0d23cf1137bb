// The clock and the statistics that the benchmarks share. It also runs in a browser.

/** @import { Runner } from './types.js' */

/** Browsers do not tell processor time, and Windows counts it too coarsely. */
const hasProcessorTime = globalThis.process?.cpuUsage !== undefined && process.platform !== 'win32';

/**
 * The milliseconds that `action` takes: the lesser of the time that passed and the processor time used. The first
 * leaves out the work of background threads, and the second the wait for a core on a busy machine.
 * @param {() => unknown} action
 */
export function time(action) {
  const usedBefore = hasProcessorTime && process.cpuUsage();
  const start = performance.now();
  action();
  const passed = performance.now() - start;
  if (!usedBefore) return passed;
  const { user, system } = process.cpuUsage(usedBefore);
  return Math.min(passed, (user + system) / 1000);
}

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * The least value that `share` of them do not exceed.
 * @param {number[]} values
 * @param {number} share
 */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** @param {number[]} values */
export const median = (values) => (percentile(values, 0.5) + values.toSorted((a, b) => a - b)[values.length >> 1]) / 2;

/**
 * The ratios of two runners' times, turn by turn, over the turns that both took.
 * @param {number[]} turns
 * @param {number[]} others
 */
export const turnRatios = (turns, others) => turns.slice(0, others.length).map((own, turn) => own / others[turn]);

/**
 * @param {number[]} turns
 * @param {number[]} others
 */
export const ratioOf = (turns, others) => median(turnRatios(turns, others));

/**
 * Has the runners take turns of `calls` calls, so that a busy machine slows them alike. Returns for each runner the
 * milliseconds of every call, and the mean of each turn. One that has used up its milliseconds in `allowances`
 * takes no more turns.
 * @param {Omit<Runner, 'places'>[]} runners
 * @param {{ turns: number, calls: number, allowances?: number[], afterTurn?: () => void }} options
 */
export function takeTurns(runners, { turns, calls, allowances = [], afterTurn }) {
  /** @type {{ calls: number[], turns: number[] }[]} */
  const records = runners.map(() => ({ calls: [], turns: [] }));
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, { before, step }] of runners.entries()) {
      const record = records[index];
      if (sum(record.calls) > (allowances[index] ?? Infinity)) continue;
      // Untimed: it refills the caches that the others have emptied.
      before?.();
      step();
      const times = Array.from({ length: calls }, () => {
        before?.();
        return time(step);
      });
      record.calls.push(...times);
      record.turns.push(sum(times) / calls);
    }
    afterTurn?.();
  }
  return records;
}
