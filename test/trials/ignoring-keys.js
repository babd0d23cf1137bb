// For `node --import`: a server that takes every transaction for a new one, whatever its key.
import { LedgerQueue } from '../../dist/server/ledger/ledger-queue.js';

const { transact } = LedgerQueue.prototype;
LedgerQueue.prototype.transact = function (transaction) {
  return transact.call(this, { ...transaction, key: transaction.attempt });
};
