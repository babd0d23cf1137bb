import type { EventFields, EventKind, WorldEvent } from '../api/events.js';
import type { WorldState } from './world-state.js';

export function emit<Kind extends EventKind>(state: WorldState, kind: Kind, fields: EventFields[Kind]): void {
  state.events.push({ kind, tick: state.values.tick, ...fields } as unknown as WorldEvent);
}
