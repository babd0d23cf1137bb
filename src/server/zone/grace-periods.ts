import type { Player, PlayerId } from '../../index.js';
import type { RunningZone } from './zone.js';

/**
 * Seconds for which a player stays in a fight without a socket. A stock client's first two attempts to reconnect fall
 * within it, and it is shorter than the ten after which a monster that is left alone heals and forgets its claims.
 */
const GRACE_SECONDS = 8;

/** Hears of a player as it leaves the world. */
export type OnLeave = (player: Player) => void;

/**
 * Keeps a player whose socket has gone in its fight for a while, so that losing the connection neither dodges a blow
 * nor forfeits threat and loot. It goes by the zone's clock, which stands still while the zone is paused.
 */
export class GracePeriods {
  readonly #zone: RunningZone;
  /** The soonest to leave comes first. */
  readonly #players = new Map<PlayerId, { until: number; onLeave: OnLeave | undefined }>();

  constructor(zone: RunningZone) {
    this.#zone = zone;
    zone.world.onCommand(({ call }) => {
      // Later, since the zone is in the middle of its steps.
      if (call === 'step' && this.#players.size > 0) queueMicrotask(() => this.#removeExpired());
    });
  }

  /** For a player whose socket has gone. One who is in no fight leaves at once; any other stands still and waits. */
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

  /** True if the player is waiting, and still in the world. */
  has(id: PlayerId): boolean {
    return this.#players.has(id) && this.#zone.world.player(id) !== undefined;
  }

  /** Ends a player's wait, with no farewell, and leaves the player as it is. */
  cancel(id: PlayerId): void {
    this.#players.delete(id);
  }

  /** Takes all who wait out of the world now. */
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
