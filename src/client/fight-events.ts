import type { ServerPayloads, Subject } from '../wire/events.js';
import { MISSILE_KINDS } from '../wire/missiles.js';
import { Missile } from './missile.js';
import type { Fighter, Self, Writable } from './types.js';

export type Handlers = { [Event in keyof ServerPayloads]?: (payload: ServerPayloads[Event], at: number) => void };

/** The part of a mirror's state that a fight changes. */
interface Fight {
  readonly self: Writable<Self>;
  readonly missiles: Map<number, Missile>;
  fighter(subject: Subject): Writable<Fighter> | undefined;
}

/** How the events of casts, statuses, sides and missiles change a mirror. */
export function fightHandlers(fight: Fight): Handlers {
  const change = (subject: Subject, fields: Partial<Fighter>): unknown =>
    Object.assign(fight.fighter(subject) ?? {}, fields);
  const statusesBut = (subject: Subject & { kind: string }): Fighter['statuses'] =>
    fight.fighter(subject)?.statuses.filter(({ kind }) => kind !== subject.kind) ?? [];
  const endCast = (cast: Subject & { skill: string }): void => {
    if (fight.fighter(cast)?.cast?.skill === cast.skill) change(cast, { cast: undefined });
  };
  return {
    'cast:started': (cast, at) => {
      change(cast, { cast: { skill: cast.skill, shape: cast.shape, startedAt: at, endsAt: at + 1000 * cast.seconds } });
    },
    'cast:released': endCast,
    'cast:interrupted': endCast,
    'status:added': (status) => {
      const { kind, stacks, seconds } = status;
      change(status, { statuses: [...statusesBut(status), { kind, stacks, seconds }] });
    },
    'status:removed': (status) => change(status, { statuses: statusesBut(status) }),
    'faction:changed': (subject) => change(subject, { faction: subject.faction }),
    'player:stats': ({ speedFactor = 1, cooldowns = {} }, at) => {
      const readyAt = Object.entries(cooldowns).map(([skill, seconds]) => [skill, at + 1000 * seconds]);
      Object.assign(fight.self, { speedFactor, readyAt: Object.fromEntries(readyAt) });
    },
    'combat:cast_accepted': ({ skill, cooldown }, at) => {
      fight.self.readyAt = { ...fight.self.readyAt, [skill]: at + 1000 * cooldown };
    },
    'missile:spawn': (spawn, at) => {
      if (MISSILE_KINDS.includes(spawn.kind)) fight.missiles.set(spawn.missileId, new Missile(spawn, spawn, at));
    },
    'missile:course': (course, at) => fight.missiles.get(course.missileId)?.addCourse(course, at),
    'missile:end': ({ missileId, ago }, at) => {
      const missile = fight.missiles.get(missileId);
      if (missile) missile.until = Math.min(missile.until, at - 1000 * ago);
    },
  };
}
