import { joinLink, leaveLink } from '../ai/links.js';
import { UNSCALED } from '../pack/scaling.js';
import type { SpawnPoint } from '../pack/tables.js';
import { due } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, indexOfType, isAlive, setHeight, spawnPointOf } from '../state/enemy.js';
import { between, roll } from '../state/random.js';
import { allocateGroup, reserveRows } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { KeyRegister, keyAt, keyOf, keysInUse } from './keys.js';
import { addEnemyRow, beginLife, despawn, retireRow } from './life.js';
import { homePicker } from './placement.js';

type DeadByKey = Readonly<Record<string, number>>;

/** Creates the pack's residents. Those in `dead` wait that many seconds for their first life. */
export function populate(state: WorldState, dead: DeadByKey): void {
  const { spawns } = state.pack;
  const total = spawns.reduce((sum, spawn) => sum + spawn.count, 0);
  reserveRows(state.enemies, total);
  state.crowd.reserve(total);
  const keys = new KeyRegister();
  for (let index = 0; index < spawns.length; index++) settleSpawn(state, spawns[index], index, keys, dead);
}

/** Adds a spawn point to a running world, and returns its residents' ids. */
export function addSpawnPoint(state: WorldState, spawn: SpawnPoint): number[] {
  const index = state.pack.spawns.length + state.values.addedSpawns.push(spawn) - 1;
  return settleSpawn(state, spawn, index, keysInUse(state), {});
}

/** Forgets the added spawn points whose residents have all been removed, and renumbers the rest. */
export function dropEmptySpawnPoints(state: WorldState): void {
  const { enemies, pack, values } = state;
  if (values.addedSpawns.length === 0) return;
  const indexOf = new Map<SpawnPoint, number>();
  for (let row = 0; row < enemies.count; row++) {
    const spawn = enemies.spawnPoint[row] >= pack.spawns.length && spawnPointOf(state, row);
    if (!spawn) continue;
    if (!indexOf.has(spawn)) indexOf.set(spawn, pack.spawns.length + indexOf.size);
    enemies.spawnPoint[row] = indexOf.get(spawn) as number;
  }
  values.addedSpawns = [...indexOf.keys()];
}

export function settleSpawn(
  state: WorldState,
  spawn: SpawnPoint,
  index: number,
  keys: Pick<KeyRegister, 'take'>,
  dead: DeadByKey,
): number[] {
  const { enemies } = state;
  allocateGroup(enemies, 'resident');
  allocateGroup(enemies, 'minded');
  const pickHome = homePicker(state, spawn);
  return Array.from({ length: spawn.count }, () => {
    const row = addEnemyRow(state);
    const home = pickHome();
    enemies.traits[row] = Trait.resident;
    enemies.type[row] = indexOfType(state, spawn.enemy);
    enemies.spawnPoint[row] = index;
    enemies.keyNumber[row] = keys.take(spawn);
    enemies.homeX[row] = home.x;
    enemies.homeY[row] = home.y;
    setHeight(state, row, spawn.z);
    enemies.wanderRadius[row] = spawn.wanderRadius;
    state.census.residents++;
    joinLink(state, row);
    const key = keyAt(spawn, enemies.keyNumber[row]);
    if (Object.hasOwn(dead, key) && dead[key] > 0) respawnIn(state, row, dead[key]);
    else beginResidentLife(state, row, spawn);
    return enemies.id[row];
  });
}

function beginResidentLife(state: WorldState, row: number, spawn: SpawnPoint): void {
  const { enemies } = state;
  const { rare } = spawn;
  beginLife(state, row, {
    type: indexOfType(state, rare && roll(state.streams.residents, rare.chance) ? rare.enemy : spawn.enemy),
    x: enemies.homeX[row],
    y: enemies.homeY[row],
    z: spawn.z,
    wanderRadius: spawn.wanderRadius,
    scaling: UNSCALED,
  });
}

export function respawnIn(state: WorldState, row: number, seconds: number): void {
  state.enemies.activityUntil[row] = state.values.time + seconds;
  state.enemies.wakeAt[row] = state.enemies.activityUntil[row];
}

/** Starts the wait of a resident whose row has just been cleared, and returns its length in seconds. */
export function awaitRespawn(state: WorldState, row: number): number {
  state.enemies.traits[row] = Trait.resident;
  const spawn = spawnPointOf(state, row) as SpawnPoint;
  const least = spawn.respawn ?? state.types[indexOfType(state, spawn.enemy)].respawn;
  const seconds = between(state.streams.residents, least, least + spawn.respawnVariance);
  respawnIn(state, row, seconds);
  return seconds;
}

export function respawnResidents(state: WorldState): void {
  const { awake, enemies } = state;
  for (let at = 0; at < awake.count; at++) {
    const row = awake.rows[at];
    if (isAlive(state, row) || !has(state, row, Trait.resident) || !due(state, enemies.activityUntil[row])) continue;
    beginResidentLife(state, row, spawnPointOf(state, row) as SpawnPoint);
  }
}

/** Takes a resident, dead or alive, out of the world for good. */
export function removeResident(state: WorldState, row: number): void {
  if (isAlive(state, row)) despawn(state, row, 'removed');
  leaveLink(state, row);
  state.keys?.release(keyOf(state, row) as string);
  retireRow(state, row);
  state.census.residents--;
}
