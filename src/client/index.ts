export type { ClientPayloads, ServerPayloads } from '../wire/events.js';
export { EnemyFlag, type ZoneInfo } from '../wire/frame.js';
export { connect, type Mirror } from './mirror.js';
export { ConnectError, type ConnectOptions } from './options.js';
export type {
  Fighter,
  MirrorEvents,
  RemoteBody,
  RemoteCast,
  RemoteEnemy,
  RemotePlayer,
  RemoteProjectile,
  Self,
  Status,
} from './types.js';
