import { randomUUID } from 'node:crypto';
import type { Server, Socket } from 'socket.io';
import type { PlayerId } from '../../index.js';
import type { ServerEvent, ServerPayloads } from '../../wire/events.js';

/** Who has joined a zone, and so who hears each message. */
export class Audience {
  readonly #members = new Map<PlayerId, { socket: Socket; name: string }>();
  /** A room's messages are encoded once for all its sockets. */
  readonly #room = `mobwright:${randomUUID()}`;
  readonly #io: Server;

  constructor(io: Server) {
    this.#io = io;
  }

  add(player: PlayerId, socket: Socket, name: string): void {
    this.#members.set(player, { socket, name });
    socket.join(this.#room);
  }

  remove(player: PlayerId): void {
    this.#members.get(player)?.socket.leave(this.#room);
    this.#members.delete(player);
  }

  nameOf(player: PlayerId): string | undefined {
    return this.#members.get(player)?.name;
  }

  toPlayer<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    this.#members.get(player)?.socket.emit<string>(event, payload);
  }

  toOthers<Event extends ServerEvent>(player: PlayerId, event: Event, payload: ServerPayloads[Event]): void {
    this.#members.get(player)?.socket.local.to(this.#room).emit<string>(event, payload);
  }

  toAll<Event extends ServerEvent>(event: Event, payload: ServerPayloads[Event]): void {
    if (this.#members.size > 0) this.#io.local.to(this.#room).emit<string>(event, payload);
  }
}
