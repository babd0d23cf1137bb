import type { Socket } from 'socket.io';
import type { StreamRequest } from '../../wire/events.js';
import type { Peer } from '../net/peers.js';
import type { CharacterStats } from './character-stats.js';
import type { HostedZone } from './hosted-zone.js';

/** What a session keeps while it has joined. */
export interface Playing {
  characterId: number;
  name: string;
  stats: CharacterStats;
  stream: StreamRequest;
  /** The sequence number of its join, counted over the messages of all sessions. */
  joinedAt: number;
}

/** One socket. */
export interface Session {
  readonly socket: Socket;
  readonly peer: Peer;
  /** The zone that its handshake named. A stock client names the same one when it reconnects. */
  readonly entrance: HostedZone;
  /** The zone that it is in now. */
  zone: HostedZone;
  /** The last zone that it was in that is no instance. */
  home: HostedZone | undefined;
  playing?: Playing;
  /**
   * Set while a join is being checked or is queued. It holds the client's later messages, which are then handled in
   * order.
   */
  buffered?: (() => void)[];
}
