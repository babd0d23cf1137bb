// The clock and the statistics that the benchmarks share. It also runs in a browser.

/** Browsers do not tell processor time, and Windows counts it too coarsely. */
const hasProcessorTime = globalThis.process?.cpuUsage !== undefined && process.platform !== 'win32';

/**
 * The milliseconds that `action` takes: the lesser of the time that passed and the processor time used. The first
 * leaves out the work of background threads, and the second the wait for a core on a busy machine.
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

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The least value that `share` of them do not exceed. */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

export const median = (values) => (percentile(values, 0.5) + values.toSorted((a, b) => a - b)[values.length >> 1]) / 2;

/** The median ratio of two runners' times, turn by turn, over the turns that both took. */
export const ratioOf = (turns, others) => median(turns.slice(0, others.length).map((own, turn) => own / others[turn]));

/**
 * Has the actions take turns of `calls` calls, so that a busy machine slows them alike. Returns for each action the
 * milliseconds of every call, and the mean of each turn. One that has used up its milliseconds in `allowances`
 * takes no more turns.
 */
export function takeTurns(actions, { turns, calls, allowances = [], afterTurn }) {
  const records = actions.map(() => ({ calls: [], turns: [] }));
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, action] of actions.entries()) {
      const record = records[index];
      if (sum(record.calls) > (allowances[index] ?? Infinity)) continue;
      // Untimed: it refills the caches that the others have emptied.
      action();
      const times = Array.from({ length: calls }, () => time(action));
      record.calls.push(...times);
      record.turns.push(sum(times) / calls);
    }
    afterTurn?.();
  }
  return records;
}
