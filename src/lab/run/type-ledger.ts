import type { Command, PlayerId, World, WorldEvent } from '../../index.js';
import { median } from '../averages.js';
import type { TypeTally } from './results.js';

interface Account extends Omit<TypeTally, 'timeToKill' | 'drops'> {
  killTimes: number[];
  drops: Map<string, number>;
}

const medianOrNull = (values: number[]): number | null => (values.length > 0 ? median(values) : null);

/** Follows each enemy through its life, and keeps the accounts of its type. */
export class TypeLedger {
  readonly #accounts = new Map<string, Account>();
  /** By id less `firstId`. It outlasts the enemy, as its shots do. */
  readonly #accountOf: (Account | undefined)[] = [];
  /** For the living: the last look in which each was near, and the tick of the bot's first hit in this fight. */
  readonly #lastNear = new Map<number, number>();
  readonly #firstHit = new Map<number, number>();
  #looks = 0;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
  ) {}

  /** Takes note of who is near now. */
  look(near: readonly number[]): void {
    this.#looks++;
    for (const id of near) this.#lastNear.set(id, this.#looks);
  }

  /** Quiet hits and burns leave no event, so they are taken from the commands. */
  hear({ call, args }: Command): void {
    if (call === 'damage' && args[2]?.quiet && args[2].by === this.player) this.#hit(args[0], this.world.tick);
    if (call === 'applyStatus' && args[1].kind === 'burn' && args[1].by === this.player) {
      this.#hit(args[0], this.world.tick);
    }
  }

  #hit(id: number, tick: number): void {
    if (!this.#firstHit.has(id)) this.#firstHit.set(id, tick);
  }

  count(event: WorldEvent): void {
    switch (event.kind) {
      case 'spawned': {
        const account = this.#open(event.type);
        account.spawned++;
        this.#accountOf[event.id - this.world.pack.firstId] = account;
        // A hit aimed at a resident while it lay dead began no fight.
        if ((this.#firstHit.get(event.id) ?? event.tick) < event.tick) this.#firstHit.delete(event.id);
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
      case 'playerHit': {
        const account = this.#accountOf[event.id - this.world.pack.firstId];
        if (account && event.player === this.player) account.damageTaken += event.amount;
        break;
      }
      case 'playerMissed': {
        const account = this.#accountOf[event.id - this.world.pack.firstId];
        if (account && event.player === this.player) account.misses++;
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
    const account = this.#open(type);
    account.evicted++;
    if (!this.#lastNear.has(id)) account.evictedUnmet++;
    if (this.#lastNear.get(id) === this.#looks) account.evictedNear++;
  }

  #countDeath({ id, type, tick, lootFor, drops }: WorldEvent<string, 'died'>): void {
    const account = this.#open(type);
    account.killed++;
    const began = this.#firstHit.get(id);
    if (began !== undefined) account.killTimes.push((tick - began) / this.world.pack.tickRate);
    if (lootFor !== this.player) return;
    account.looted++;
    for (const item of new Set(drops.map((drop) => drop.item))) {
      account.drops.set(item, (account.drops.get(item) ?? 0) + 1);
    }
  }

  #forget(id: number): void {
    this.#lastNear.delete(id);
    this.#firstHit.delete(id);
  }

  #open(type: string): Account {
    let account = this.#accounts.get(type);
    if (!account) {
      const evictions = { evicted: 0, evictedUnmet: 0, evictedNear: 0 };
      const harm = { damageTaken: 0, misses: 0 };
      account = { spawned: 0, killed: 0, ...evictions, ...harm, looted: 0, killTimes: [], drops: new Map() };
      this.#accounts.set(type, account);
    }
    return account;
  }

  close(): { types: Record<string, TypeTally>; timeToKill: number | null } {
    const types = [...this.#accounts].map(([type, { killTimes, drops, ...counts }]): [string, TypeTally] => [
      type,
      { ...counts, timeToKill: medianOrNull(killTimes), drops: Object.fromEntries(drops) },
    ]);
    const timeToKill = medianOrNull([...this.#accounts.values()].flatMap(({ killTimes }) => killTimes));
    return { types: Object.fromEntries(types), timeToKill };
  }
}
