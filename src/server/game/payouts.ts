import type { Item, WorldEvent } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import type { Grant, Kill } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { RunningZone } from '../zone/zone.js';
import { type GameCode, isThenable } from './game-code.js';
import type { Reward } from './game-types.js';
import type { LootNotifier } from './loot-notifier.js';
import { grantsOf, grantsOfShares, lootItems, sharesOf } from './rewards.js';
import type { StoredResidents } from './stored-residents.js';

/** How long a kill waits for an async `onReward`. */
const REWARD_MS = 5000;

/** The run of a zone in which an enemy has died. An instance has no `residents`, since its deaths are not stored. */
interface Run {
  epoch: number;
  residents: StoredResidents | undefined;
}

/** Turns each death into a kill for the ledger, by way of the game's `onReward`. */
export class Payouts {
  readonly #ledgerQueue: LedgerQueue;
  readonly #lootNotifier: LootNotifier;
  readonly #game: GameCode;
  readonly #describe: (id: string) => Item | undefined;
  readonly #sequences = new WeakMap<RunningZone, number>();
  /** For each kill that waits for `onReward`, a function that records it now. */
  readonly #undecided = new Set<() => void>();

  /** `describe` finds an item in any pack that is served. */
  constructor(
    ledgerQueue: LedgerQueue,
    lootNotifier: LootNotifier,
    game: GameCode,
    describe: (id: string) => Item | undefined,
  ) {
    this.#ledgerQueue = ledgerQueue;
    this.#lootNotifier = lootNotifier;
    this.#game = game;
    this.#describe = describe;
  }

  pay(zone: RunningZone, { epoch, residents }: Run, death: WorldEvent<string, 'died'>): void {
    const at = Date.now();
    const { key, respawnIn = 0 } = death;
    const respawn = residents && key !== undefined ? { key, at: at + Math.ceil(respawnIn * 1000) } : undefined;
    const isLatest = respawn && residents?.died(respawn.key, at, respawn.at);
    const enemy = { enemyId: death.id, enemyName: zone.enemies.nameOf(death.id), zone: zone.name };

    this.#decide(zone, death, (grants) => {
      if (!respawn && grants.length === 0) return;
      const sequence = (this.#sequences.get(zone) ?? 0) + 1;
      this.#sequences.set(zone, sequence);
      const kill: Kill = { zone: zone.name, epoch, sequence, instance: !residents, enemyType: death.type, at, grants };
      // The resident may have come back while `onReward` ran, and its newer state must not be overwritten.
      if (isLatest?.()) kill.respawn = respawn;
      this.#ledgerQueue.record(kill, (inventories) => {
        for (const [index, grant] of grants.entries()) {
          const drop = grant.loot.length > 0 ? { ...enemy, items: lootItems(grant) } : undefined;
          this.#lootNotifier.deliver(inventories[index], drop);
        }
      });
    });
  }

  /** Records the kills that still wait for `onReward`, with what the pack says that they pay. */
  close(): void {
    for (const record of this.#undecided) record();
  }

  /** Calls `record` once with what a death pays: at once, unless `onReward` is async. */
  #decide(zone: RunningZone, death: WorldEvent<string, 'died'>, record: (grants: Grant[]) => void): void {
    const { hooks, server } = this.#game;
    let grants = grantsOf(death, zone.pack);
    if (!hooks.onReward || grants.length === 0) {
      record(grants);
      return;
    }
    const offered: Reward = { zone, server, death, shares: sharesOf(grants) };
    const accept = (changed: unknown): void => {
      const { shares } = checkKeys((changed ?? offered) as Reward, Object.keys(offered), 'reward');
      grants = grantsOfShares(shares, (id) => zone.pack.items[id] ?? this.#describe(id));
    };
    const ask = (): unknown => {
      const changed = hooks.onReward?.(offered);
      return isThenable(changed) ? Promise.resolve(changed).then(accept) : accept(changed);
    };
    const finish = (): void => {
      if (this.#undecided.delete(finish)) record(grants);
    };
    this.#undecided.add(finish);
    const outcome = this.#game.run('onReward', { zone: zone.name, enemyType: death.type }, ask, REWARD_MS);
    if (outcome instanceof Promise) void outcome.then(finish);
    else finish();
  }
}
