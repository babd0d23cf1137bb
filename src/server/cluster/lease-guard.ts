import type { Peer } from '../net/peers.js';
import type { RunningZone } from '../zone/zone.js';
import type { ZoneLease } from './zone-lease.js';

/**
 * Pauses a zone and disconnects its clients whenever this process does not hold the zone's lease. The world object is
 * kept, so that a game's listeners and references survive a change of owner.
 */
export class LeaseGuard {
  readonly #lease: ZoneLease;
  readonly #peers = new Set<Peer>();

  constructor(zone: RunningZone, lease: ZoneLease, observer: { stopped(): void; started(): void }) {
    this.#lease = lease;
    zone.mayRun = () => lease.holds();
    if (!lease.holds()) zone.pause();
    lease.observer = {
      began() {
        zone.resume();
        observer.started();
      },
      expired: () => {
        zone.pause();
        this.#cutOff();
        observer.stopped();
      },
    };
  }

  /** Starts tracking a client. If the lease was lost since its handshake, this disconnects it and returns false. */
  admit(peer: Peer): boolean {
    const { connection } = peer;
    if (!this.#peers.has(peer)) {
      this.#peers.add(peer);
      // Check the lease just before each write to the client, since the process may have been frozen in the middle of a
      // step.
      connection.on('flush', () => this.#lease.holds()).once('close', () => this.#peers.delete(peer));
    }
    if (this.#lease.holds()) return true;
    this.#cutOff();
    return false;
  }

  /**
   * Disconnects every client as a network failure would, which makes Socket.IO clients reconnect. All are silenced
   * before any is closed, so that none is told of the others leaving. Closing waits for a microtask, because the caller
   * may be in the middle of a step or a send.
   */
  #cutOff(): void {
    for (const peer of this.#peers) {
      peer.silence();
      queueMicrotask(() => peer.connection.close(true));
    }
    this.#peers.clear();
  }
}
