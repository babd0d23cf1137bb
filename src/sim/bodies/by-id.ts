interface Entry {
  id: number;
}

/** Up to this many entries, a search is quicker than an index. */
const FEW = 8;
const indexes = new WeakMap<readonly Entry[], Map<number, Entry>>();

/**
 * Finds a combatant's entry in a threat list or a list of claims, at a cost that does not grow with the raid.
 * Such a list may be pushed to, but to take an entry out, replace the list.
 */
export function entryFor<Item extends Entry>(list: readonly Item[], id: number): Item | undefined {
  if (list.length <= FEW) return list.find((entry) => entry.id === id);
  const index = indexes.get(list) ?? new Map<number, Entry>();
  if (index.size === 0) indexes.set(list, index);
  while (index.size < list.length) index.set(list[index.size].id, list[index.size]);
  return index.get(id) as Item | undefined;
}
