import { joinLink, leaveLink } from '../ai/links.js';
import { has, hasBody, isAlive } from '../bodies/combatant.js';
import { edit, setHeight, setHome } from '../bodies/edit.js';
import { indexOfType, keyAt, keyOf, spawnPointOf } from '../bodies/enemy.js';
import { homeOf } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import { disown } from '../effects/scripts.js';
import { UNSCALED } from '../pack/scaling.js';
import type { SpawnPoint } from '../pack/tables.js';
import { due } from '../state/clock.js';
import { amountWithin, roll } from '../state/random.js';
import { Trait } from '../state/rows.js';
import { allocateGroup, reserveRows } from '../state/table.js';
import { addEnemyRow, affixBits, beginLife, factionIndex, rollAffixes } from './birth.js';
import { despawn, respawnIn, retireRow } from './death.js';
import { KeyRegister, keysInUse } from './keys.js';
import { homePicker } from './placement.js';

/** Room for players beside the residents, as a share of those, so that joining seldom makes the tables grow. */
const PLAYER_SHARE = 0.01;

type DeadByKey = Readonly<Record<string, number>>;

/** Creates the pack's residents. Those in `dead` wait that many seconds for their first life. */
export function populate(state: WorldState, dead: DeadByKey): void {
  const { spawns } = state.pack;
  const total = Math.ceil((1 + PLAYER_SHARE) * spawns.reduce((sum, spawn) => sum + spawn.count, 0));
  reserveRows(state.rows, total);
  state.crowd.reserve(total);
  const keys = new KeyRegister();
  for (let index = 0; index < spawns.length; index++) createResidents(state, spawns[index], index, keys, dead);
}

/** Adds a spawn point to a running world, and returns its residents' ids. */
export function addSpawnPoint(state: WorldState, spawn: SpawnPoint): number[] {
  const index = state.pack.spawns.length + state.values.addedSpawns.push(spawn) - 1;
  return createResidents(state, spawn, index, keysInUse(state), {});
}

export function createResidents(
  state: WorldState,
  spawn: SpawnPoint,
  index: number,
  keys: Pick<KeyRegister, 'take'>,
  dead: DeadByKey,
): number[] {
  const { rows } = state;
  allocateGroup(rows, 'resident');
  allocateGroup(rows, 'threat');
  const pickHome = homePicker(state, spawn);
  const count = amountWithin(state.streams.residents, [
    Math.min(spawn.count, spawn.minCount ?? spawn.count),
    spawn.count,
  ]);
  return Array.from({ length: count }, () => {
    const row = addEnemyRow(state);
    const home = pickHome();
    edit(state, row).traits[row] |= Trait.resident;
    rows.type[row] = indexOfType(state, spawn.enemy);
    rows.spawnPoint[row] = index;
    rows.keyNumber[row] = keys.take(spawn);
    setHeight(state, row, spawn.z);
    setHome(state, row, home);
    state.census.residents++;
    joinLink(state, row);
    const key = keyAt(spawn, rows.keyNumber[row]);
    if (Object.hasOwn(dead, key) && dead[key] > 0) respawnIn(state, row, dead[key]);
    else beginResidentLife(state, row, spawn);
    return rows.id[row];
  });
}

function beginResidentLife(state: WorldState, row: number, spawn: SpawnPoint): void {
  const { rows } = state;
  const { rare } = spawn;
  beginLife(state, row, {
    type: indexOfType(state, rare && roll(state.streams.residents, rare.chance) ? rare.enemy : spawn.enemy),
    x: rows.homeX[row],
    y: rows.homeY[row],
    z: homeOf(state, row).z ?? spawn.z,
    scaling: UNSCALED,
    affixes: affixBits(state, rollAffixes(state, state.streams.residents, spawn.affixes)),
    faction: factionIndex(state, spawn.faction),
  });
}

export function respawnResidents(state: WorldState): void {
  const { awake, rows } = state;
  let reborn: Set<number> | undefined;
  for (let at = 0; at < awake.count; at++) {
    const row = awake.items[at];
    if (hasBody(state, row) || !has(state, row, Trait.resident) || !due(state, rows.activityUntil[row])) continue;
    beginResidentLife(state, row, spawnPointOf(state, row) as SpawnPoint);
    reborn = (reborn ?? new Set<number>()).add(rows.id[row]);
  }
  if (reborn) disown(state, reborn);
}

/** Takes a resident, dead or alive, out of the world for good. */
export function removeResident(state: WorldState, row: number): void {
  if (isAlive(state, row)) despawn(state, row, 'removed');
  leaveLink(state, row);
  keysInUse(state).release(keyOf(state, row) as string);
  retireRow(state, row);
  state.census.residents--;
}
