import type { Bounds, PlayerId } from '../sim/pack/values.js';
import type { FightPayloads, ServerPayloads, Shape, Subject } from './events.js';

export { EnemyFlag } from '../sim/api/views.js';
export type { PlayerId };

/**
 * The newest layout of the compact stream, which docs/protocol.md gives byte by byte. A released version never changes,
 * and is served to the clients that name it.
 */
export const STREAM_VERSION = 2;
/** From this version on, a long frame comes in parts. */
export const FIRST_VERSION_WITH_PARTS = 2;
export const FRAMES_PER_SECOND = 10;
/** Carries a frame to a client that did not ask for bare ones. */
export const FRAME_EVENT = 'zone:frame';

/**
 * The lists of bodies. Server and client keep each list in the same order, so an update needs no id. Only version 1
 * lists missiles: shots in `missiles`, and shockwaves in the list after it. Later ones send each missile's course.
 */
export const List = { enemies: 0, players: 1, missiles: 2 } as const;
export type List = (typeof List)[keyof typeof List];
export const LISTS: readonly List[] = Object.values(List);

/** How many lists a frame of that version has. */
export function listCount(version: number): number {
  return version === 1 ? List.missiles + 2 : List.missiles;
}

/**
 * The first byte of a notice. The list's number is added to `enter` and `leave`, and an index into `PACKED_EVENTS` to
 * `packed`.
 */
export const Notice = {
  end: 0,
  start: 1,
  stop: 2,
  event: 3,
  extras: 4,
  part: 5,
  enter: 8,
  leave: 12,
  packed: 16,
} as const;

/**
 * If an update's first byte is below 16, it is a set of these bits, and their operands follow. Any other byte is a
 * small change of velocity.
 */
export const Change = { velocity: 1, jump: 2, third: 4, flags: 8 } as const;
/** A small change of velocity has x in its high four bits and y in its low four, each with this bias added. */
export const NIBBLE_BIAS = 8;

/** How a zone's positions and ids are reduced to small integers. */
export interface Scale {
  /** Positions are sent as whole multiples of this. */
  unit: number;
  /** Enemies' ids are counted from this. */
  firstId: number;
}

/** What a client is told of its zone when the stream starts. */
export interface ZoneInfo extends Scale {
  version: number;
  name: string;
  bounds: Bounds;
  viewDistance?: number;
  types: { id: string; name: string; level: number; radius: number }[];
  /** Each side, and those that it is hostile to. A server of release 0.1 sends none. */
  factions?: readonly { id: string; foes: readonly string[] }[];
  /** The client's own player, as it was when the stream started. */
  self: { id: PlayerId; speed: number; radius: number; attackRange: number };
}

export const DESPAWN_REASONS = ['out of view', 'evicted', 'expired', 'leashed', 'removed'] as const;

/** How a field is written. `true` and `false` are constants, which take no bytes. */
export type FieldKind =
  'enemy' | 'id' | 'number' | 'text' | 'flag' | 'place' | 'thousandths' | 'reason' | boolean | Layout;

interface Field {
  name: string;
  kind: FieldKind;
}

/**
 * How an object is written as its values alone. If it has `optional` fields, of which there are at most eight, it
 * begins with a byte whose bits say which are there, and then those.
 */
export interface Layout {
  optional: readonly Field[];
  fields: readonly Field[];
}

/** The fields that a payload always has. */
type Usual<Payload> = { [Name in keyof Payload]-?: undefined extends Payload[Name] ? never : Name }[keyof Payload];
/** The two fields of which an event of a fight has either one. */
type SubjectOf<Event> = Event extends keyof FightPayloads ? keyof Subject : never;
type Kinds<Name> = Record<Name & string, FieldKind>;

function layout(fields: object, optional: object): Layout {
  const listed = (kinds: object): Field[] => Object.entries(kinds).map(([name, kind]) => ({ name, kind }));
  return { optional: listed(optional), fields: listed(fields) };
}

/** A field that is in neither list is sent as an extra field. */
function packed<Event extends keyof ServerPayloads>(
  event: Event,
  fields: Kinds<Exclude<Usual<ServerPayloads[Event]>, SubjectOf<Event>>>,
  optional: Partial<Kinds<keyof ServerPayloads[Event]>> = {},
  /** If the event removes a body, the list that holds it. The event's first field is the body's id. */
  leaves?: List,
): Layout & { event: Event; leaves?: List } {
  return { event, leaves, ...layout(fields, optional) };
}

const SUBJECT = { enemyId: 'enemy', characterId: 'id' } as const;
const DEALER = { byCharacterId: 'id', byEnemyId: 'number' } as const;
const HIT_DETAILS = { skill: 'text', status: 'text', element: 'text', absorbed: 'number' } as const;
const ENEMY_ATTACK = { enemyId: 'enemy', targetId: 'id', damage: 'number', isCritical: 'flag' } as const;

const SHAPE = layout(
  {
    kind: 'text',
    x: 'place',
    y: 'place',
    radius: 'number',
    innerRadius: 'number',
    angle: 'number',
    width: 'number',
    directionX: 'thousandths',
    directionY: 'thousandths',
  } satisfies Kinds<Usual<Shape>>,
  { z: 'place' },
);

const COURSE = {
  ago: 'thousandths',
  seconds: 'thousandths',
  x: 'place',
  y: 'place',
  z: 'place',
  radius: 'place',
  growth: 'place',
  heading: 'thousandths',
  turn: 'thousandths',
  speed: 'place',
  accelerate: 'place',
} as const;

/** How many of `PACKED_EVENTS` version 1 has. */
export const PACKED_IN_VERSION_1 = 7;

/** The frequent events, which are sent as their values alone, in the order given here. */
export const PACKED_EVENTS = [
  packed('enemy:health_update', { enemyId: 'enemy', health: 'number', maxHealth: 'number', inCombat: 'flag' }),
  packed('enemy:attack', ENEMY_ATTACK),
  packed(
    'enemy:death',
    {
      enemyId: 'enemy',
      enemyName: 'text',
      killerId: 'id',
      killerName: 'text',
      exp: 'number',
      timestamp: 'number',
      isEnemy: true,
      isDead: true,
    },
    {},
    List.enemies,
  ),
  packed('enemy:despawn', { enemyId: 'enemy', reason: 'reason' }, {}, List.enemies),
  packed('player:left', { characterId: 'id', characterName: 'text' }, {}, List.players),
  packed('combat:health_update', { characterId: 'id', health: 'number', maxHealth: 'number' }),
  packed('combat:damage', {
    attackerId: 'id',
    attackerName: 'text',
    targetId: 'enemy',
    targetName: 'text',
    damage: 'number',
    isCritical: 'flag',
    targetHealth: 'number',
    targetMaxHealth: 'number',
    attackerX: 'place',
    attackerY: 'place',
    attackerZ: 'place',
    targetX: 'place',
    targetY: 'place',
    targetZ: 'place',
    timestamp: 'number',
    isEnemy: true,
  }),
  packed('missile:spawn', {
    missileId: 'number',
    kind: 'text',
    templateId: 'text',
    skill: 'text',
    faction: 'text',
    ...COURSE,
  }),
  packed('missile:course', { missileId: 'number', ...COURSE }),
  packed('missile:end', { missileId: 'number', ago: 'thousandths' }),
  packed('cast:started', { skill: 'text', x: 'place', y: 'place', seconds: 'thousandths', shape: SHAPE }, SUBJECT),
  packed('cast:released', { skill: 'text', x: 'place', y: 'place' }, SUBJECT),
  packed('status:added', { kind: 'text', stacks: 'number', seconds: 'number' }, SUBJECT),
  packed('status:removed', { kind: 'text' }, SUBJECT),
  packed('combat:hit', { damage: 'number', isCritical: 'flag' }, { ...SUBJECT, ...HIT_DETAILS, ...DEALER }),
  packed('enemy:attack', ENEMY_ATTACK, HIT_DETAILS),
  packed('area:blast', { skill: 'text', faction: 'text', shape: SHAPE }, DEALER),
] as const;
