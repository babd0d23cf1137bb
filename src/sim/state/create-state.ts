import { cooldownColumns, kitsOf } from '../ai/abilities/kit.js';
import { widestBandOf } from '../ai/orbit.js';
import type { WorldOptions } from '../api/options.js';
import type { PackTables } from '../pack/tables.js';
import { ColumnCopies } from '../read/columns.js';
import { createTerrain } from '../space/create-terrain.js';
import { Crowd } from '../space/crowd/crowd.js';
import { EnemyIndex } from '../space/enemy-index.js';
import { PlayerIndex } from '../space/player-index.js';
import { emptyCensus } from './census.js';
import { ENEMY_COLUMNS } from './enemies.js';
import type { PlayerState } from './players.js';
import { SHOCKWAVE_COLUMNS, SHOT_COLUMNS } from './projectiles.js';
import { createStreams } from './random.js';
import { createRows } from './row-list.js';
import { createTable } from './table.js';
import { initialValues } from './values.js';
import type { WorldState } from './world-state.js';

/** A copy whose arrays are not frozen: optimised code reads those several times faster. */
function thaw<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [name, Array.isArray(value) ? [...value] : value]);
  return Object.fromEntries(entries);
}

/** A world with nobody in it, not even its residents. */
export function createState(pack: PackTables, options: WorldOptions): WorldState {
  const terrain = createTerrain(pack);
  const crowd = new Crowd(options.kernel ?? 'auto', terrain.bounds);
  const players: PlayerState[] = [];
  const state: WorldState = {
    pack,
    damageFormula: options.damageFormula,
    types: pack.types.map(thaw),
    spawns: [...pack.spawns],
    wander: thaw(pack.wander),
    tickSeconds: Object.freeze([1 / pack.tickRate] as const),
    typeIndex: new Map(pack.types.map((type, index) => [type.id, index])),
    kits: pack.types.map(kitsOf),
    widestBand: widestBandOf(pack.types),
    largestRadius: pack.types.reduce((largest, type) => Math.max(largest, type.radius), 0),
    values: initialValues(pack),
    streams: createStreams(options.seed ?? 0),
    enemies: createTable({ ...ENEMY_COLUMNS, ...cooldownColumns() }),
    crowd,
    shots: createTable(SHOT_COLUMNS),
    shockwaves: createTable(SHOCKWAVE_COLUMNS),
    players,
    terrain,
    remainder: 0,
    events: [],
    census: emptyCensus(pack.types.length),
    playerById: new Map(),
    playerIndex: new PlayerIndex(players),
    enemyIndex: new EnemyIndex(crowd),
    copies: new ColumnCopies(),
    links: new Map(),
    summoners: new Map(),
    bystanders: undefined,
    farthest: undefined,
    keys: undefined,
    huntersStale: true,
    dt: 0,
    awake: createRows(),
    jumped: createRows(),
    requested: new Map(),
    inCallback: false,
    failures: [],
  };
  terrain.rebuild(state);
  return state;
}
