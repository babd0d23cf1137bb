import type { AttachedZone } from 'mobwright/server';
import type { Accounts, Character } from './accounts.js';
import type { GameEvents } from './events.js';

export const PICKUP_RANGE = 100;
const PILE_LIFETIME_MS = 60_000;

/** The game's own loot: XP is paid at once, and items lie where the enemy fell until their owner walks over. */
export class GroundLoot {
  readonly #zone: AttachedZone;
  readonly #piles = new Map<unknown, GameEvents['ground:dropped']>();
  #nextPileId = 1;

  constructor(zone: AttachedZone, accounts: Accounts) {
    this.#zone = zone;
    zone.on('died', ({ id, x, y, xpFor, lootFor, drops }) => {
      for (const { player, xp } of xpFor) {
        const character = accounts.withId(player);
        if (!character) continue;
        character.xp += xp;
        this.showBag(character);
      }
      const owner = accounts.withId(lootFor);
      if (!owner) return;
      for (const drop of drops) {
        const pile = { pileId: this.#nextPileId++, ownerId: owner.id, ...drop, x, y };
        this.#piles.set(pile.pileId, pile);
        setTimeout(() => this.#piles.delete(pile.pileId), PILE_LIFETIME_MS).unref();
        zone.emitNear(id, 'ground:dropped', pile);
      }
    });
  }

  /** Returns why not, if it cannot. */
  pickUp(character: Character, pileId: unknown): string | undefined {
    const pile = this.#piles.get(pileId);
    const player = this.#zone.world.player(character.id);
    if (!pile) return 'It is gone';
    if (pile.ownerId !== character.id) return 'It is not yours';
    if (!player?.alive || Math.hypot(pile.x - player.x, pile.y - player.y) > PICKUP_RANGE) return 'It is out of reach';
    this.#piles.delete(pileId);
    character.bag.set(pile.item, (character.bag.get(pile.item) ?? 0) + pile.quantity);
    this.showBag(character);
    return undefined;
  }

  showBag({ id, xp, bag }: Character): void {
    this.#zone.emitTo(id, 'bag:changed', { xp, items: Object.fromEntries(bag) } satisfies GameEvents['bag:changed']);
  }
}
