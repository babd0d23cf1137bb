import type { PlayerId, World, WorldEvent } from '../../index.js';
import { sum } from '../averages.js';
import { DeathMap } from './death-map.js';
import type { DetailedRun, Timeline } from './results.js';
import { emptyTimeline } from './timeline.js';
import { TypeLedger } from './type-ledger.js';

/** How often in a second of play the enemies near the bot are counted. */
const LOOKS_A_SECOND = 10;

/** Measures a run, from the world's events and from a look round now and then. It changes nothing. */
export class Tally {
  deaths = 0;
  #spawned = 0;
  #killed = 0;
  #peakAlive = 0;
  #survival: number | null = null;
  #poolFullAt: number | null = null;
  #refused = 0;
  #damageTaken = 0;
  #misses = 0;
  readonly #damageByCause = { contact: 0, melee: 0, shot: 0, shockwave: 0 };
  readonly #loot = new Map<string, number>();
  readonly #timeline: Timeline;
  /** The interval that the last step fell in, and the looks taken in each. */
  #now = 0;
  readonly #looks: number[];
  readonly #ticksALook: number;
  readonly #ledger: TypeLedger;
  readonly #maps: { enemies: DeathMap; bot: DeathMap } | undefined;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
    duration: number,
    private readonly near: number,
  ) {
    const { pack } = world;
    this.#timeline = emptyTimeline(duration);
    this.#looks = this.#timeline.near.map(() => 0);
    this.#ticksALook = Math.max(1, Math.floor(pack.tickRate / LOOKS_A_SECOND));
    this.#ledger = new TypeLedger(world, player);
    if (pack.spawns.length > 0) this.#maps = { enemies: new DeathMap(pack), bot: new DeathMap(pack) };
    world.onCommand((command) => this.#ledger.hear(command));
  }

  count(events: readonly WorldEvent[]): void {
    const { tick, pack } = this.world;
    const interval = Math.ceil(tick / pack.tickRate / this.#timeline.interval) - 1;
    this.#now = Math.min(Math.max(interval, 0), this.#looks.length - 1);
    for (const event of events) {
      this.#countEvent(event);
      this.#ledger.count(event);
    }
  }

  /** Call after each step, once its events are counted. */
  look(): void {
    const { world } = this;
    const timeline = this.#timeline;
    const now = this.#now;
    this.#peakAlive = Math.max(this.#peakAlive, world.count);
    const { used, capacity, refused } = world.pool;
    timeline.pool[now] = Math.max(timeline.pool[now], used);
    if (used >= capacity && used > 0) this.#poolFullAt ??= world.tick / world.pack.tickRate;
    timeline.refused[now] += refused - this.#refused;
    this.#refused = refused;

    if (world.tick === 0 || (world.tick % this.#ticksALook !== 0 && this.#looks[now] > 0)) return;
    const me = world.player(this.player);
    const near = me ? world.inCircle(me.x, me.y, this.near) : [];
    timeline.near[now] += near.length;
    this.#looks[now]++;
    this.#ledger.look(near);
  }

  #countEvent(event: WorldEvent): void {
    const timeline = this.#timeline;
    const now = this.#now;
    switch (event.kind) {
      case 'spawned':
        this.#spawned++;
        break;
      case 'teleported':
        if (event.cause === 'leash') timeline.leashed[now]++;
        break;
      case 'despawned':
        if (event.reason === 'leashed') timeline.leashed[now]++;
        if (event.reason === 'evicted') timeline.evicted[now]++;
        break;
      case 'died':
        this.#killed++;
        this.#maps?.enemies.add(event);
        for (const { player, xp } of event.xpFor) if (player === this.player) timeline.xp[now] += xp;
        if (event.lootFor !== this.player) break;
        for (const { item, quantity } of event.drops) this.#loot.set(item, (this.#loot.get(item) ?? 0) + quantity);
        break;
      case 'playerHit':
        if (event.player !== this.player) break;
        this.#damageTaken += event.amount;
        timeline.damageTaken[now] += event.amount;
        this.#damageByCause[event.cause] += event.amount;
        break;
      case 'playerMissed':
        if (event.player === this.player) this.#misses++;
        break;
      case 'playerDied': {
        if (event.player !== this.player) break;
        this.deaths++;
        this.#survival ??= event.tick / this.world.pack.tickRate;
        const me = this.world.player(this.player);
        if (me) this.#maps?.bot.add(me);
        break;
      }
    }
  }

  close(seed: number): DetailedRun {
    const { world } = this;
    const timeline = this.#timeline;
    return {
      seed,
      hash: world.hash(),
      spawned: this.#spawned,
      killed: this.#killed,
      evicted: world.pool.evicted,
      leashed: sum(timeline.leashed),
      refused: world.pool.refused,
      alive: world.count,
      peakAlive: this.#peakAlive,
      near: sum(timeline.near) / (sum(this.#looks) || 1),
      survival: this.#survival,
      deaths: this.deaths,
      damageTaken: this.#damageTaken,
      misses: this.#misses,
      xp: sum(timeline.xp),
      loot: Object.fromEntries(this.#loot),
      timeline: { ...timeline, near: timeline.near.map((seen, at) => seen / (this.#looks[at] || 1)) },
      ...this.#ledger.close(),
      damageByCause: this.#damageByCause,
      poolFullAt: this.#poolFullAt,
      deathPlaces: { enemies: this.#maps?.enemies.places ?? [], bot: this.#maps?.bot.places ?? [] },
    };
  }
}
