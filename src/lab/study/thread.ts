// The program of a worker thread: it plays each job that it is sent.
import { parentPort, workerData } from 'node:worker_threads';
import { buildBench, type Job, type Plan, playJob } from './jobs.js';

const bench = await buildBench(workerData as Plan);
parentPort?.on('message', (job: Job) => parentPort?.postMessage(playJob(bench, job)));
