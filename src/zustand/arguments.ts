import { ArgumentError, type Point, type SpawnRequest } from '../index.js';
import {
  checkAmount,
  checkBoolean,
  checkCoordinate,
  checkKeys,
  checkObject,
  checkSize,
  naming,
  prefixed,
  refuse,
} from '../sim/api/checks.js';
import type { EnemyHit, SpawnInstruction, StoreEnemy, TickOptions } from './types.js';

// The store checks its arguments before it calls the world. The world checks them too, but its errors would use its own
// names for calls and axes, and could come when an action was already half done.

const INSTRUCTION_KEYS = ['typeId', 'x', 'z', 'scaling', 'difficultyMult', 'sweepDirection'];
const SCALING_KEYS = ['hp', 'damage', 'speed', 'xp', 'xpReward'];

/** The fields of a store enemy. A game may pass an enemy, or a copy of one, as a spawn instruction. */
const ENEMY_KEYS = Object.keys({
  id: true,
  numericId: true,
  typeId: true,
  x: true,
  z: true,
  prevX: true,
  prevZ: true,
  hp: true,
  maxHp: true,
  speed: true,
  damage: true,
  radius: true,
  behavior: true,
  color: true,
  meshScale: true,
  xpReward: true,
  faction: true,
  friendly: true,
  lastHitTime: true,
  hitFlashTimer: true,
  attackState: true,
  telegraphTimer: true,
  sweepDirection: true,
} satisfies Record<keyof StoreEnemy, true>);
const ENEMY_OR_INSTRUCTION_KEYS = [...new Set([...INSTRUCTION_KEYS, ...ENEMY_KEYS])];

export function checkInstructionKeys(instruction: SpawnInstruction): void {
  checkKeys(instruction, 'numericId' in instruction ? ENEMY_OR_INSTRUCTION_KEYS : INSTRUCTION_KEYS, 'the entry');
}

/**
 * Checks one hit of a batch. Games add their own fields to a hit, such as its direction, so unknown keys are reported
 * only when one of ours is missing, which suggests a typo.
 */
export function checkHit(hit: EnemyHit): void {
  if (!('enemyId' in hit && 'damage' in hit)) checkKeys(hit, ['enemyId', 'damage'], 'the entry');
  checkAmount(hit.damage, 'damage');
}

/** Checks a game's `[x, y, z]` and reorders it for `movePlayer`: the two ground axes first, then the height. */
export function readPosition(position: ArrayLike<number>, name: string): [x: number, y: number, height: number] {
  if (typeof position?.length !== 'number') refuse(name, '[x, y, z]', position);
  const [x, height, z] = [0, 1, 2].map((axis) => checkCoordinate(position[axis], `${name}[${axis}]`));
  return [x, z, height];
}

/** Checks a game's x and z, and gives them as a point of the world's. `prefix` goes before their names in an error. */
export function readPoint(x: number, z: number, prefix: string): Point {
  return { x: checkCoordinate(x, `${prefix}x`), y: checkCoordinate(z, `${prefix}z`) };
}

export function readLeashEnabled(options: TickOptions | undefined, name: string): boolean {
  const { leashEnabled } = checkKeys(options ?? {}, ['leashEnabled'], `${name}: options`);
  return checkBoolean(leashEnabled ?? true, `${name}: leashEnabled`);
}

export function checkClock(value: unknown, name: string): void {
  if (value !== undefined && (typeof value !== 'number' || Number.isNaN(value))) refuse(name, 'a number', value);
}

/** Maps `read` over a list. An error that `read` throws is prefixed with the list's name and the entry's index. */
export function readEach<Entry, Result>(
  list: readonly Entry[],
  name: string,
  read: (entry: Entry) => Result,
): Result[] {
  if (!Array.isArray(list)) refuse(name, 'an array', list);
  const results: Result[] = [];
  naming(
    () => `${name}[${results.length}]: `,
    () => {
      for (const entry of list) results.push(read(checkObject(entry, 'the entry')));
    },
  );
  return results;
}

/** Runs a call on the world. If it throws an `ArgumentError`, the message names the store's action instead. */
export function withActionName<Result>(name: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof ArgumentError)) throw error;
    error.message = error.message.replace(/^\w+: /, '');
    throw prefixed(`${name}: `, error);
  }
}

function optionalFactor(value: unknown, name: string): number | undefined {
  return value == null ? undefined : checkSize(value, name);
}

export function headingOf(direction: SpawnInstruction['sweepDirection']): SpawnRequest['heading'] {
  if (!direction) return undefined;
  return { x: checkCoordinate(direction.x, 'sweepDirection.x'), y: checkCoordinate(direction.z, 'sweepDirection.z') };
}

/** Converts a store instruction, on the x/z plane, to the world's spawn request, on the x/y plane. */
export function requestOf(instruction: SpawnInstruction): SpawnRequest {
  const { typeId, x, z, scaling, difficultyMult, sweepDirection } = instruction;
  const request: SpawnRequest = {
    type: typeId,
    x: checkCoordinate(x, 'x'),
    y: checkCoordinate(z, 'z'),
    difficulty: optionalFactor(difficultyMult, 'difficultyMult'),
    heading: headingOf(sweepDirection),
  };
  if (scaling == null) return request;
  request.scaling = {
    hp: optionalFactor(checkKeys(scaling, SCALING_KEYS, 'scaling').hp, 'scaling.hp'),
    damage: optionalFactor(scaling.damage, 'scaling.damage'),
    speed: optionalFactor(scaling.speed, 'scaling.speed'),
    xp: optionalFactor(scaling.xp, 'scaling.xp') ?? optionalFactor(scaling.xpReward, 'scaling.xpReward'),
  };
  return request;
}
