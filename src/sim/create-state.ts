import type { WorldOptions } from './api/options.js';
import { emptyCensus } from './bodies/census.js';
import { placeOf } from './bodies/combatant.js';
import { rulesOf, thaw } from './bodies/kits.js';
import { PlayerIndex } from './bodies/player-index.js';
import type { WorldState } from './bodies/world-state.js';
import { EFFECTS } from './effect-table.js';
import { LIMITS } from './pack/limits.js';
import type { PackTables } from './pack/tables.js';
import { BodyIndex } from './space/body-index.js';
import { createTerrain } from './space/create-terrain.js';
import { Crowd } from './space/crowd/crowd.js';
import { createList } from './state/list.js';
import { MISSILE_COLUMNS } from './state/missiles.js';
import type { PlayerState } from './state/players.js';
import { createStreams } from './state/random.js';
import { ROW_COLUMNS } from './state/rows.js';
import { createTable } from './state/table.js';
import { initialValues } from './state/values.js';

/** A world with nobody in it, not even its residents. */
export function createState(pack: PackTables, options: WorldOptions): WorldState {
  const values = initialValues(pack);
  const rules = rulesOf(pack);
  const rows = createTable(ROW_COLUMNS);
  const players: PlayerState[] = [];
  const playerPlaces = () => (players.length > 0 ? players.map(({ row }) => placeOf(state, row)) : undefined);
  const terrain = createTerrain(pack, { values, playerPlaces });
  const crowd = new Crowd(
    options.kernel ?? 'auto',
    terrain,
    pack.types.some(({ moves }) => moves !== 'walk'),
  );
  const state: WorldState = {
    pack,
    values,
    streams: createStreams(options.seed ?? 0),
    rows,
    missiles: createTable(MISSILE_COLUMNS),
    players,
    remainder: 0,
    events: [],
    facts: [],
    depth: 0,
    dt: 0,
    crowd,
    bodyIndex: new BodyIndex(crowd, rows),
    damageFormula: options.damageFormula,
    effects: EFFECTS,
    terrain,
    systems: options.systems ?? [],
    types: rules.types,
    rules,
    spawns: [...pack.spawns],
    wander: thaw(pack.wander),
    typeIndex: new Map(pack.types.map((type, index) => [type.id, index])),
    largestRadius:
      pack.types.reduce((largest, type) => Math.max(largest, type.radius), 0) *
      pack.affixes.reduce((factor, { size }) => factor * Math.max(1, size), 1),
    tickSeconds: Object.freeze([1 / pack.tickRate] as const),
    census: emptyCensus(pack),
    playerById: new Map(),
    playerByRow: [],
    playerIndex: new PlayerIndex(players, rows, crowd),
    caches: [],
    huntersStale: true,
    earliestWake: new Float64Array(1),
    version: 0,
    awake: createList(),
    edited: createList(),
    jumped: createList(),
    budget: LIMITS.effects,
    striking: false,
    inCallback: false,
    inSystem: false,
    failures: [],
  };
  return state;
}
