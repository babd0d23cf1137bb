import {
  checkAmount,
  checkBoolean,
  checkCoordinate,
  checkEnemyId,
  checkKeys,
  checkName,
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
import { enlistAdds, pruneAdds } from '../bodies/adds.js';
import { enemyRow, has, idOf, isAlive, livingRow, rowOf, zOf } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import { isPlain, spell } from '../pack/plain-data.js';
import { UNSCALED } from '../pack/scaling.js';
import type { Data, Point } from '../pack/values.js';
import type { Birth } from '../population/birth.js';
import { compactForSpawning } from '../population/compaction.js';
import * as death from '../population/death.js';
import { keysInUse } from '../population/keys.js';
import { spawnBatch } from '../population/pool.js';
import { addSpawnPoint, removeResident } from '../population/residents.js';
import { makeEscort } from '../population/summon.js';
import { copyPlain } from '../save/plain.js';
import { directionOf, normalize } from '../space/angles.js';
import { NOBODY, Trait } from '../state/rows.js';
import { knownFaction, knownLane, knownType, presentPlayer, readByPack, rowOfEnemy } from './known.js';

const REQUEST_KEYS =
  'type x y z hp maxHp scaling difficulty heading wanderRadius protected rewards affixes faction owner lane data'.split(
    ' ',
  );

function checkHeading(heading: number | Point, name: string): Point | undefined {
  if (typeof heading !== 'object') return directionOf(checkCoordinate(heading, name), { x: 0, y: 0 });
  const { x, y } = checkPoint(heading, name);
  return x === 0 && y === 0 ? undefined : normalize(x, y, { x: 0, y: 0 });
}

function checkRequest(state: WorldState, request: SpawnRequest): Birth {
  const { scaling } = checkKeys(request, REQUEST_KEYS, 'the request');
  const difficulty = optional(request.difficulty, 'difficulty', checkSize);
  const lane = knownLane(state, request.lane);
  const start = lane === undefined ? undefined : state.pack.lanes?.[lane][0];
  const owner = request.owner === undefined ? NOBODY : presentPlayer(state, request.owner, 'owner').row;
  const unscaled = scaling === undefined && difficulty === undefined;
  return {
    type: knownType(state, request.type),
    x: start ? start[0] : checkCoordinate(request.x, 'x'),
    y: start ? start[1] : checkCoordinate(request.y, 'y'),
    z: start?.[2] ?? optional(request.z, 'z', checkCoordinate) ?? (owner === NOBODY ? 0 : zOf(state, owner)),
    scaling: unscaled ? UNSCALED : checkScaling(scaling === undefined ? {} : scaling, 'scaling', difficulty ?? 1),
    hp: optional(request.hp, 'hp', checkPositive),
    maxHp: optional(request.maxHp, 'maxHp', checkPositive),
    heading: optional(request.heading, 'heading', checkHeading),
    wanderRadius: optional(request.wanderRadius, 'wanderRadius', checkSize),
    protected: optional(request.protected, 'protected', checkBoolean),
    rewards: optional(request.rewards, 'rewards', checkBoolean),
    affixes: request.affixes === undefined ? 0 : checkAffixes(state, request.affixes),
    faction: knownFaction(state, request.faction),
    owner: idOf(state, owner),
    lane,
    data: request.data === undefined ? undefined : checkData(state, request),
  };
}

function checkAffixes(state: WorldState, affixes: readonly string[]): number {
  if (!Array.isArray(affixes)) refuse('affixes', 'a list of ids', affixes);
  const known = state.pack.affixes.map(({ id }) => id);
  return affixes.reduce((bits, id) => bits | (1 << checkName(id, 'affixes', known)), 0);
}

/** An enemy that the world has returned carries its type's `data`, which need not be plain and is not its own to save. */
function checkData(state: WorldState, { type, data }: SpawnRequest): Data | undefined {
  const usual = state.types[knownType(state, type)].data;
  // A recording holds a copy of the request, so equal lists and mappings count as the same.
  const isOwn = ([key, value]: [string, unknown]): boolean =>
    isPlain(value) ? spell(value) !== spell(usual[key]) : value !== usual[key];
  const own = Object.entries(checkObject(data as Data, 'data')).filter(isOwn);
  return own.length > 0 ? copyPlain(Object.fromEntries(own), 'data') : undefined;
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
  const result = spawnBatch(state, births);
  for (const [index, id] of result.ids.entries()) {
    if (births[index].owner === NOBODY) continue;
    const [owner, pet] = [rowOf(state, births[index].owner as number), livingRow(state, id)];
    if (index === 0 || births[index - 1].owner !== births[index].owner) pruneAdds(state, owner);
    enlistAdds(state, owner, [pet], 0);
    makeEscort(state, pet);
  }
  return result;
}

export function despawn(state: WorldState, id: number): boolean {
  const row = rowOfEnemy(state, id);
  if (row >= 0) death.despawn(state, row, 'removed');
  return row >= 0;
}

export function addSpawn(state: WorldState, source: unknown): number[] {
  checkObject(source, 'the spawn');
  const point = readByPack(() => state.pack.readSpawn(source));
  if (state.census.residents + state.census.transients + point.count > LIMITS.enemies) {
    throw new ArgumentError(`count: a world holds at most ${LIMITS.enemies} enemies`);
  }
  if (point.key !== undefined && keysInUse(state).has(point.key)) {
    throw new ArgumentError(`key ${JSON.stringify(point.key)} already names a resident`);
  }
  const astray = state.terrain.level?.describeStray(point);
  if (astray) throw new ArgumentError(astray);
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
