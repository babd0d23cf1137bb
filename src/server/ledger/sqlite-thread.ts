import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../errors.js';
import type { Ledger } from './ledger.js';
import type { Answer, Call } from './sqlite.js';
import { openSqliteFile } from './sqlite-file.js';

const port = parentPort as MessagePort;
let ledger: Ledger;

port.on('message', async ({ id, method, argument }: Call) => {
  try {
    let result: unknown;
    if (method === 'open') ledger = await openSqliteFile(workerData);
    else result = await ledger[method](argument as never);
    port.postMessage({ id, result } satisfies Answer);
  } catch (error) {
    port.postMessage({ id, failure: messageOf(error) } satisfies Answer);
  }
});
