import { prefixed } from '../api/checks.js';
import type { CommandArguments, CommandName } from '../api/commands.js';
import { ArgumentError } from '../api/errors.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import { resolve } from '../resolve.js';
import { restore } from '../save/snapshot.js';
import * as enemyCommands from './enemy-commands.js';
import * as playerCommands from './player-commands.js';
import * as skillCommands from './skill-commands.js';
import * as spawnCommands from './spawn-commands.js';
import { setBlocked } from './wall-commands.js';
import { SETTERS, skip, step } from './world-commands.js';

type Handlers = { [Name in CommandName]: (state: WorldState, ...args: CommandArguments[Name]) => unknown };

/** Each checks all its arguments before it changes anything, so that one that throws has changed nothing. */
const HANDLERS = {
  step,
  skip,
  restore,
  ...skillCommands,
  setBlocked,
  ...playerCommands,
  ...spawnCommands,
  ...enemyCommands,
  ...SETTERS,
};

export type ResultOf<Name extends CommandName> = ReturnType<(typeof HANDLERS)[Name]>;

export const COMMAND_NAMES = Object.keys(HANDLERS satisfies Handlers) as CommandName[];

type Handler = (state: WorldState, a: unknown, b: unknown, c: unknown, d: unknown) => unknown;

/** Takes its arguments one by one, so that a call makes no array. Errors come out under the command's name. */
export function dispatch(
  state: WorldState,
  call: CommandName,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): unknown {
  refuseInCallback(state, call);
  state.budget = LIMITS.effects + 4 * state.census.living;
  try {
    const result = (HANDLERS[call] as Handler)(state, a, b, c, d);
    resolve(state);
    return result;
  } catch (error) {
    throw prefixed(`${call}: `, error);
  }
}

export function refuseInCallback(state: WorldState, call: string): void {
  if (state.inCallback)
    throw new ArgumentError(`${call}: no command may be called from steer or damageFormula, or from an effect's run`);
}

export function refuseInSystem(state: WorldState, call: string): void {
  if (state.inSystem) throw new ArgumentError(`${call}: a system may not call it, since a step is under way`);
}
