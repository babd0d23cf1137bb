import { recall, remember } from '../keep/storage.js';

export interface Identity {
  characterId: number;
  characterName: string;
}

const NAMES =
  'Wren Alder Juniper Rook Sorrel Finch Bramble Tansy Lark Rowan Fennel Pipit Sedge Clover Teasel Vetch'.split(' ');
/** How long to wait for a page that has just closed to let go of its character. */
const HANDOVER_MS = 1500;
const MARK_MS = 500;

/** This browser's characters. The one that was last in sight comes first. */
const characters = (): number[] => recall('local', 'characters') ?? [];

/**
 * Holds a character until `signal` aborts or the page ends, however it ends. False if another tab holds it. Browsers
 * give no locks to a page from another machine over plain HTTP, and there the server dismisses the earlier tab.
 */
function hold(id: number, wait: boolean, signal: AbortSignal): Promise<boolean> {
  if (!isSecureContext) return Promise.resolve(true);
  const options = wait ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
  return new Promise((resolve) => {
    const use = async (lock: Lock | null): Promise<void> => {
      resolve(lock !== null);
      if (lock && !signal.aborted) await new Promise((release) => signal.addEventListener('abort', release));
    };
    navigator.locks.request(`mobwright.character.${id}`, options, use).catch(() => resolve(false));
  });
}

async function firstFree(ids: readonly number[], signal: AbortSignal): Promise<number | undefined> {
  for (const id of ids) if (await hold(id, id === ids[0], signal)) return id;
  return undefined;
}

/**
 * Picks this tab's character: the one that it had, or else one that no tab is using, or else a new one. It is never
 * `besides`. The server requires its id to be below `firstEnemyId`.
 */
export async function claimIdentity(firstEnemyId: number, besides: number, signal: AbortSignal): Promise<Identity> {
  const known = new Set([recall<number>('session', 'character') ?? 0, ...characters()]);
  const usable = [...known].filter((id) => id >= 1 && id < firstEnemyId && id !== besides);
  const fresh = 1 + Math.floor(Math.random() * (firstEnemyId - 1));
  const id = (await firstFree([...usable, fresh], signal)) ?? fresh;
  remember('session', 'character', id);
  const markLatest = (): void => remember('local', 'characters', [...new Set([id, ...characters()])]);
  markLatest();
  // A tab that is discarded gets no last word, so this cannot be left until the page closes.
  const timer = setInterval(() => document.hidden || markLatest(), MARK_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return { characterId: id, characterName: `${NAMES[id % NAMES.length]} ${(id >> 4) % 100}` };
}
