import type { Position, ServerPayloads } from '../wire/events.js';
import type { PlayerId } from '../wire/frame.js';
import type { ConnectError } from './options.js';

/** `x`, `y` and `z` are where to draw it, a moment in the past. The mirror changes it in place. */
export interface RemoteBody extends Readonly<Position> {
  /** The newest place that the server has told of. */
  readonly latest: Readonly<Position>;
  readonly moving: boolean;
  /** A unit vector: the way that it last went, or struck. */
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

/** The client's own character. Its place is the one last given to `move`, unless the server has overruled that. */
export interface Self extends Readonly<Position> {
  readonly id: PlayerId;
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
  /** The enemy that it is attacking. */
  readonly target: number | undefined;
}

/** `reconnecting` keeps the last picture until the next join. `closed` is final. */
export type Status = 'connecting' | 'joined' | 'reconnecting' | 'closed';

/** The server's events, less the two that the mirror's places stand for, and the mirror's own. */
export interface MirrorEvents extends Omit<ServerPayloads, 'enemy:move' | 'player:moved'> {
  /** Each is matched by one `enemyRemoved`, whatever happens. A new listener hears at once of those already there. */
  enemyAdded: RemoteEnemy;
  enemyRemoved: RemoteEnemy;
  enemyJumped: { enemy: RemoteEnemy; from: Position; to: Position };
  playerAdded: RemotePlayer;
  playerRemoved: RemotePlayer;
  /** `error` says why, if it closed by itself. */
  status: { status: Status; error?: ConnectError };
}

export type Writable<Shape> = { -readonly [Name in keyof Shape]: Shape[Name] };
