import type { ServerPayloads } from '../../wire/events.js';
import type { Bookkeeper } from '../ledger/bookkeeper.js';
import type { Inventory } from '../ledger/ledger.js';
import type { RunningZone } from '../zone/zone.js';
import { inventoryData } from './rewards.js';

export type LootDrop = ServerPayloads['loot:drop'];

/** Tells characters what they have gained, wherever they are by then: one may change zones while its kill is saved. */
export class Courier {
  /** Takes the news for a character who is not on this process. */
  forward: ((characterId: number, drop: LootDrop | undefined) => void) | undefined;
  readonly #books: Bookkeeper;
  readonly #zoneOf: (characterId: number) => RunningZone | undefined;

  constructor(books: Bookkeeper, zoneOf: (characterId: number) => RunningZone | undefined) {
    this.#books = books;
    this.#zoneOf = zoneOf;
  }

  /** For a kill that this process has committed, with the inventory as that kill left it. */
  deliver(inventory: Inventory, drop: LootDrop | undefined): void {
    const { characterId } = inventory;
    if (this.#announce(characterId, drop)) this.#show(inventory);
    else this.forward?.(characterId, drop);
  }

  /** For a kill that another process has committed. Its inventory is read here, where there may have been later kills. */
  receive(characterId: number, drop: LootDrop | undefined): void {
    if (this.#announce(characterId, drop)) this.loadInventory(characterId);
  }

  loadInventory(characterId: number): void {
    this.#books.read(characterId, (inventory) => this.#show(inventory));
  }

  /** False if the character is not here. */
  #announce(characterId: number, drop: LootDrop | undefined): boolean {
    const zone = this.#zoneOf(characterId);
    if (drop) zone?.audience.toPlayer(characterId, 'loot:drop', drop);
    return zone !== undefined;
  }

  #show(inventory: Inventory): void {
    const zone = this.#zoneOf(inventory.characterId);
    zone?.audience.toPlayer(inventory.characterId, 'inventory:data', inventoryData(inventory, zone.pack));
  }
}
