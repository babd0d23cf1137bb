import type { Namespace, Server, Socket } from 'socket.io';
import type { PlayerId } from '../../index.js';
import { ByteWriter } from '../../wire/bytes.js';
import type { EnemyPayloads, EnemyTraits, ServerEvent, ServerPayloads } from '../../wire/events.js';
import type { Scale } from '../../wire/frame.js';
import { writeEvent, writeExtras, writeServerEvent } from '../../wire/frame-writer.js';
import type { Body, ZoneClient } from './body.js';
import { frameFastPaths } from './frame-sender.js';
import { clipTexts } from './message-size.js';
import { NoticeLog } from './notice-log.js';

/** An `enemy:*` event and its payload as a tuple, so that checking the event's name narrows the payload's type. */
type EnemyMessage = { [Event in keyof EnemyPayloads]: [event: Event, payload: EnemyPayloads[Event]] };

/** Returns the game's own fields for an `enemy:*` event, or writes them into the payload. */
export type Decorate = (...message: EnemyMessage[keyof EnemyPayloads]) => unknown;

interface Decorated {
  payload: object;
  /** The fields that the game added or changed. */
  extras?: object;
}

/**
 * Holds a zone's clients and sends messages to them: as Socket.IO events to JSON clients, and inside the next frame to
 * compact clients.
 */
export class Broadcaster {
  readonly clients = new Map<PlayerId, ZoneClient>();
  scale: Scale = { unit: 1, firstId: 0 };
  readonly log = new NoticeLog();
  readonly #namespace: Namespace;
  readonly #decorate: Decorate | undefined;
  readonly #onError: (error: unknown) => void;
  readonly #notice = new ByteWriter();

  constructor(io: Server | Namespace, decorate: Decorate | undefined, onError: (error: unknown) => void) {
    this.#namespace = 'of' in io ? io.of('/') : io;
    this.#decorate = decorate;
    this.#onError = onError;
  }

  nameOf(player: PlayerId): string | undefined {
    return this.clients.get(player)?.body.name;
  }

  /**
   * Sends an event to one player, even while its stream is paused. It goes at once, unless notices are waiting for the
   * next frame. It then follows them, so that loot never arrives before the death.
   */
  toPlayer<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    const client = this.clients.get(player);
    if (!client) return;
    if (client.stream?.waiting && event !== 'player:corrected') this.send([client], event, payload);
    else client.socket?.emit<string>(event, clipTexts(payload));
  }

  /** Sends one of the protocol's events. It is encoded once for each kind of client. */
  send<Event extends ServerEvent>(to: readonly ZoneClient[], event: Event, payload: ServerPayloads[Event]): void {
    const plain = clipTexts(payload);
    let message: Decorated | undefined;
    /** By version of the stream: where its notice is in the log. */
    const notices: { start: number; length: number }[] = [];
    const sockets: Socket[] = [];
    for (const { socket, stream } of to) {
      if (!socket) continue;
      message ??= this.#decorated(event, plain);
      if (!stream) sockets.push(socket);
      else {
        const { version } = stream;
        if (!notices[version]) {
          writeServerEvent(this.#notice.reset(), version, event, plain, this.scale, message.extras);
          notices[version] = { start: this.log.store(this.#notice), length: this.#notice.length };
        }
        stream.addStored(notices[version].start, notices[version].length);
      }
    }
    if (message && sockets.length > 0) this.#emit(sockets, event, message.payload);
  }

  /** Sends one of the game's own events. */
  relay(to: readonly ZoneClient[], event: string, payload: unknown): void {
    const notice = this.#notice.reset();
    let start = 0;
    const sockets: Socket[] = [];
    for (const { socket, stream } of to) {
      if (!socket) continue;
      if (!stream) sockets.push(socket);
      else {
        if (notice.length === 0) {
          writeEvent(notice, event, payload);
          start = this.log.store(notice);
        }
        stream.addStored(start, notice.length);
      }
    }
    this.#emit(sockets, event, payload);
  }

  /** Returns the notice that adds a body to a compact client's list. The buffer is reused by the next message. */
  enterNotice(
    body: Body,
    version: number,
    traits?: EnemyTraits,
    spawn?: () => EnemyPayloads['enemy:spawn'],
  ): ByteWriter {
    const extras = spawn && this.#decorate ? this.#decorated('enemy:spawn', spawn()).extras : undefined;
    const notice = this.#notice.reset();
    writeExtras(notice, traits, extras);
    body.writeEnter(notice, version, this.scale.firstId);
    return notice;
  }

  /**
   * Returns the notice that removes a missile from a compact client's list. The buffer is reused by the next message.
   */
  leaveNotice(body: Body, version: number): ByteWriter {
    body.writeLeave(this.#notice.reset(), version);
    return this.#notice;
  }

  /** Applies the game's `decorate`. If that throws, the event is sent undecorated, because clients must not miss it. */
  #decorated(event: string, plain: object): Decorated {
    if (!this.#decorate || !event.startsWith('enemy:')) return { payload: plain };
    try {
      const draft = { ...plain };
      const returned = (this.#decorate as (event: string, payload: object) => unknown)(event, draft);
      const payload = typeof returned === 'object' ? { ...draft, ...returned } : draft;
      const added = Object.entries(payload).filter(([name, value]) => value !== plain[name as keyof object]);
      // Copying through JSON finds what cannot be sent, while the event can still go without it.
      return { payload, extras: added.length > 0 ? JSON.parse(JSON.stringify(Object.fromEntries(added))) : undefined };
    } catch (error) {
      this.#onError(error);
      return { payload: plain };
    }
  }

  /**
   * Sends a JSON event. Each of `startServer`'s sockets is alone in the room named by its id, so one broadcast to those
   * rooms reaches them all and is encoded only once. On a game's own server, each socket gets its own `emit`, because
   * the game may change the rooms, and only `emit` stays in order with the game's messages.
   */
  #emit(sockets: Socket[], event: string, payload: unknown): void {
    const rooms: string[] = [];
    for (const socket of sockets) {
      if (sockets.length > 1 && frameFastPaths.has(socket.conn)) rooms.push(socket.id);
      else socket.emit(event, payload);
    }
    if (rooms.length > 0) this.#namespace.local.to(rooms).emit(event, payload);
  }
}

export function jsonClients(clients: readonly ZoneClient[]): ZoneClient[] {
  return clients.filter(({ stream }) => !stream);
}
