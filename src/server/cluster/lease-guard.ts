import type { Peer } from '../net/peers.js';
import type { RunningZone } from '../zone/zone.js';
import type { ZoneLease } from './zone-lease.js';

/**
 * Pauses a zone and disconnects its clients whenever this process does not hold the zone's lease. The world object is
 * kept, so that a game's listeners and references survive a change of owner.
 */
export class LeaseGuard {
  readonly #lease: ZoneLease;
  /** Each client, with a function that stops tracking it. */
  readonly #peers = new Map<Peer, () => void>();

  constructor(zone: RunningZone, lease: ZoneLease, onExpired: () => void) {
    this.#lease = lease;
    zone.mayRun = () => lease.holds();
    if (!lease.holds()) zone.stepper.pause();
    lease.observer = {
      began: () => zone.closed || zone.stepper.resume(),
      expired: () => {
        zone.stepper.pause();
        this.#cutOff();
        if (!zone.closed) onExpired();
      },
    };
  }

  /** Starts tracking a client. If the lease was lost since its handshake, this disconnects it and returns false. */
  admit(peer: Peer): boolean {
    const { connection } = peer;
    if (!this.#peers.has(peer)) {
      // Check the lease just before each write to the client, since the process may have been frozen in the middle of a
      // step.
      const check = (): boolean => this.#lease.holds();
      const release = (): void => this.release(peer);
      connection.on('flush', check).on('close', release);
      this.#peers.set(peer, () => connection.off('flush', check).off('close', release));
    }
    if (this.#lease.holds()) return true;
    this.#cutOff();
    return false;
  }

  /** Stops tracking a client, which has gone to another zone. */
  release(peer: Peer): void {
    this.#peers.get(peer)?.();
    this.#peers.delete(peer);
  }

  /**
   * Disconnects every client as a network failure would, which makes Socket.IO clients reconnect. All are silenced
   * before any is closed, so that none is told of the others leaving. Closing waits for a microtask, because the caller
   * may be in the middle of a step or a send.
   */
  #cutOff(): void {
    for (const peer of this.#peers.keys()) {
      peer.silence();
      queueMicrotask(() => peer.connection.close(true));
    }
    this.#peers.clear();
  }
}
