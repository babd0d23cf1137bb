import type { Position, ServerPayloads, Shape, StatusView } from '../wire/events.js';
import type { PlayerId } from '../wire/frame.js';
import type { Course } from '../wire/missiles.js';
import type { ConnectError } from './options.js';

/** A wind-up that is under way. Its times are milliseconds, as `performance.now()` counts them. */
export interface RemoteCast {
  readonly skill: string;
  /** What it will hit. */
  readonly shape: Shape;
  readonly startedAt: number;
  readonly endsAt: number;
}

/** What is under way on an enemy or a character. */
export interface Fighter {
  /** Each one's `seconds` is as it was when the status was added. */
  readonly statuses: readonly StatusView[];
  readonly cast: RemoteCast | undefined;
  readonly faction: string;
}

/**
 * An enemy or a player. `x`, `y` and `z` are the interpolated position at which to draw it, slightly in the past. The
 * mirror updates the object in place.
 */
export interface RemoteBody extends Readonly<Position> {
  /** The newest position that the server has sent. */
  readonly latest: Readonly<Position>;
  readonly moving: boolean;
  /** The direction in which it last moved or attacked, as a unit vector. */
  readonly faceX: number;
  readonly faceY: number;
}

/** A living enemy in view. */
export interface RemoteEnemy extends RemoteBody, Fighter {
  readonly id: number;
  /** Its key in the pack's `enemies`. */
  readonly type: string;
  readonly name: string;
  readonly level: number;
  /** 0 without the compact stream. */
  readonly radius: number;
  readonly hp: number;
  readonly maxHp: number;
  /** Bits of `EnemyFlag`. 0 without the compact stream. */
  readonly flags: number;
  /** A pet's player. */
  readonly owner: PlayerId | undefined;
  readonly affixes: readonly string[];
  readonly phase: number;
}

/** Another character in view. */
export interface RemotePlayer extends RemoteBody, Fighter {
  readonly id: PlayerId;
  readonly name: string;
  readonly hp: number;
  readonly maxHp: number;
}

/** A shot, a shockwave or a lasting area. */
export interface RemoteProjectile extends Readonly<Position>, Readonly<Pick<Course, 'radius' | 'heading' | 'outline'>> {
  readonly id: number;
  /** The type of the enemy that made it, or empty text if none did. */
  readonly type: string;
  /** The id of the skill that made it, or empty text. */
  readonly skill: string;
  readonly faction: string;
}

/** The client's own character. Its position is the one last given to `move`, unless the server has corrected it. */
export interface Self extends Readonly<Position>, Fighter {
  readonly id: PlayerId;
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** The enemy that it is attacking. */
  readonly target: number | undefined;
  /** What statuses leave of its speed. Multiply each stride by it, or the server will correct the move. */
  readonly speedFactor: number;
  /** Each of its skills, with the time by `performance.now()` from which it is ready. */
  readonly readyAt: Readonly<Record<string, number>>;
}

/** While `reconnecting`, the mirror keeps its last state. `closed` is final. */
export type Status = 'connecting' | 'joined' | 'reconnecting' | 'closed';

/** The mirror's own events, and all of the server's except the two that only carry movement. */
export interface MirrorEvents extends Omit<ServerPayloads, 'enemy:move' | 'player:moved'> {
  /**
   * Every `enemyAdded` is followed by exactly one `enemyRemoved`. A new listener is called at once for each enemy that
   * is already in view.
   */
  enemyAdded: RemoteEnemy;
  enemyRemoved: RemoteEnemy;
  enemyJumped: { enemy: RemoteEnemy; from: Position; to: Position };
  playerAdded: RemotePlayer;
  playerRemoved: RemotePlayer;
  /** `error` says why, if it closed by itself. */
  status: { status: Status; error?: ConnectError };
}

export type Writable<Shape> = { -readonly [Name in keyof Shape]: Shape[Name] };
