import type { Player } from '../../index.js';
import type { GameClock } from '../zone/clock.js';
import type { Pace } from './movement.js';

/** Seconds for which a character can come back as it left. */
const REJOIN_WINDOW = 60;

type Kept = Pick<Player, 'x' | 'y' | 'z' | 'hp' | 'maxHp' | 'cooldown'> & { pace: Pace };

/** Remembers those who have just left a world, so that reconnecting is no way to heal, travel or swing sooner. */
export class Absences {
  readonly #clock: GameClock;
  /** Oldest first. */
  readonly #absent = new Map<number, Kept & { leftAt: number }>();

  constructor(clock: GameClock) {
    this.#clock = clock;
  }

  remember(characterId: number, { x, y, z, hp, maxHp, cooldown }: Player, pace: Pace): void {
    this.#forgetOld();
    this.#absent.delete(characterId);
    this.#absent.set(characterId, { x, y, z, hp, maxHp, cooldown, pace, leftAt: this.#clock.seconds });
  }

  recall(characterId: number): Kept | undefined {
    this.#forgetOld();
    const absent = this.#absent.get(characterId);
    if (!absent) return undefined;
    const { leftAt, ...kept } = absent;
    return { ...kept, cooldown: Math.max(0, kept.cooldown - (this.#clock.seconds - leftAt)) };
  }

  clear(): void {
    this.#absent.clear();
  }

  #forgetOld(): void {
    for (const [characterId, { leftAt }] of this.#absent) {
      if (this.#clock.seconds - leftAt <= REJOIN_WINDOW) return;
      this.#absent.delete(characterId);
    }
  }
}
