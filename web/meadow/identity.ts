export interface Identity {
  characterId: number;
  characterName: string;
}

const ID_KEY = 'mobwright.character';
const IN_USE_KEY = 'mobwright.character-in-use';
const NAMES =
  'Wren Alder Juniper Rook Sorrel Finch Bramble Tansy Lark Rowan Fennel Pipit Sedge Clover Teasel Vetch'.split(' ');

/** Picks this tab's character, which survives a reload. The server requires its id to be below `firstEnemyId`. */
export function claimIdentity(firstEnemyId: number, signal: AbortSignal): Identity {
  // A duplicated tab inherits the storage of one that is still playing, and must not take its character.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const inherited = sessionStorage.getItem(IN_USE_KEY) !== null && arrival?.type !== 'reload';
  let id = inherited ? 0 : Number(sessionStorage.getItem(ID_KEY));
  if (!(id >= 1 && id < firstEnemyId)) id = 1 + Math.floor(Math.random() * (firstEnemyId - 1));
  sessionStorage.setItem(ID_KEY, `${id}`);
  sessionStorage.setItem(IN_USE_KEY, '');
  const release = (): void => sessionStorage.removeItem(IN_USE_KEY);
  addEventListener('pagehide', release, { signal });
  signal.addEventListener('abort', release);
  return { characterId: id, characterName: `${NAMES[id % NAMES.length]} ${(id >> 4) % 100}` };
}
