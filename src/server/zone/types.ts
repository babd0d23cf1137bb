import type { Socket } from 'socket.io';
import type { EventKind, NewPlayer, Pack, Player, PlayerId, World, WorldEvent, WorldOptions } from '../../index.js';
import type { StreamRequest } from '../../wire/events.js';
import type { Decorate } from './broadcaster.js';

/** A served world. */
export interface Zone {
  /** As served: a `firstId` of 0 has become 2000001. */
  readonly pack: Pack;
  /** Commands on it are broadcast like anything else. The zone steps it and drains its events. */
  readonly world: World;
  /** Calls `listener` before each event of that kind is broadcast. Returns a function that removes it. */
  on<Kind extends EventKind>(kind: Kind, listener: (event: WorldEvent<string, Kind>) => void): () => void;
  /** Sends an event of the game's own, with a payload of JSON data, to those who see an enemy. */
  emitNear(enemyId: number, event: string, payload?: unknown): void;
  /** Sends an event to one player. Unlike `socket.emit`, it never overtakes what waits for a compact client's frame. */
  emitTo(playerId: PlayerId, event: string, payload?: unknown): void;
  /** True if that player has been told of that enemy, and not yet of its death or departure. */
  sees(playerId: PlayerId, enemyId: number): boolean;
  /** Takes an edited pack while running, and puts clients' pictures right. If it throws, nothing has changed. */
  reload(pack: Pack): void;
}

/** A zone whose players, and whose end, are up to the game. */
export interface AttachedZone extends Zone {
  /** Adds a player, and sends its socket the enemies in view. Pass the client's join payload as `stream`. */
  join(socket: Socket, player: ZonePlayer, stream?: StreamRequest): void;
  /**
   * Call it when a player's socket disconnects. One who is in a fight stays in it for 8 s, and a `join` in that time
   * resumes it as it is. `onLeave` gets the player as it leaves the world, to store its place and HP.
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
