// For `node --import`: a server that writes its kills whoever has their zone.
import { SqlLeases } from '../../../dist/server/ledger/sql-leases.js';

SqlLeases.prototype.fence = async (_db, writes) => writes;
