import type { Command, PlayerId, World, WorldEvent } from '../../index.js';
import { median } from '../averages.js';
import type { TypeTally } from './results.js';

export interface TypeStats extends Omit<TypeTally, 'timeToKill' | 'drops'> {
  type: string;
  killTimes: number[];
  drops: Map<string, number>;
}

const medianOrNull = (values: number[]): number | null => (values.length > 0 ? median(values) : null);

/** Follows each enemy from spawn to death, and adds what happens to it to the statistics of its type. */
export class TypeTracker {
  readonly #statsByType = new Map<string, TypeStats>();
  /** Each enemy's type statistics, indexed by `id - firstId`. Entries stay after a death, since shots can still hit. */
  readonly #statsByEnemy: (TypeStats | undefined)[] = [];
  /** For each living enemy: the last sample in which it was near, and the tick of the bot's first hit in this fight. */
  readonly #lastNear = new Map<number, number>();
  readonly #firstHit = new Map<number, number>();
  #samples = 0;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
  ) {}

  /** The statistics of an enemy's type, whether or not it still lives. */
  statsOfEnemy(id: number): TypeStats | undefined {
    return this.#statsByEnemy[id - this.world.pack.firstId];
  }

  /** Records which enemies are near the bot now. */
  sample(near: readonly number[]): void {
    this.#samples++;
    for (const id of near) this.#lastNear.set(id, this.#samples);
  }

  /** Quiet hits and burns emit no event, so the start of such a fight is read from the bot's commands. */
  onCommand({ call, args }: Command): void {
    if (call === 'damage' && args[2]?.quiet && args[2].by === this.player) this.#hit(args[0], this.world.tick);
    if (call === 'applyStatus' && args[1].by === this.player) {
      this.#hit(args[0], this.world.tick);
    }
  }

  #hit(id: number, tick: number): void {
    if (!this.#firstHit.has(id)) this.#firstHit.set(id, tick);
  }

  count(event: WorldEvent): void {
    switch (event.kind) {
      case 'spawned': {
        const stats = this.#statsOf(event.type);
        stats.spawned++;
        this.#statsByEnemy[event.id - this.world.pack.firstId] = stats;
        // Forget a hit that was aimed at this resident while it was dead: it did not start a fight.
        if ((this.#firstHit.get(event.id) ?? event.tick) < event.tick) this.#firstHit.delete(event.id);
        break;
      }
      case 'transformed': {
        const stats = this.#statsOf(event.type);
        stats.spawned++;
        this.#statsByEnemy[event.id - this.world.pack.firstId] = stats;
        break;
      }
      case 'damaged':
        if (event.by === this.player) this.#hit(event.id, event.tick);
        break;
      case 'evaded':
        this.#firstHit.delete(event.id);
        break;
      case 'healed':
        if (this.#hasRecovered(event.id)) this.#firstHit.delete(event.id);
        break;
      case 'playerMissed': {
        const stats = this.statsOfEnemy(event.id);
        if (stats && event.player === this.player) stats.misses++;
        break;
      }
      case 'despawned':
        if (event.reason === 'evicted') this.#countEviction(event);
        this.#forget(event.id);
        break;
      case 'died':
        this.#countDeath(event);
        this.#forget(event.id);
        break;
    }
  }

  #hasRecovered(id: number): boolean {
    const enemy = this.world.enemy(id);
    return enemy !== undefined && enemy.hp === enemy.maxHp && enemy.state !== 'fighting';
  }

  #countEviction({ id, type }: WorldEvent<string, 'despawned'>): void {
    const stats = this.#statsOf(type);
    stats.evicted++;
    if (!this.#lastNear.has(id)) stats.evictedUnmet++;
    if (this.#lastNear.get(id) === this.#samples) stats.evictedNear++;
  }

  #countDeath({ id, type, tick, lootFor, drops }: WorldEvent<string, 'died'>): void {
    const stats = this.#statsOf(type);
    stats.killed++;
    const began = this.#firstHit.get(id);
    if (began !== undefined) stats.killTimes.push((tick - began) / this.world.pack.tickRate);
    if (lootFor !== this.player) return;
    stats.looted++;
    for (const item of new Set(drops.map((drop) => drop.item))) {
      stats.drops.set(item, (stats.drops.get(item) ?? 0) + 1);
    }
  }

  #forget(id: number): void {
    this.#lastNear.delete(id);
    this.#firstHit.delete(id);
  }

  #statsOf(type: string): TypeStats {
    let stats = this.#statsByType.get(type);
    if (!stats) {
      const evictions = { evicted: 0, evictedUnmet: 0, evictedNear: 0 };
      const harm = { damageTaken: 0, firstLifeDamage: 0, deaths: 0, misses: 0 };
      stats = { type, spawned: 0, killed: 0, ...evictions, ...harm, looted: 0, killTimes: [], drops: new Map() };
      this.#statsByType.set(type, stats);
    }
    return stats;
  }

  finish(): { types: Record<string, TypeTally>; timeToKill: number | null } {
    const types = [...this.#statsByType.values()].map(({ type, killTimes, drops, ...counts }): [string, TypeTally] => [
      type,
      { ...counts, timeToKill: medianOrNull(killTimes), drops: Object.fromEntries(drops) },
    ]);
    const timeToKill = medianOrNull([...this.#statsByType.values()].flatMap(({ killTimes }) => killTimes));
    return { types: Object.fromEntries(types), timeToKill };
  }
}
