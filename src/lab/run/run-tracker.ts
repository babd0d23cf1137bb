import type { PlayerId, World, WorldEvent } from '../../index.js';
import { sum } from '../averages.js';
import { foesOf } from '../bots/steering.js';
import { DeathMap } from './death-map.js';
import { HarmTracker } from './harm-tracker.js';
import type { DetailedRun, Timeline } from './results.js';
import { emptyTimeline } from './timeline.js';
import { TypeTracker } from './type-tracker.js';

/** How often in a second of play the enemies near the bot are counted. */
const SAMPLES_PER_SECOND = 10;

/** Collects a run's statistics from the world's events and from periodic samples. It never changes the world. */
export class RunTracker {
  #spawned = 0;
  #killed = 0;
  #peakAlive = 0;
  #survival: number | null = null;
  #poolFullAt: number | null = null;
  #refused = 0;
  #damageTaken = 0;
  #misses = 0;
  #spent = 0;
  readonly #damageByCause: DetailedRun['damageByCause'] = { contact: 0, melee: 0, shot: 0, shockwave: 0 };
  readonly #loot = new Map<string, number>();
  readonly #timeline: Timeline;
  /** The index of the timeline interval that the last step fell in, and the number of samples taken in each. */
  #now = 0;
  readonly #samples: number[];
  readonly #ticksPerSample: number;
  readonly #types: TypeTracker;
  readonly #harm: HarmTracker;
  readonly #maps: { enemies: DeathMap; bot: DeathMap } | undefined;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
    duration: number,
    private readonly near: number,
  ) {
    const { pack } = world;
    this.#timeline = emptyTimeline(duration);
    this.#samples = this.#timeline.near.map(() => 0);
    this.#ticksPerSample = Math.max(1, Math.floor(pack.tickRate / SAMPLES_PER_SECOND));
    this.#types = new TypeTracker(world, player);
    this.#harm = new HarmTracker(world, player, this.#types);
    if (pack.spawns.length > 0) this.#maps = { enemies: new DeathMap(pack), bot: new DeathMap(pack) };
    world.onCommand((command) => {
      this.#types.onCommand(command);
      this.#harm.onCommand(command);
    });
  }

  get deaths(): number {
    return this.#harm.deaths;
  }

  count(events: readonly WorldEvent[]): void {
    const { tick, pack } = this.world;
    const interval = Math.ceil(tick / pack.tickRate / this.#timeline.interval) - 1;
    this.#now = Math.min(Math.max(interval, 0), this.#samples.length - 1);
    for (const event of events) {
      this.#countEvent(event);
      this.#types.count(event);
    }
  }

  /** Samples the pool and the enemies near the bot. Call it after each step, once the step's events are counted. */
  sample(): void {
    const { world } = this;
    const timeline = this.#timeline;
    const now = this.#now;
    this.#peakAlive = Math.max(this.#peakAlive, world.count);
    const { used, capacity, refused } = world.pool;
    timeline.pool[now] = Math.max(timeline.pool[now], used);
    if (used >= capacity && used > 0) this.#poolFullAt ??= world.tick / world.pack.tickRate;
    timeline.refused[now] += refused - this.#refused;
    this.#refused = refused;
    const { director } = world.waves;
    if (director) {
      timeline.spent[now] += director.spent - this.#spent;
      this.#spent = director.spent;
    }

    if (world.tick === 0 || (world.tick % this.#ticksPerSample !== 0 && this.#samples[now] > 0)) return;
    const me = world.player(this.player);
    const near = me ? world.inCircle(me.x, me.y, this.near, foesOf(me)) : [];
    timeline.near[now] += near.length;
    timeline.intensity[now] += director?.intensity ?? 0;
    this.#samples[now]++;
    this.#types.sample(near);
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
        this.#damageByCause[event.cause] = (this.#damageByCause[event.cause] ?? 0) + event.amount;
        this.#harm.countHit(event);
        break;
      case 'damaged':
        this.#harm.countDealt(event);
        break;
      case 'playerMissed':
        if (event.player === this.player) this.#misses++;
        break;
      case 'playerDied': {
        if (event.player !== this.player) break;
        this.#harm.countDeath(event);
        timeline.deaths[now]++;
        this.#survival ??= event.tick / this.world.pack.tickRate;
        const me = this.world.player(this.player);
        if (me) this.#maps?.bot.add(me);
        break;
      }
    }
  }

  finish(seed: number): DetailedRun {
    const { world } = this;
    const timeline = this.#timeline;
    const meansOf = (sums: number[]): number[] => sums.map((total, at) => total / (this.#samples[at] || 1));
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
      near: sum(timeline.near) / (sum(this.#samples) || 1),
      survival: this.#survival,
      deaths: this.deaths,
      deathLog: this.#harm.deathLog,
      damageTaken: this.#damageTaken,
      misses: this.#misses,
      xp: sum(timeline.xp),
      loot: Object.fromEntries(this.#loot),
      timeline: { ...timeline, near: meansOf(timeline.near), intensity: meansOf(timeline.intensity) },
      ...this.#types.finish(),
      damageByCause: this.#damageByCause,
      damageBySkill: Object.fromEntries(this.#harm.taken),
      dealtBySkill: Object.fromEntries(this.#harm.dealt),
      poolFullAt: this.#poolFullAt,
      deathPlaces: { enemies: this.#maps?.enemies.places ?? [], bot: this.#maps?.bot.places ?? [] },
    };
  }
}
