import { randomUUID } from 'node:crypto';
import type { Server } from 'socket.io';
import type { Sessions } from '../game/sessions.js';

const JOINED = 'mobwright:joined';
const PAID = 'mobwright:paid';

type Stamped = [characterId: number, stamp: number];

/**
 * Holds a character to one socket across processes. Each join is stamped and announced, and of two sockets the one
 * with the lower stamp goes. No join waits for that, and an announcement may be lost, repeated or late.
 */
export class Presence {
  readonly #io: Server;
  readonly #sessions: Sessions;
  /** Breaks ties. */
  readonly #process = randomUUID();
  readonly #stamps = new Map<number, number>();
  /** Epoch milliseconds, but above every stamp heard, so that a later join wins even where the clock is behind. */
  #latest = 0;

  constructor(io: Server, sessions: Sessions) {
    this.#io = io;
    this.#sessions = sessions;
    io.of('/')
      .on(JOINED, (process: string, joins: Stamped[]) => this.#hear(process, joins))
      .on(PAID, (characterId: number) => sessions.zoneOf(characterId)?.loadInventory(characterId));
  }

  joined(characterId: number): void {
    this.#latest = Math.max(Date.now(), this.#latest + 1);
    this.#stamps.set(characterId, this.#latest);
    this.#announce([[characterId, this.#latest]]);
  }

  left(characterId: number): void {
    this.#stamps.delete(characterId);
  }

  /** A kill was committed after its character had gone, perhaps to another process, which then shows the inventory. */
  paid(characterId: number): void {
    this.#io.serverSideEmit(PAID, characterId);
  }

  /** Settles the joins that were missed, here or elsewhere, while Redis was away. */
  announceAll(): void {
    this.#announce([...this.#stamps]);
  }

  #announce(joins: Stamped[]): void {
    if (joins.length > 0) this.#io.serverSideEmit(JOINED, this.#process, joins);
  }

  #hear(process: string, joins: Stamped[]): void {
    const newerHere: Stamped[] = [];
    for (const [characterId, stamp] of joins) {
      this.#latest = Math.max(this.#latest, stamp);
      const own = this.#stamps.get(characterId);
      if (own === undefined) continue;
      if (own > stamp || (own === stamp && this.#process > process)) newerHere.push([characterId, own]);
      else this.#sessions.dismiss(characterId);
    }
    this.#announce(newerHere);
  }
}
