// The program of a worker thread: it plays each job that it is sent.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { buildBench, type Job, type Plan, playJob } from './jobs.js';

const bench = await buildBench(workerData as Plan);
const port = parentPort as MessagePort;
// A run that fails ends the thread with its error, which the study hears.
for await (const [job] of process.getBuiltinModule('node:events').on(port, 'message')) {
  port.postMessage(await playJob(bench, job as Job));
}
