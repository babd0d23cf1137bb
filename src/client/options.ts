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
  /** If false, the mirror is built from JSON events, which have no radii or flags. Default: true. */
  compact?: boolean;
  /** How far in the past things are drawn, in seconds. Default: 0.15, or 0.3 for JSON events. */
  delay?: number;
  /** Seconds to wait for the server to accept the connection, and again for the zone's initial state. Default: 10. */
  timeout?: number;
  /** For socket.io-client: `auth`, `path`, `transports`, `parser`, `reconnectionDelay` and so on. */
  socket?: Partial<Omit<ManagerOptions & SocketOptions, 'autoConnect'>>;
}

export const CONNECT_OPTIONS = Object.keys({
  characterId: 0,
  characterName: 0,
  token: 0,
  zone: 0,
  compact: 0,
  delay: 0,
  timeout: 0,
  socket: 0,
} satisfies Record<keyof ConnectOptions, 0>);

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
