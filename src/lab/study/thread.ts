// The program of a worker thread: it plays each job that it is sent.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import '../../navmesh/link.js';
import { buildRunSetup, type Job, playJob, type ThreadSetup } from './jobs.js';

const setup = await buildRunSetup(workerData as ThreadSetup);
const port = parentPort as MessagePort;
// If a run throws, the thread ends with that error, and `playOnThreads` reports it.
for await (const [job] of process.getBuiltinModule('node:events').on(port, 'message')) {
  port.postMessage(await playJob(setup, job as Job));
}
