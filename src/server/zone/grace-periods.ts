import type { Player, PlayerId } from '../../index.js';
import type { RunningZone } from './zone.js';

/**
 * How many seconds a disconnected player stays in a fight. It covers a Socket.IO client's first two attempts to
 * reconnect, and is less than the ten seconds after which an unattacked monster heals and forgets its loot claims.
 */
const GRACE_SECONDS = 8;

/** Called with a player's final state as it leaves the world. */
export type OnLeave = (player: Player) => void;

/**
 * Keeps disconnected players in their fights for a grace period, so that disconnecting neither avoids damage nor loses
 * threat and loot. It uses the zone's clock, which stops while the zone is paused.
 */
export class GracePeriods {
  readonly #zone: RunningZone;
  /** In order of expiry. */
  readonly #players = new Map<PlayerId, { until: number; onLeave: OnLeave | undefined }>();

  constructor(zone: RunningZone) {
    this.#zone = zone;
    zone.world.onCommand(({ call }) => {
      // Deferred, because the zone is still in the middle of its steps.
      if (call === 'step' && this.#players.size > 0) queueMicrotask(() => this.#removeExpired());
    });
  }

  /**
   * Call this when a player's socket is gone. A player in a fight stops attacking and starts a grace period. Any other
   * leaves at once.
   */
  drop(id: PlayerId, onLeave?: OnLeave): void {
    if (this.#players.has(id)) return;
    const { world, clock } = this.#zone;
    this.#zone.detach(id);
    // A closed zone takes no more steps, so the wait would never end.
    if (this.#zone.closed || !world.inCombat(id)) {
      this.#remove(id, onLeave);
      return;
    }
    this.#players.set(id, { until: clock.after(GRACE_SECONDS), onLeave });
    world.stopAttack(id);
  }

  /** True if the player is in a grace period and still in the world. */
  has(id: PlayerId): boolean {
    return this.#players.has(id) && this.#zone.world.player(id) !== undefined;
  }

  /** Ends a player's grace period without removing the player or calling `onLeave`. */
  cancel(id: PlayerId): void {
    this.#players.delete(id);
  }

  /** Removes a player now, in a fight or not. If it is in a grace period, that one's `onLeave` is called instead. */
  remove(id: PlayerId, onLeave?: OnLeave): void {
    this.#remove(id, this.#players.get(id)?.onLeave ?? onLeave);
  }

  /** Removes every player who is in a grace period now. */
  removeAll(): void {
    for (const [id, { onLeave }] of this.#players) this.#remove(id, onLeave);
  }

  #removeExpired(): void {
    for (const [id, { until, onLeave }] of this.#players) {
      if (!this.#zone.clock.reached(until)) return;
      this.#remove(id, onLeave);
    }
  }

  #remove(id: PlayerId, onLeave: OnLeave | undefined): void {
    this.#players.delete(id);
    const player = this.#zone.world.player(id);
    this.#zone.leave(id);
    if (player) onLeave?.(player);
  }
}
