import { createWorld, type Pack, type World, type WorldEvent } from '../index.js';
import type { Bot } from './bots/bot.js';
import { type BotName, bots, defaultBot } from './bots/index.js';

const PLAYER = 1;

export interface RunOptions {
  /** Seconds of game time. Default: 600. */
  duration?: number;
  /** Default: 0. */
  seed?: number;
  /** Default: `kite` for a pack with waves, else `farm`. */
  bot?: BotName | Bot;
}

/** What happened in one run. Counts of enemies include each life of a resident. */
export interface Run {
  seed: number;
  /** The world's hash at the end. */
  hash: string;
  spawned: number;
  killed: number;
  evicted: number;
  /** Jumps and despawns that the leash caused. */
  leashed: number;
  /** Spawns that found the pool full. */
  refused: number;
  /** Enemies at the end, and the most after any step. */
  alive: number;
  peakAlive: number;
  /** Seconds until the bot's first death; null if it never died. */
  survival: number | null;
  deaths: number;
  damageTaken: number;
  xp: number;
  /** By item id. */
  loot: Record<string, number>;
}

function botNamed(name: string): Bot {
  if (Object.hasOwn(bots, name)) return bots[name as BotName];
  throw new RangeError(`Unknown bot "${name}". The bots are: ${Object.keys(bots).join(', ')}.`);
}

/** Counts what a world's events say. */
class Tally {
  spawned = 0;
  killed = 0;
  leashed = 0;
  peakAlive = 0;
  survival: number | null = null;
  deaths = 0;
  damageTaken = 0;
  xp = 0;
  readonly loot = new Map<string, number>();

  read(world: World): void {
    for (const event of world.drainEvents()) this.#count(event, world);
    this.peakAlive = Math.max(this.peakAlive, world.count);
  }

  #count(event: WorldEvent, world: World): void {
    switch (event.kind) {
      case 'spawned':
        this.spawned++;
        break;
      case 'teleported':
        if (event.cause === 'leash') this.leashed++;
        break;
      case 'despawned':
        if (event.reason === 'leashed') this.leashed++;
        break;
      case 'died':
        this.killed++;
        for (const { player, xp } of event.xpFor) if (player === PLAYER) this.xp += xp;
        if (event.lootFor !== PLAYER) break;
        for (const { item, quantity } of event.drops) this.loot.set(item, (this.loot.get(item) ?? 0) + quantity);
        break;
      case 'playerHit':
        if (event.player === PLAYER) this.damageTaken += event.amount;
        break;
      case 'playerDied':
        if (event.player !== PLAYER) break;
        this.deaths++;
        this.survival ??= world.tick / world.pack.tickRate;
        break;
    }
  }
}

/** Lets a bot play a pack, headless and as fast as it will go. When it dies it is revived on the spot. */
export function simulate(pack: Pack, { duration = 600, seed = 0, bot = defaultBot(pack) }: RunOptions = {}): Run {
  if (!Number.isFinite(duration) || duration < 0) {
    throw new RangeError(`duration must be a number of seconds, 0 or more, not ${duration}.`);
  }
  const play = typeof bot === 'function' ? bot : botNamed(bot);
  const world = createWorld(pack, { seed });
  world.addPlayer({ id: PLAYER, ...pack.player.start });
  const takeTurn = play(world, PLAYER);
  const tally = new Tally();
  tally.read(world);

  let revivals = 0;
  for (let steps = Math.round(duration * pack.tickRate); steps > 0; steps--) {
    if (revivals < tally.deaths) world.revivePlayer(PLAYER);
    revivals = tally.deaths;
    takeTurn(1 / pack.tickRate);
    world.step();
    tally.read(world);
  }

  const { spawned, killed, leashed, peakAlive, survival, deaths, damageTaken, xp } = tally;
  const { evicted, refused } = world.pool;
  const enemies = { spawned, killed, evicted, leashed, refused, alive: world.count, peakAlive };
  return {
    seed,
    hash: world.hash(),
    ...enemies,
    survival,
    deaths,
    damageTaken,
    xp,
    loot: Object.fromEntries(tally.loot),
  };
}
