import type { ServerPayloads } from '../../wire/events.js';
import type { Inventory } from '../ledger/ledger.js';
import type { LedgerQueue } from '../ledger/ledger-queue.js';
import type { ZoneClient } from '../zone/body.js';
import { pagesOf } from '../zone/message-size.js';
import type { RunningZone } from '../zone/zone.js';
import { inventoryData } from './rewards.js';

/** Its `zone` is where the enemy died. Only a character who has left that zone is told it. */
export type LootDrop = ServerPayloads['loot:drop'];

type Stack = ServerPayloads['inventory:data']['items'][number];

function isSame(a: Stack, b: Stack | undefined): boolean {
  return a.quantity === b?.quantity && a.name === b.name && a.item_type === b.item_type && a.icon === b.icon;
}

/** The stacks that are new or different, then those that are gone. Both maps are by `inventory_id`. */
function changesBetween(before: ReadonlyMap<number, Stack>, after: ReadonlyMap<number, Stack>): Stack[] {
  const changes: Stack[] = [];
  for (const [id, stack] of after) if (!isSame(stack, before.get(id))) changes.push(stack);
  for (const [id, stack] of before) if (!after.has(id)) changes.push({ ...stack, quantity: 0 });
  return changes;
}

/** Tells characters what they have gained, wherever they are by then: one may change zones while its kill is saved. */
export class LootNotifier {
  /** Takes the news for a character who is not on this process. */
  forward: ((characterId: number, drop: LootDrop | undefined) => void) | undefined;
  /** For each client that takes changes: the stacks that it holds, by `inventory_id`. A new join starts with none. */
  readonly #sentStacks = new WeakMap<ZoneClient, Map<number, Stack>>();
  readonly #ledgerQueue: LedgerQueue;
  readonly #zoneOf: (characterId: number) => RunningZone | undefined;

  constructor(ledgerQueue: LedgerQueue, zoneOf: (characterId: number) => RunningZone | undefined) {
    this.#ledgerQueue = ledgerQueue;
    this.#zoneOf = zoneOf;
  }

  /** For a kill that this process has committed, with the inventory as that kill left it. */
  deliver(inventory: Inventory, drop: LootDrop | undefined): void {
    const { characterId } = inventory;
    if (this.#sendDrop(characterId, drop)) this.#sendInventory(inventory);
    else this.forward?.(characterId, drop);
  }

  /** For a kill that another process has committed. Its inventory is read here, where there may have been later kills. */
  receive(characterId: number, drop: LootDrop | undefined): void {
    if (this.#sendDrop(characterId, drop)) this.#read(characterId);
  }

  /** Answers `inventory:load`, always with every stack. */
  loadInventory(characterId: number): void {
    const client = this.#zoneOf(characterId)?.broadcaster.clients.get(characterId);
    if (client) this.#sentStacks.delete(client);
    this.#read(characterId);
  }

  #read(characterId: number): void {
    this.#ledgerQueue.read(characterId, (inventory) => this.#sendInventory(inventory));
  }

  /** False if the character is not here. */
  #sendDrop(characterId: number, drop: LootDrop | undefined): boolean {
    const zone = this.#zoneOf(characterId);
    if (!zone || !drop) return zone !== undefined;
    const { enemyId, enemyName, zone: origin } = drop;
    // Zones use the same ids, so here that one would name some other enemy.
    const source = origin === zone.name ? { enemyId, enemyName } : { enemyId: 0, enemyName, zone: origin };
    for (const items of pagesOf(drop.items)) zone.broadcaster.toPlayer(characterId, 'loot:drop', { ...source, items });
    return true;
  }

  #sendInventory(inventory: Inventory): void {
    const { characterId } = inventory;
    const zone = this.#zoneOf(characterId);
    const client = zone?.broadcaster.clients.get(characterId);
    if (!zone || !client) return;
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
