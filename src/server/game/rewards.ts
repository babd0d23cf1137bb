import type { Item, PackTables, PlayerId, WorldEvent } from '../../index.js';
import { checkFinite, checkKeys, refuse } from '../../sim/api/checks.js';
import type { ServerPayloads } from '../../wire/events.js';
import { wireItemId } from '../../wire/ids.js';
import { type Grant, type Inventory, plainItem } from '../ledger/ledger.js';
import { clipTexts } from '../zone/message-size.js';
import { addItems, checkCharacterId } from './game-ledger.js';
import type { RewardShare } from './game-types.js';

/**
 * True for a character's id: a whole number below the first enemy id. Any other player was added by the game, and
 * nothing is stored for it.
 */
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

/** Grants as `onReward` sees them. */
export function sharesOf(grants: readonly Grant[]): RewardShare[] {
  return grants.map(({ characterId, xp, loot }) => {
    const totals = new Map<string, number>();
    for (const { item, quantity } of loot) totals.set(item.id, (totals.get(item.id) ?? 0) + quantity);
    return { characterId, xp, items: Object.fromEntries(totals) };
  });
}

/** Checks the shares that `onReward` has left, and merges those of one character. */
export function grantsOfShares(shares: readonly RewardShare[], describe: (id: string) => Item | undefined): Grant[] {
  if (!Array.isArray(shares)) refuse('reward.shares', 'a list', shares);
  const merged = new Map<number, { xp: number; items: Map<string, number> }>();
  for (const [index, share] of (shares as readonly RewardShare[]).entries()) {
    const name = `reward.shares[${index}]`;
    const { characterId, xp = 0, items } = checkKeys(share, ['characterId', 'xp', 'items'], name);
    const sum = merged.get(checkCharacterId(characterId, `${name}.characterId`)) ?? { xp: 0, items: new Map() };
    merged.set(characterId, sum);
    sum.xp += checkFinite(xp, `${name}.xp`);
    addItems(sum.items, items, `${name}.items`);
  }
  return [...merged].map(([characterId, { xp, items }]) => {
    return {
      characterId,
      xp,
      loot: [...items].map(([id, quantity]) => ({ item: describe(id) ?? plainItem(id), quantity })),
    };
  });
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

/**
 * Builds the `inventory:data` payload. Names and icons come from `pack`. An item that is not in it keeps those that
 * were stored when it dropped.
 */
export function inventoryData({ xp, stacks }: Inventory, pack: PackTables): ServerPayloads['inventory:data'] {
  const items = stacks.map(({ id, item, quantity }) => {
    const { name, type, icon } = pack.items[item.id] ?? item;
    return clipTexts({ inventory_id: id, item_id: wireItemId(item.id), name, quantity, item_type: type, icon });
  });
  return { exp: xp, items };
}
