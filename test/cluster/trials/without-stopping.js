// For `node --import`: a server that runs a zone until it is told otherwise, however old its lease.
import { ZoneLease } from '../../../dist/server/cluster/zone-lease.js';

const { extend } = ZoneLease.prototype;
ZoneLease.prototype.extend = function (epoch, { monotonic, wall }) {
  extend.call(this, epoch, { monotonic: monotonic + 1e7, wall: wall + 1e7 });
};
