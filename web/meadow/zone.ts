import type { Bounds, Pack, Point } from 'mobwright';
import { type Look, looksOf } from '../art/looks.js';

export interface Kind {
  name: string;
  radius: number;
  /** 0 for one that starts no fight. */
  aggroRange: number;
  look: Look;
}

/** What the page needs to know of a served pack. */
export interface Zone {
  name: string;
  firstEnemyId: number;
  bounds: Bounds;
  kinds: Map<string, Kind>;
  homes: (Point & { wanderRadius?: number })[];
  player: { radius: number; speed: number; attackRange: number; start: Point };
}

/** Where a served pack's ids begin when it leaves `firstId` at 0. */
const FIRST_SERVED_ID = 2_000_001;

async function get<Body>(path: string, signal: AbortSignal): Promise<Body> {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** Asks the server that served the page for a zone: the one named, or else its first. */
export async function fetchZone(wanted: string | null, signal: AbortSignal): Promise<Zone> {
  const names = await get<string[]>('zones', signal);
  const name = wanted ?? names[0];
  if (!names.includes(name)) throw new Error(`It has no zone named “${name}”, only ${names.join(', ')}`);
  // The source is read as it is: compiling it would need the code of any custom behaviours.
  const source = await get<Pack['source']>(`zones/${encodeURIComponent(name)}/pack`, signal);
  const types = Object.entries(source.enemies).map(([id, type]) => ({ ...type, id }));
  const looks = looksOf(types);
  const kinds = types.map(({ id, name, radius, aggro, aggroRange, attackRange }, at): [string, Kind] => [
    id,
    {
      name: `${name}`,
      radius,
      aggroRange: aggro === 'aggressive' ? (aggroRange ?? 4 * attackRange) : 0,
      look: looks[at],
    },
  ]);
  return {
    name,
    firstEnemyId: source.firstId || FIRST_SERVED_ID,
    bounds: source.bounds as Bounds,
    kinds: new Map(kinds),
    homes: [...source.spawns],
    // The view and the scenery are sized by the player's radius, so it cannot be 0.
    player: { ...(source.player as Zone['player']), radius: Math.max(0.25, source.player.radius ?? 0) },
  };
}
