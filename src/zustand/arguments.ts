import { ArgumentError, type SpawnRequest } from '../index.js';
import { checkCoordinate, checkObject, checkSize, naming, prefixed, refuse } from '../sim/commands/checks.js';
import type { SpawnInstruction } from './types.js';

// The world checks these values too, but its errors would name its own calls and axes, and come after part of an action.

export function checkClock(value: unknown, name: string): void {
  if (value !== undefined && (typeof value !== 'number' || Number.isNaN(value))) refuse(name, 'a number', value);
}

/** Checks each entry of a list. `read` names the fields, and errors gain the list's name and the index. */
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

/** Runs a call of the world's, and reports its mistakes under the name of the store's. */
export function renaming<Result>(name: string, call: () => Result): Result {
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
    hp: optionalFactor(checkObject(scaling, 'scaling').hp, 'scaling.hp'),
    damage: optionalFactor(scaling.damage, 'scaling.damage'),
    speed: optionalFactor(scaling.speed, 'scaling.speed'),
    xp: optionalFactor(scaling.xp, 'scaling.xp') ?? optionalFactor(scaling.xpReward, 'scaling.xpReward'),
  };
  return request;
}
