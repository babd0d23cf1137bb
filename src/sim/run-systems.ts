// Keeping the state of a game's systems, and running them.

import { refuse } from './api/checks.js';
import { ArgumentError } from './api/errors.js';
import type { AnySystem, SystemContext } from './api/systems.js';
import type { WorldState } from './bodies/world-state.js';
import { copyPlain } from './save/plain.js';
import { random } from './state/random.js';
import type { Values } from './state/values.js';

export function checkSystems(systems: readonly AnySystem[], name: string): void {
  if (!Array.isArray(systems)) refuse(name, 'a list of what defineSystem returns', systems);
  for (const [index, system] of systems.entries()) {
    if (typeof system?.step !== 'function' || !system.state)
      refuse(`${name}[${index}]`, 'the result of defineSystem', system);
    if (systems.findIndex((other) => other.name === system.name) < index) {
      throw new ArgumentError(`${name}: two are named "${system.name}"`);
    }
  }
}

/** Says why a snapshot's systems cannot go on under these, if they cannot. */
export function systemsMismatch(systems: readonly AnySystem[], saved: Values['systems'] = []): string | undefined {
  const lost = saved.find(
    ({ name, version }) => !systems.some((system) => system.name === name && system.version === version),
  );
  return lost && `version ${lost.version} of the system "${lost.name}", which is not among the world's systems`;
}

/** Gives each system the state that the world holds for it, laid over a copy of its initial one. */
export function adoptSystems({ systems, values }: WorldState): void {
  values.systems = systems.map(({ name, version, state }) => {
    const saved = values.systems.find((other) => other.name === name);
    return saved?.version === version
      ? saved
      : { name, version, state: { ...copyPlain(state as object, name), ...(saved?.state as object) } };
  });
  if (systems.length === 0) values.recentEvents = [];
}

/** Keeps the events from the index `from` on for the systems, so that it does not matter who drains them. */
export function keepForSystems({ systems, events, values }: WorldState, from: number): void {
  // Copies, since a game may change the events that it drains.
  for (let at = from; systems.length > 0 && at < events.length; at++) values.recentEvents.push({ ...events[at] });
}

/** Runs each system once. If one throws, the others and the step still run, and the first error is returned in a list. */
export function runSystems(state: WorldState, world: unknown, dt: number): unknown[] {
  const { values, systems, streams } = state;
  const failures: unknown[] = [];
  let open = true;
  const context: SystemContext = {
    dt,
    events: values.recentEvents,
    random() {
      if (!open) throw new ArgumentError("random: it may be called only while a system's step runs");
      return random(streams.systems);
    },
  };
  values.recentEvents = [];
  for (const [index, system] of systems.entries()) {
    try {
      system.step(world as never, values.systems[index].state, context);
    } catch (error) {
      failures.push(error);
    }
  }
  open = false;
  return failures.slice(0, 1);
}
