import { type MessagePort, parentPort } from 'node:worker_threads';
import { messageOf } from '../errors.js';
import { type Ledger, RejectedWriteError } from './ledger.js';
import type { Answer, Call, Methods } from './sqlite.js';
import { openSqliteFile } from './sqlite-file.js';

const port = parentPort as MessagePort;
let ledger: Ledger;

const METHODS: Methods = {
  async open(path, leaseMs) {
    ledger = await openSqliteFile(path, leaseMs);
  },
  vacant: (zones) => ledger.leases.vacant(zones),
  renew: (terms) => ledger.leases.renew(terms),
  release: (terms) => ledger.leases.release(terms),
  advertise: (url) => ledger.leases.advertise(url),
  locate: (zone) => ledger.leases.locate(zone),
  openZone: (name) => ledger.openZone(name),
  record: (kills) => ledger.record(kills),
  save: (checkpoints) => ledger.save(checkpoints),
  inventory: (characterId) => ledger.inventory(characterId),
  visit: (zone, characterId) => ledger.visit(zone, characterId),
  transact: (transactions) => ledger.transact(transactions),
  history: (characterId, itemId) => ledger.history(characterId, itemId),
  announce: (zone, characterId, arrival) => ledger.announce(zone, characterId, arrival),
  arrival: (zone, characterId) => ledger.arrival(zone, characterId),
  close: () => ledger.close(),
};

port.on('message', async ({ id, method, args }: Call) => {
  try {
    const result = await (METHODS[method] as (...args: unknown[]) => Promise<unknown>)(...args);
    port.postMessage({ id, result } satisfies Answer);
  } catch (error) {
    port.postMessage({ id, failure: messageOf(error), rejected: error instanceof RejectedWriteError } satisfies Answer);
  }
});
