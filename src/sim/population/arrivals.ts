// Where the enemies of waves arrive, and the warning before they do.

import { heightOf } from '../bodies/combatant.js';
import { indexOfType } from '../bodies/enemy.js';
import { isFoeOf } from '../bodies/factions.js';
import { spotAt } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import { compoundScaling, multiplyScaling } from '../pack/scaling.js';
import type { Formation, WavePhase } from '../pack/tables.js';
import type { Point, Scaling } from '../pack/values.js';
import { due } from '../state/clock.js';
import { random } from '../state/random.js';
import { Side } from '../state/rows.js';
import { emit } from '../state/state.js';
import type { Arrivals } from '../state/values.js';
import type { Birth } from './birth.js';
import { affixBits, factionIndex, rollAffixes } from './birth.js';
import { placeArrivals } from './formations.js';
import type { FailedSearches } from './placement.js';
import { spawnBatch } from './pool.js';

type Arrival = Arrivals['births'][number];

/** What a phase or a scheduled entry says of all who come by it. */
type Terms = Pick<WavePhase, 'scaling' | 'affixes' | 'lane' | 'faction'>;

/** How many have been announced, and have yet to arrive. */
export function announcedCount({ values }: WorldState): number {
  return values.arrivals.reduce((sum, { births }) => sum + births.length, 0);
}

/** The transients that the players have still to clear, those on their way included. */
export function foesLeft(state: WorldState): number {
  const { census, rules } = state;
  let count = announcedCount(state);
  for (let side = 0; side < rules.friendly.length; side++)
    if (!rules.friendly[side]) count += census.transientsByFaction[side];
  return count;
}

/** True once no transient is left, or announced, that a player could fight. */
export function isCleared(state: WorldState): boolean {
  const { census, players, rules } = state;
  const isHostile = (side: number): boolean =>
    rules.hostile[Side.players][side] === 1 ||
    (!rules.friendly[side] && players.some(({ row }) => isFoeOf(state, side, row)));
  return announcedCount(state) === 0 && census.transientsByFaction.every((count, side) => !count || !isHostile(side));
}

/** Its own scaling, with the game's and that of the laps so far. */
function fullScaling({ pack, values }: WorldState, own: Scaling): Scaling {
  const scaling = multiplyScaling(own, values.waveScaling);
  const repeat = pack.waves?.repeat;
  return repeat ? compoundScaling(scaling, repeat.scaling, values.waveLap) : scaling;
}

/** Places for one pick: at the start of a lane, or round a player. There may be fewer than `count`. */
export function planArrivals(
  state: WorldState,
  terms: Terms,
  player: number,
  type: number,
  count: number,
  formation: Formation | undefined,
  failed: FailedSearches = new Map(),
): Arrival[] {
  const { waves } = state.streams;
  const lanes = [terms.lane ?? []].flat();
  const lane = lanes[lanes.length > 1 ? Math.floor(random(waves) * lanes.length) : 0];
  const [x, y, z = 0] = state.pack.lanes?.[lane]?.[0] ?? [];
  let places: (Point & { heading?: Point })[] = [];
  if (x !== undefined && y !== undefined) places = Array.from({ length: count }, () => ({ x, y }));
  else if (player >= 0) places = placeArrivals(state, state.types[type], player, count, formation, failed);
  const shared = {
    type: state.types[type].id,
    z: lane ? z : heightOf(state, player),
    scaling: fullScaling(state, terms.scaling),
    faction: terms.faction,
    lane,
  };
  return places.map((place) => ({ ...shared, ...place, affixes: rollAffixes(state, waves, terms.affixes) }));
}

function admit(state: WorldState, births: readonly Arrival[]): number {
  const batch = births.map(({ type, affixes = [], faction, ...rest }): Birth => {
    return {
      ...rest,
      type: indexOfType(state, type),
      affixes: affixBits(state, affixes),
      faction: factionIndex(state, faction),
    };
  });
  return spawnBatch(state, batch).ids.length;
}

/** Spawns a batch or, if the pack gives a `warning`, announces it. Returns how many were taken on. */
export function bring(state: WorldState, births: readonly Arrival[], entry = -1): number {
  const seconds = state.pack.waves?.warning;
  if (!seconds || births.length === 0) return admit(state, births);
  state.values.arrivals.push({ at: state.values.time + seconds, entry, births });
  for (const { type, x, y, z } of births) emit(state, 'spawning', { type, ...spotAt(state, x, y, z), seconds });
  return births.length;
}

/** Spawns those whose warning has run out. A scheduled entry goes on waiting for any that find no room. */
export function admitAnnounced(state: WorldState): void {
  const { arrivals, schedule } = state.values;
  while (arrivals.length > 0 && due(state, arrivals[0].at)) {
    const { births, entry } = arrivals.shift() as Arrivals;
    const refused = births.length - admit(state, births);
    if (entry >= 0) schedule[entry].waiting += refused;
  }
}
