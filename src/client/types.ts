import type { Position, ServerPayloads } from '../wire/events.js';
import type { PlayerId } from '../wire/frame.js';
import type { ConnectError } from './options.js';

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
export interface RemoteEnemy extends RemoteBody {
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
}

/** Another character in view. */
export interface RemotePlayer extends RemoteBody {
  readonly id: PlayerId;
  readonly name: string;
  readonly hp: number;
  readonly maxHp: number;
}

/** A shot or a shockwave. */
export interface RemoteProjectile {
  readonly id: number;
  /** The type of the enemy that made it. */
  readonly type: string;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The client's own character. Its position is the one last given to `move`, unless the server has corrected it. */
export interface Self extends Readonly<Position> {
  readonly id: PlayerId;
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** The enemy that it is attacking. */
  readonly target: number | undefined;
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
