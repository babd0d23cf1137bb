import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Pack, PlayerStats, WorldEvent } from '../../index.js';
import type { Zone } from '../zone/types.js';
import type { Recipients } from './broadcasts.js';
import type { GameLedger, Holdings, Items } from './game-ledger.js';

/** What `startServer` resolves to, once it listens. */
export interface RunningServer {
  /** Such as `http://127.0.0.1:3001`. */
  readonly url: string;
  /**
   * The zones by name: those of `packs`, in order, and then the open instances. While this process is a zone's standby,
   * that zone's world does not step.
   */
  readonly zones: ReadonlyMap<string, Zone>;
  readonly ledger: GameLedger;
  /** True while this process runs the zone: not while it stands by, has lost its lease, or is stopping. */
  runs(zone: string): boolean;
  /** The zone in which a character is connected to this process, if it is. */
  zoneOf(characterId: number): Zone | undefined;
  /**
   * Opens an instance: a zone that lives in this process alone, and of which nothing is stored but what it pays.
   * @throws ArgumentError for a bad option, or a name that is taken.
   */
  addZone(pack: Pack, options?: InstanceOptions): Promise<Zone>;
  /** Closes a zone, and sends its characters back to where they came from. Resolves to false if there is none. */
  removeZone(name: string): Promise<boolean>;
  /**
   * Moves a character to another zone on the same connection, with its HP, stats, statuses and cooldowns. Without
   * `place`, it arrives where it last was in that zone, or else at the pack's `player.start`.
   * @throws ArgumentError if no process has such a zone.
   */
  transfer(characterId: number, zone: string, place?: Place): Promise<TransferResult>;
  /** Disconnects a character, whose client does not reconnect. Returns false if it is not on this process. */
  kick(characterId: number): boolean;
  /**
   * Sends a game's own event, with a JSON payload, to everyone who has joined or to the recipients in `to`. With
   * `redis`, it reaches every process.
   */
  broadcast(event: string, payload?: unknown, to?: Recipients): void;
  /**
   * Stops the worlds, saves every kill, tells its players, hands the zones over, and frees the port. Rejects if kills
   * were left unsaved.
   */
  close(): Promise<void>;
}

/** Where `transfer` puts a character. Without `z`, it has the height of the pack's `player.start`. */
export interface Place {
  x: number;
  y: number;
  z?: number;
}

/**
 * `redirected`: another process runs the zone, and the client was told to reconnect there. `offline`: the character is
 * not connected to this process. `refused`: the zone is full, or is for another party.
 */
export type TransferResult = 'ok' | 'redirected' | 'offline' | 'refused';

/** For `addZone`. */
export interface InstanceOptions {
  /** Default: the pack's name and a random part. */
  name?: string;
  /** The characters who may enter: a list, or a function that is asked each time. Default: anyone. */
  party?: Iterable<number> | ((characterId: number) => boolean);
  /** It closes when it has been empty for this many seconds. `Infinity` keeps it open. Default: 60. */
  closeAfter?: number;
  /** If false, it steps while it is empty. Default: the server's `sleep`. */
  sleep?: boolean;
  /** Default: a random one. */
  seed?: number | string;
}

/** A character that is connected, and the zone that it is in. */
export interface CharacterContext {
  characterId: number;
  zone: Zone;
  server: RunningServer;
}

/** What `onJoin` and `onLeave` get. A transfer is a leave and then a join, each with `transfer` set. */
export interface Presence extends CharacterContext {
  name: string;
  transfer: boolean;
}

/** What a request's handler gets. */
export interface RequestContext<Payload = unknown> extends CharacterContext {
  /** What the schema made of the client's payload. With no schema, it is anything that the client chose to send. */
  payload: Payload;
  /** Answers the client's acknowledgement, if it asked for one. Only the first call counts. */
  reply(answer?: unknown): void;
}

/** One of a game's own requests. */
export interface GameRequest<Payload = unknown> {
  /** Any Standard Schema, such as zod's or valibot's. A payload that fails it never reaches `handle`. */
  schema?: StandardSchemaV1<unknown, Payload>;
  /** It may be async. */
  handle(request: RequestContext<Payload>): void;
}

/** What one character gains from a kill. */
export interface RewardShare {
  characterId: number;
  xp: number;
  items: Items;
}

/** What a kill is about to pay. Only `shares` is read back. */
export interface Reward {
  zone: Zone;
  server: RunningServer;
  /** The world's `died` event. */
  death: WorldEvent<string, 'died'>;
  shares: RewardShare[];
}

/** Returns the reward to pay, or nothing after changing it in place. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no `return` must fit.
export type OnReward = (reward: Reward) => Reward | void | Promise<Reward | void>;

/** The points at which a game's code runs. What one of them throws is logged, and the server runs on. */
export interface GameHooks {
  /** Called when a zone starts here with a new world: as the server starts, at a takeover, and by `addZone`. */
  onZoneStart?(zone: Zone, server: RunningServer): void;
  /** Called once a character is in a zone, and its client has been told. */
  onJoin?(presence: Presence): void;
  /** Called when a character's connection goes, or it is transferred, while it is still in the world. */
  onLeave?(presence: Presence): void;
  /** Called before a kill is stored. If it throws, or takes over five seconds, the kill pays what the pack says. */
  onReward?: OnReward;
  /** Called whenever a connected character is sent its inventory: after each change, and when its client asks. */
  onInventory?(holdings: Holdings & CharacterContext): void;
  /**
   * Derives stats, for levels or equipment. They are applied as a character enters a zone, and when its holdings
   * change. A stat that it stops giving goes back to what it was without.
   */
  statsOf?(holdings: Holdings, zone: Zone): Omit<PlayerStats, 'hp' | 'cooldown' | 'cooldowns'>;
}
