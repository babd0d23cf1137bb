import { onTestFinished } from 'vitest';
import { openLedger } from '../../dist/server/ledger/open-ledger.js';

/** A ledger that closes when the test ends. */
export async function ledgerAt(db, leaseMs = 60_000) {
  const { ledger } = await openLedger(db, leaseMs);
  onTestFinished(() => ledger.close());
  return ledger;
}
