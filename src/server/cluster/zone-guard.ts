import type { World } from '../../index.js';
import type { Peer } from '../peers.js';
import type { Tenure } from './tenure.js';

/**
 * Holds a zone to its lease: without one its world takes no step, and its clients are cut off unheard. The world itself
 * stays, so that a game's listeners and references to it outlive a change of owner.
 */
export class ZoneGuard {
  readonly #tenure: Tenure;
  readonly #peers = new Set<Peer>();
  /** True if the time since the zone's clock last woke was not all spent running this world. */
  #rested = false;

  constructor(world: World, tenure: Tenure, onStop: () => void) {
    this.#tenure = tenure;
    const advance = world.advance.bind(world);
    world.advance = (seconds, onStep) => {
      if (!tenure.holds()) return 0;
      const owed = this.#rested ? 0 : seconds;
      this.#rested = false;
      const steps = advance(owed, (dt) => onStep?.(dt) !== false && tenure.holds());
      // Compact frames follow, and are written past Engine.IO.
      tenure.holds();
      return steps;
    };
    tenure.onLapse = () => {
      this.rest();
      this.#cutOff();
      onStop();
    };
  }

  /** The world is not to catch up on the time until now, which would hasten its respawns. */
  rest(): void {
    this.#rested = true;
  }

  /** False, and the client is cut off, if the zone stopped after its handshake. */
  admit(peer: Peer): boolean {
    const { connection } = peer;
    if (!this.#peers.has(peer)) {
      this.#peers.add(peer);
      // The last moment before any message leaves: a freeze may have come in the middle of a step.
      connection.on('packetCreate', () => this.#tenure.holds()).once('close', () => this.#peers.delete(peer));
    }
    if (this.#tenure.holds()) return true;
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
