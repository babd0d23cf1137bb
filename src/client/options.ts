import type { ManagerOptions, SocketOptions } from 'socket.io-client';
import type { PlayerId } from '../wire/frame.js';

/** For `connect`: who joins which zone, and how. */
export interface ConnectOptions {
  characterId: PlayerId;
  characterName?: string;
  /** A function is called for every join, so that a token can be renewed before a reconnection. */
  token?: string | (() => string | Promise<string>);
  /** Default: the server's first. */
  zone?: string;
  /** If false, the mirror is built from JSON events, which have no shots, shockwaves, radii or flags. Default: true. */
  compact?: boolean;
  /** How far in the past things are drawn, in seconds. Default: 0.15, or 0.3 for JSON events. */
  delay?: number;
  /** Seconds to wait for the zone's picture after connecting. Default: 10. */
  timeout?: number;
  /** For socket.io-client: `auth`, `path`, `transports`, `reconnectionDelay` and so on. */
  socket?: Partial<Omit<ManagerOptions & SocketOptions, 'parser' | 'autoConnect'>>;
}

/** Why a mirror could not join, or closed by itself. */
export class ConnectError extends Error {
  override readonly name = 'ConnectError';

  constructor(
    /** `dismissed`: the server ended the connection for good, as it does when the character joins elsewhere. */
    readonly code: 'unreachable' | 'refused' | 'timeout' | 'dismissed' | 'protocol',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
