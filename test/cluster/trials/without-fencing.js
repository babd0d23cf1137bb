// For `node --import`: a server that writes its kills whoever has their zone.
import { PostgresLedger } from '../../../dist/server/ledger/postgres-ledger.js';

delete PostgresLedger.prototype.fence;
