import { LabError, messageOf } from '../error.js';
import type { Job, Plan, Played } from './jobs.js';

/** Plays the jobs on worker threads, each taking the next when it is free. The results are in the jobs' order. */
export async function playOnThreads(plan: Plan, jobs: Job[], count: number, onPlayed: () => void): Promise<Played[]> {
  // Not imported, so that bundlers for browsers can take this entry as it is.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const { once } = process.getBuiltinModule('node:events');
  const program = new URL(import.meta.resolve('./thread.js'));
  // A thread refuses to load a file under `--input-type`, which `node -e` scripts carry.
  const evaluated = process.execArgv.some((option) => option.startsWith('--input-type'));
  const options = { workerData: plan, execArgv: evaluated ? [] : undefined };
  const threads = Array.from({ length: count }, () => new Worker(program, options));
  const results: Played[] = [];
  const failures: { at: number; cause: unknown }[] = [];
  let next = 0;

  const keepBusy = async (thread: (typeof threads)[number]): Promise<void> => {
    thread.once('exit', (code) => thread.emit('error', new Error(`a run ended its thread, with code ${code}`)));
    // Heard by `once` while a job is out, and of no interest after.
    thread.on('error', () => {});
    while (next < jobs.length && failures.length === 0) {
      const at = next++;
      thread.postMessage(jobs[at]);
      try {
        [results[at]] = await once(thread, 'message');
      } catch (cause) {
        failures.push({ at, cause });
        return;
      }
      onPlayed();
    }
  };
  try {
    await Promise.all(threads.map(keepBusy));
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
  if (failures.length === 0) return results;
  // The earliest, which is the one that a single thread would have met.
  const [{ cause }] = failures.sort((a, b) => a.at - b.at);
  throw new LabError('run', messageOf(cause), { cause });
}
