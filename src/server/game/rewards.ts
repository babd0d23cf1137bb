import type { PackTables, PlayerId, WorldEvent } from '../../index.js';
import type { ServerPayloads } from '../../wire/events.js';
import { wireItemId } from '../../wire/ids.js';
import type { Grant, Inventory } from '../ledger/ledger.js';
import { clipTexts } from '../zone/message-size.js';

/** Characters' ids are whole numbers below the first enemy's. Other players are the game's own, and have no ledger. */
export function isCharacterId(id: PlayerId | undefined, pack: PackTables): id is number {
  return typeof id === 'number' && Number.isInteger(id) && id >= 1 && id < pack.firstId;
}

/** What each character gains from a death. */
export function grantsOf({ xpFor, lootFor, drops }: WorldEvent<string, 'died'>, pack: PackTables): Grant[] {
  const xp = new Map(xpFor.map((share) => [share.player, share.xp]));
  const loot = drops.map(({ item, quantity }) => ({ item: pack.items[item], quantity }));
  return [...new Set([...xp.keys(), lootFor])]
    .filter((id) => isCharacterId(id, pack))
    .map((characterId) => ({ characterId, xp: xp.get(characterId) ?? 0, loot: characterId === lootFor ? loot : [] }));
}

export function lootItems({ loot }: Grant): ServerPayloads['loot:drop']['items'] {
  return loot.map(({ item, quantity }) =>
    clipTexts({
      itemId: wireItemId(item.id),
      itemName: item.name,
      quantity,
      icon: item.icon,
      itemType: item.type,
    }),
  );
}

/** An item looks as `pack` says; one from another zone or an older pack, as it did when it dropped. */
export function inventoryData({ xp, stacks }: Inventory, pack: PackTables): ServerPayloads['inventory:data'] {
  const items = stacks.map(({ id, item, quantity }) => {
    const { name, type, icon } = pack.items[item.id] ?? item;
    return clipTexts({ inventory_id: id, item_id: wireItemId(item.id), name, quantity, item_type: type, icon });
  });
  return { exp: xp, items };
}
