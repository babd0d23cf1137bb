import type { ServerPayloads } from '../../wire/events.js';
import type { Inventory } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { ZoneClient } from '../zone/body.js';
import { pagesOf } from '../zone/message-size.js';
import type { RunningZone } from '../zone/zone.js';
import type { CharacterStats } from './character-stats.js';
import type { GameCode } from './game-code.js';
import { holdingsOf } from './game-ledger.js';
import { inventoryData } from './rewards.js';

/** `zone` is where the enemy died. It is sent only to a character who is now in another zone. */
export type LootDrop = ServerPayloads['loot:drop'];

/** Finds a character that is connected to this process. */
type Find = (characterId: number) => { zone?: RunningZone; stats?: CharacterStats };

type Stack = ServerPayloads['inventory:data']['items'][number];

function isSame(a: Stack, b: Stack | undefined): boolean {
  return a.quantity === b?.quantity && a.name === b.name && a.item_type === b.item_type && a.icon === b.icon;
}

/**
 * Returns the stacks that are new or changed, then the removed ones with a quantity of 0. Both maps are by
 * `inventory_id`.
 */
function changesBetween(before: ReadonlyMap<number, Stack>, after: ReadonlyMap<number, Stack>): Stack[] {
  const changes: Stack[] = [];
  for (const [id, stack] of after) if (!isSame(stack, before.get(id))) changes.push(stack);
  for (const [id, stack] of before) if (!after.has(id)) changes.push({ ...stack, quantity: 0 });
  return changes;
}

/**
 * Sends loot and inventories to characters. It looks each character up when it sends, because one may change zones
 * while its kill is being saved.
 */
export class LootNotifier {
  /** Forwards a drop to other processes, for a character who is not on this one. */
  forward: ((characterId: number, drop: LootDrop | undefined) => void) | undefined;
  /**
   * The stacks last sent to each client that asked for `inventory:changes`, by `inventory_id`. A new join starts with
   * none.
   */
  readonly #sentStacks = new WeakMap<ZoneClient, Map<number, Stack>>();
  readonly #ledgerQueue: LedgerQueue;
  readonly #game: GameCode;
  readonly #find: Find;
  readonly #watches = new Set<{ characterId: number; changed: boolean }>();

  constructor(ledgerQueue: LedgerQueue, game: GameCode, find: Find) {
    this.#ledgerQueue = ledgerQueue;
    this.#game = game;
    this.#find = find;
    ledgerQueue.transactions.onChanged = (inventory) => this.deliver(inventory, undefined);
  }

  /** Reports a kill or a transaction that this process has committed. `inventory` is the state just after it. */
  deliver(inventory: Inventory, drop: LootDrop | undefined): void {
    const { characterId } = inventory;
    this.#noteChange(characterId);
    if (this.#sendDrop(characterId, drop)) this.#sendInventory(inventory);
    else this.forward?.(characterId, drop);
  }

  /**
   * Reports one that another process has committed. The inventory is read again, since this process may have
   * committed later ones.
   */
  receive(characterId: number, drop: LootDrop | undefined): void {
    this.#noteChange(characterId);
    if (this.#sendDrop(characterId, drop)) this.#read(characterId);
  }

  /** Answers `inventory:load`, always with every stack. */
  loadInventory(characterId: number): void {
    const client = this.#find(characterId).zone?.broadcaster.clients.get(characterId);
    if (client) this.#sentStacks.delete(client);
    this.#read(characterId);
  }

  /** Returns a function that ends the watch, and says whether the character's holdings have changed during it. */
  watch(characterId: number): () => boolean {
    const watch = { characterId, changed: false };
    this.#watches.add(watch);
    return () => this.#watches.delete(watch) && watch.changed;
  }

  #noteChange(characterId: number): void {
    for (const watch of this.#watches) watch.changed ||= watch.characterId === characterId;
  }

  #read(characterId: number): void {
    this.#ledgerQueue.read(characterId, (inventory) => this.#sendInventory(inventory));
  }

  /** Sends `loot:drop`, if anything dropped. Returns false if the character is not on this process. */
  #sendDrop(characterId: number, drop: LootDrop | undefined): boolean {
    const { zone } = this.#find(characterId);
    if (!zone || !drop) return zone !== undefined;
    const { enemyId, enemyName, zone: origin } = drop;
    // Zones reuse enemy ids, so an id from another zone would name the wrong enemy.
    const source = origin === zone.name ? { enemyId, enemyName } : { enemyId: 0, enemyName, zone: origin };
    for (const items of pagesOf(drop.items)) zone.broadcaster.toPlayer(characterId, 'loot:drop', { ...source, items });
    return true;
  }

  #sendInventory(inventory: Inventory): void {
    const { characterId } = inventory;
    const { zone, stats } = this.#find(characterId);
    const client = zone?.broadcaster.clients.get(characterId);
    if (!zone || !client) return;
    this.#sendStacks(zone, client, inventory);
    const game = this.#game;
    const { statsOf, onInventory } = game.hooks;
    if (statsOf) stats?.derive(zone, holdingsOf(inventory));
    if (onInventory) {
      const fields = { characterId, zone: zone.name };
      void game.run('onInventory', fields, () => onInventory({ ...holdingsOf(inventory), zone, server: game.server }));
    }
  }

  #sendStacks(zone: RunningZone, client: ZoneClient, inventory: Inventory): void {
    const { characterId } = inventory;
    const { exp, items } = inventoryData(inventory, zone.pack);
    if (!client.inventoryChanges) {
      zone.broadcaster.toPlayer(characterId, 'inventory:data', { exp, items });
      return;
    }

    const before = this.#sentStacks.get(client);
    const after = new Map(items.map((stack) => [stack.inventory_id, stack]));
    this.#sentStacks.set(client, after);
    const pages = pagesOf(before ? changesBetween(before, after) : items);
    for (const [index, page] of pages.entries()) {
      const changes: ServerPayloads['inventory:changes'] = { exp, items: page };
      if (index === 0 && !before) changes.reset = true;
      if (index < pages.length - 1) changes.more = true;
      zone.broadcaster.toPlayer(characterId, 'inventory:changes', changes);
    }
  }
}
