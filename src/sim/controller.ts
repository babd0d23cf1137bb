import { checkAmount, checkChoice, checkFunction, checkObject, naming, refuse } from './api/checks.js';
import type { Command, CommandArguments, CommandName } from './api/commands.js';
import type { WorldState } from './bodies/world-state.js';
import { COMMAND_NAMES, dispatch, type ResultOf, refuseInCallback, refuseInSystem } from './commands/dispatch.js';
import { checkStep } from './commands/world-commands.js';
import { ColumnCopies } from './read/columns.js';
import { keepForSystems, runSystems } from './run-systems.js';
import type { Restored } from './save/snapshot.js';

/** Seconds. A tab that wakes after an hour catches up this much, and no more. */
const LONGEST_FRAME = 0.25;
/** In steps: frames that add up to a whole step must run it, however their sum rounds. */
const STEP_EPSILON = 1e-7;

/**
 * The command has already taken effect, so a listener's error must neither make it throw nor keep it from the other
 * listeners. The error is thrown once the running code has finished, as an `EventTarget` does.
 */
function notify(listener: (command: Command) => void, command: Command): void {
  try {
    listener(command);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** Owns a world's state, and is the one door through which it changes. */
export class Controller {
  /** These hear each command before any listener can give another, so they see the state that it left. */
  readonly taps = new Set<(command: Command) => void>();
  readonly copies = new ColumnCopies();
  readonly #listeners = new Set<(command: Command) => void>();
  readonly #untold: Command[] = [];

  readonly #before = new Set<() => void>();
  /** What the systems are given as their world. */
  readonly #world: unknown;

  constructor(
    public state: WorldState,
    world: unknown,
  ) {
    this.#world = world;
  }

  run<Name extends CommandName>(
    call: Name,
    ...args: CommandArguments[Name]
  ): Name extends 'restore' ? Restored['result'] : ResultOf<Name>;
  run(call: CommandName, a?: unknown, b?: unknown, c?: unknown, d?: unknown): unknown {
    const { inSystem } = this.state;
    if (inSystem && (call === 'step' || call === 'skip' || call === 'restore')) refuseInSystem(this.state, call);
    if (this.#before.size > 0 && !inSystem && !this.state.inCallback) for (const listener of this.#before) listener();
    const { state } = this;
    const systemFailures = call === 'step' && state.systems.length > 0 ? this.#runSystems(a) : undefined;
    const firstEvent = state.events.length;
    const { beforeChange } = state.crowd;
    // The columns that the game holds need not outlast a step or a spawn, unless that is refused.
    const releases = call === 'step' || call === 'skip' || call === 'spawn';
    if (releases) state.crowd.beforeChange = undefined;
    let result: unknown;
    try {
      result = dispatch(state, call, a, b, c, d);
    } catch (error) {
      state.crowd.beforeChange = beforeChange;
      throw error;
    }
    if (call === 'restore') ({ state: this.state, result } = result as Restored);
    else keepForSystems(state, firstEvent);
    if (systemFailures?.length) state.failures[0] = systemFailures[0];
    this.state.version = state.version + 1;
    if (releases) this.copies.release();

    // Taken first, so that it is this call that throws, whatever a listener does.
    const failed = state.failures.length > 0;
    const failure = state.failures.pop();
    // A system's commands come again whenever its step does, so they are no change from outside.
    if (this.#listeners.size + this.taps.size > 0 && !inSystem) this.#tell(call, [a, b, c, d]);
    if (failed) throw failure;
    return result;
  }

  #runSystems(dt: unknown): unknown[] {
    const { state } = this;
    refuseInCallback(state, 'step');
    const seconds = naming(
      () => 'step: ',
      () => checkStep(state, dt as number),
    );
    state.inSystem = true;
    const failures = runSystems(state, this.#world, seconds);
    state.inSystem = false;
    return failures;
  }

  listenBefore(listener: () => void): () => void {
    checkFunction(listener, 'beforeCommand: listener');
    this.#before.add(listener);
    return () => void this.#before.delete(listener);
  }

  #tell(call: CommandName, args: unknown[]): void {
    while (args.length > 0 && args.at(-1) === undefined) args.pop();
    const given = { call, args } as Command;
    for (const tap of this.taps) tap(given);
    // A listener may give commands of its own. They queue, so that every listener hears all in the order they ran.
    if (this.#untold.push(given) > 1) return;
    for (const command of this.#untold) for (const listener of this.#listeners) notify(listener, command);
    this.#untold.length = 0;
  }

  execute(command: Command): unknown {
    const { call, args } = checkObject(command, 'execute: command');
    if (!Array.isArray(args)) refuse('execute: args', 'an array', args);
    return this.run(checkChoice(call, 'execute: call', COMMAND_NAMES), ...args);
  }

  listen(listener: (command: Command) => void): () => void {
    checkFunction(listener, 'onCommand: listener');
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  advance(seconds: number, onStep: ((dt: number) => unknown) | undefined): number {
    const elapsed = Math.min(checkAmount(seconds, 'advance: seconds'), LONGEST_FRAME);
    if (onStep !== undefined) checkFunction(onStep, 'advance: onStep');
    refuseInCallback(this.state, 'advance');
    refuseInSystem(this.state, 'advance');
    const dt = 1 / this.state.pack.tickRate;
    const owed = this.state.remainder + elapsed;
    const steps = Math.floor(owed / dt + STEP_EPSILON);
    try {
      for (let done = 0; done < steps; done++) {
        // A snapshot taken by `onStep` or by a listener holds the steps that this frame still owes.
        this.state.remainder = owed - done * dt;
        if (onStep?.(dt) === false) return done;
        this.state.remainder = owed - (done + 1) * dt;
        this.run('step', dt);
      }
      return steps;
    } finally {
      this.state.remainder = owed - steps * dt;
    }
  }
}
