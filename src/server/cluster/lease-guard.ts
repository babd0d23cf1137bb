import type { Peer } from '../net/peers.js';
import type { RunningZone } from '../zone/zone.js';
import type { ZoneLease } from './zone-lease.js';

/**
 * Holds a zone to its lease: without one it is paused, and its clients are cut off unheard. The world itself stays, so
 * that a game's listeners and references to it outlive a change of owner.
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

  /** False, and the client is cut off, if the zone stopped after its handshake. */
  admit(peer: Peer): boolean {
    const { connection } = peer;
    if (!this.#peers.has(peer)) {
      this.#peers.add(peer);
      // The last moment before any message leaves: a freeze may have come in the middle of a step.
      connection.on('packetCreate', () => this.#lease.holds()).once('close', () => this.#peers.delete(peer));
    }
    if (this.#lease.holds()) return true;
    this.#cutOff();
    return false;
  }

  /**
   * As if the network had failed, which is what makes a stock client try again. All are silenced before any is closed,
   * or the rest would hear of each departure; and closed only once the code that met the lapse has finished.
   */
  #cutOff(): void {
    for (const peer of this.#peers) {
      peer.silence();
      queueMicrotask(() => peer.connection.close(true));
    }
    this.#peers.clear();
  }
}
