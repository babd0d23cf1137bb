import { LabError, messageOf } from '../error.js';
import type { Job, JobResult, ThreadSetup } from './jobs.js';

/** Plays the jobs on worker threads, each taking the next when it is free. The results are in the jobs' order. */
export async function playOnThreads(
  threadSetup: ThreadSetup,
  jobs: Job[],
  count: number,
  onPlayed: () => void,
): Promise<JobResult[]> {
  // Loaded at run time rather than imported, so that browser bundlers do not try to resolve Node modules.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const { once } = process.getBuiltinModule('node:events');
  const program = new URL(import.meta.resolve('./thread.js'));
  // A thread refuses to load a file under `--input-type`, which `node -e` scripts carry.
  const evaluated = process.execArgv.some((option) => option.startsWith('--input-type'));
  const options = { workerData: threadSetup, execArgv: evaluated ? [] : undefined };
  const threads = Array.from({ length: count }, () => new Worker(program, options));
  const results: JobResult[] = [];
  const failures: { at: number; cause: unknown }[] = [];
  let next = 0;

  const keepBusy = async (thread: (typeof threads)[number]): Promise<void> => {
    thread.once('exit', (code) => thread.emit('error', new Error(`a run ended its thread, with code ${code}`)));
    // While a job is running, `once` receives the error. At other times it is ignored, and must not crash the process.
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
  // Report the failure of the earliest job, which is the one that a single thread would have hit.
  const [{ cause }] = failures.sort((a, b) => a.at - b.at);
  throw new LabError('run', messageOf(cause), { cause });
}
