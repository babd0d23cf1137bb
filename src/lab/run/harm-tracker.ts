import { EnemyFlag, type Player, type PlayerId, type World, type WorldEvent } from '../../index.js';
import { sum } from '../averages.js';
import type { Death } from './results.js';
import type { TypeStats, TypeTracker } from './type-tracker.js';

const MAX_LOGGED_DEATHS = 1000;

/** Blames each hit on the bot, and each of its deaths, on the types and the skills that dealt them. */
export class HarmTracker {
  deaths = 0;
  readonly deathLog: Death[] = [];
  #lastBlow: { tick: number; dealer: TypeStats | undefined; skill: string } | undefined;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
    private readonly types: TypeTracker,
  ) {}

  countHit(hit: WorldEvent<string, 'playerHit'>): void {
    const shares = this.#sharesOf(hit);
    const scale = hit.amount / sum([...shares.values()]);
    for (const [stats, share] of shares) {
      stats.damageTaken += share * scale;
      if (this.deaths === 0) stats.firstLifeDamage += share * scale;
    }
    const dealer = [...shares].sort(([, a], [, b]) => b - a)[0]?.[0];
    this.#lastBlow = hit.hp > 0 ? undefined : { tick: hit.tick, dealer, skill: hit.cause };
  }

  countDeath({ tick, id }: WorldEvent<string, 'playerDied'>): void {
    const blow = this.#lastBlow?.tick === tick ? this.#lastBlow : undefined;
    const killer = blow?.dealer ?? (id === undefined ? undefined : this.types.statsOfEnemy(id));
    if (killer) killer.deaths++;
    if (this.deaths++ >= MAX_LOGGED_DEATHS) return;
    this.deathLog.push({
      time: tick / this.world.pack.tickRate,
      killer: killer?.type ?? null,
      skill: blow?.skill ?? null,
    });
  }

  /**
   * How a hit divides among types, in proportion. All who touch a player in a step make one hit, which names only the
   * oldest of them. Blaming that one would charge a rat with the damage of the ogre beside it.
   */
  #sharesOf({ id, cause }: WorldEvent<string, 'playerHit'>): Map<TypeStats, number> {
    const shares = cause === 'contact' ? this.#touchers() : new Map<TypeStats, number>();
    const named = this.types.statsOfEnemy(id);
    if (named && !shares.has(named)) shares.set(named, this.world.enemy(id)?.damage || 1);
    return shares;
  }

  #touchers(): Map<TypeStats, number> {
    const { world } = this;
    const { x, y, radius } = world.player(this.player) as Player;
    const shares = new Map<TypeStats, number>();
    const touching = new Set(world.inCircle(x, y, radius));
    if (touching.size < 2) return shares;
    const { count, id, type, flags } = world.columns;
    for (let at = 0; at < count; at++) {
      if (!touching.has(id[at]) || world.pack.types[type[at]].melee || flags[at] & EnemyFlag.stunned) continue;
      const [stats, damage] = [this.types.statsOfEnemy(id[at]), world.enemy(id[at])?.damage];
      if (stats && damage) shares.set(stats, (shares.get(stats) ?? 0) + damage);
    }
    return shares;
  }
}
