import { type Command, EnemyFlag, type Player, type PlayerId, type World, type WorldEvent } from '../../index.js';
import { sum } from '../averages.js';
import { foesOf } from '../bots/steering.js';
import type { Death } from './results.js';
import type { TypeStats, TypeTracker } from './type-tracker.js';

const MAX_LOGGED_DEATHS = 1000;

function add(totals: Map<string, number>, key: string, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** Traces the hits that the bot takes and deals, and its deaths, to the types and the skills behind them. */
export class HarmTracker {
  deaths = 0;
  readonly deathLog: Death[] = [];
  /** Damage by skill. */
  readonly taken = new Map<string, number>();
  readonly dealt = new Map<string, number>();
  #lastBlow: { tick: number; dealer: TypeStats | undefined; skill: string } | undefined;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
    private readonly types: TypeTracker,
  ) {}

  countHit(hit: WorldEvent<string, 'playerHit'>): void {
    const skill = hit.skill ?? hit.status ?? hit.cause;
    add(this.taken, skill, hit.amount);
    const shares = this.#sharesOf(hit);
    const scale = hit.amount / sum([...shares.values()]);
    for (const [stats, share] of shares) {
      stats.damageTaken += share * scale;
      if (this.deaths === 0) stats.firstLifeDamage += share * scale;
    }
    const dealer = [...shares].sort(([, a], [, b]) => b - a)[0]?.[0];
    this.#lastBlow = hit.hp > 0 ? undefined : { tick: hit.tick, dealer, skill };
  }

  countDealt({ by, byEnemy, amount, skill, status, tag, swing }: WorldEvent<string, 'damaged'>): void {
    if (by !== this.player) return;
    add(this.dealt, skill ?? status ?? tag ?? (swing ? 'melee' : byEnemy === undefined ? 'other' : 'pets'), amount);
  }

  /** A quiet hit sends no event. One on an enemy that is no longer alive may not have landed, and is left out. */
  onCommand({ call, args }: Command): void {
    if (call !== 'damage' || !args[2]?.quiet || args[2].by !== this.player || !this.world.enemy(args[0])) return;
    if (Number.isFinite(args[1])) add(this.dealt, args[2].tag ?? 'other', args[1]);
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
    const me = world.player(this.player) as Player;
    const shares = new Map<TypeStats, number>();
    const touching = new Set(world.inCircle(me.x, me.y, me.radius, foesOf(me)));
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
