import {
  checkAmount,
  checkBoolean,
  checkCoordinate,
  checkEnemyId,
  checkKeys,
  checkObject,
  checkPoint,
  checkPositive,
  checkScaling,
  checkSize,
  naming,
  optional,
  refuse,
} from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { SpawnRequest, SpawnResult } from '../api/options.js';
import { enemyRow, has, isAlive } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import { UNSCALED } from '../pack/scaling.js';
import type { SpawnPoint } from '../pack/tables.js';
import type { Point } from '../pack/values.js';
import type { Birth } from '../population/birth.js';
import { compactForSpawning } from '../population/compaction.js';
import * as death from '../population/death.js';
import { keysInUse } from '../population/keys.js';
import { spawnBatch } from '../population/pool.js';
import { addSpawnPoint, removeResident } from '../population/residents.js';
import { directionOf, normalize } from '../space/angles.js';
import { Trait } from '../state/rows.js';
import { knownType, rowOfEnemy } from './known.js';

const REQUEST_KEYS = 'type x y z hp maxHp scaling difficulty heading wanderRadius protected rewards'.split(' ');

function checkHeading(heading: number | Point, name: string): Point | undefined {
  if (typeof heading !== 'object') return directionOf(checkCoordinate(heading, name), { x: 0, y: 0 });
  const { x, y } = checkPoint(heading, name);
  return x === 0 && y === 0 ? undefined : normalize(x, y, { x: 0, y: 0 });
}

function checkRequest(state: WorldState, request: SpawnRequest): Birth {
  const { scaling } = checkKeys(request, REQUEST_KEYS, 'the request');
  const difficulty = optional(request.difficulty, 'difficulty', checkSize);
  const unscaled = scaling === undefined && difficulty === undefined;
  return {
    type: knownType(state, request.type),
    x: checkCoordinate(request.x, 'x'),
    y: checkCoordinate(request.y, 'y'),
    z: optional(request.z, 'z', checkCoordinate) ?? 0,
    scaling: unscaled ? UNSCALED : checkScaling(scaling === undefined ? {} : scaling, 'scaling', difficulty ?? 1),
    hp: optional(request.hp, 'hp', checkPositive),
    maxHp: optional(request.maxHp, 'maxHp', checkPositive),
    heading: optional(request.heading, 'heading', checkHeading),
    wanderRadius: optional(request.wanderRadius, 'wanderRadius', checkSize),
    protected: optional(request.protected, 'protected', checkBoolean),
    rewards: optional(request.rewards, 'rewards', checkBoolean),
  };
}

export function spawn(state: WorldState, requests: readonly SpawnRequest[]): SpawnResult {
  if (!Array.isArray(requests)) refuse('requests', 'an array of { type, x, y }', requests);
  if (requests.length > LIMITS.enemies) throw new ArgumentError(`a world holds at most ${LIMITS.enemies} enemies`);
  const births: Birth[] = [];
  naming(
    () => `requests[${births.length}]: `,
    () => {
      for (const request of requests) births.push(checkRequest(state, request));
    },
  );
  if (births.length > 0) compactForSpawning(state);
  return spawnBatch(state, births);
}

export function despawn(state: WorldState, id: number): boolean {
  const row = rowOfEnemy(state, id);
  if (row >= 0) death.despawn(state, row, 'removed');
  return row >= 0;
}

/** The pack reads a spawn point as it reads its own, but here a bad one is a bad argument like any other. */
function checkSpawnPoint(state: WorldState, source: unknown): SpawnPoint {
  checkObject(source, 'the spawn');
  try {
    return state.pack.readSpawn(source);
  } catch (error) {
    throw new ArgumentError((error as Error).message);
  }
}

export function addSpawn(state: WorldState, source: unknown): number[] {
  const point = checkSpawnPoint(state, source);
  if (state.census.residents + state.census.transients + point.count > LIMITS.enemies) {
    throw new ArgumentError(`count: a world holds at most ${LIMITS.enemies} enemies`);
  }
  if (point.key !== undefined && keysInUse(state).has(point.key)) {
    throw new ArgumentError(`key ${JSON.stringify(point.key)} already names a resident`);
  }
  compactForSpawning(state);
  return addSpawnPoint(state, point);
}

export function setRespawn(state: WorldState, id: number, seconds: number): boolean {
  const row = enemyRow(state, checkEnemyId(id));
  checkAmount(seconds, 'seconds');
  if (row < 0 || !has(state, row, Trait.resident)) return false;
  if (isAlive(state, row)) death.despawn(state, row, 'removed');
  death.respawnIn(state, row, seconds);
  return true;
}

export function removeSpawn(state: WorldState, id: number): boolean {
  const row = enemyRow(state, checkEnemyId(id));
  const resident = row >= 0 && has(state, row, Trait.resident);
  if (resident) removeResident(state, row);
  return resident;
}
