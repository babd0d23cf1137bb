import type { Socket } from 'socket.io';
import type { EventKind, NewPlayer, Pack, Player, PlayerId, World, WorldEvent, WorldOptions } from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import type { Decorate } from './broadcaster.js';

/** A served world. */
export interface Zone {
  /** That of its first pack, unless it is an instance. A reloaded pack does not change it. */
  readonly name: string;
  /** The pack as it is served. A `firstId` of 0 has been replaced by 2000001. */
  readonly pack: Pack;
  /** Commands on it are broadcast like anything else. The zone steps it and drains its events. */
  readonly world: World;
  /** Calls `listener` before each event of that kind is broadcast. Returns a function that removes it. */
  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<string, Kind>) => void): () => void;
  /** Sends an event of the game's own, with a payload of JSON data, to those who see an enemy. */
  emitNear(enemyId: number, event: string, payload?: unknown): void;
  /**
   * Sends an event to one player. Unlike `socket.emit`, it never overtakes events that are waiting for a compact
   * client's next frame.
   */
  emitTo(playerId: PlayerId, event: string, payload?: unknown): void;
  /** True if that player has been told of that enemy, and not yet of its death or departure. */
  sees(playerId: PlayerId, enemyId: number): boolean;
  /** Applies an edited pack to the running zone, and brings clients up to date. If it throws, nothing has changed. */
  reload(pack: Pack): void;
}

/** A zone in a game's own server. The game adds and removes its players, and closes it. */
export interface AttachedZone extends Zone {
  /** Adds a player, and sends its socket the enemies in view. Pass the client's join payload as `stream`. */
  join(socket: Socket, player: ZonePlayer, stream?: StreamRequest): void;
  /**
   * Call this when a player's socket disconnects. A player in a fight stays in it for 8 s, and a `join` in that time
   * resumes it unchanged. `onLeave` gets the player as it leaves the world, so that you can store its position and HP.
   */
  drop(playerId: PlayerId, onLeave?: (player: Player) => void): void;
  /** Removes a player at once, as for a warp. Does nothing for one who has not joined. */
  leave(playerId: PlayerId): void;
  /** Stops the world. Sockets stay connected, and hear no more from this zone. */
  close(): void;
}

/** A player for `join`: `addPlayer`'s argument, and the name that others are told. */
export interface ZonePlayer extends NewPlayer {
  /** Default: its id. */
  name?: string;
}

/** For `attachZone`: the world's options, and the zone's own. */
export interface ZoneOptions extends WorldOptions {
  /** Default: a random one, so that loot differs from start to start. */
  seed?: WorldOptions['seed'];
  /** Adds the game's own fields to each `enemy:*` event. It may read the world, but not change it. */
  decorate?: Decorate;
  /** Takes what a listener, `decorate` or a custom behaviour throws. The zone runs on. Default: `console.error`. */
  onError?(error: unknown): void;
}
