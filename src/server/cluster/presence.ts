import { randomUUID } from 'node:crypto';
import type { Server } from 'socket.io';
import type { LootDrop, LootNotifier } from '../game/loot-notifier.js';
import type { Sessions } from '../game/sessions.js';

const JOINED = 'mobwright:joined';
const PAID = 'mobwright:paid';

type Stamped = [characterId: number, stamp: number];

/**
 * Holds a character to one socket across processes. Each join is stamped and announced, and of two sockets the one
 * with the lower stamp goes. No join waits for that, and an announcement may be lost, repeated or late.
 * It also passes on the news of a kill that was committed after its character had left this process.
 */
export class Presence {
  readonly #io: Server;
  readonly #sessions: Sessions;
  /** Breaks ties. */
  readonly #process = randomUUID();
  readonly #stamps = new Map<number, number>();
  /** Epoch milliseconds, but above every stamp heard, so that a later join wins even where the clock is behind. */
  #latest = 0;

  constructor(io: Server, sessions: Sessions, lootNotifier: LootNotifier) {
    this.#io = io;
    this.#sessions = sessions;
    sessions.observer = this;
    lootNotifier.forward = (characterId, drop) => io.serverSideEmit(PAID, characterId, drop);
    io.of('/')
      .on(JOINED, (process: string, joins: Stamped[]) => this.#onRemoteJoins(process, joins))
      .on(PAID, (characterId: number, drop?: LootDrop) => lootNotifier.receive(characterId, drop));
  }

  joined(characterId: number): void {
    this.#latest = Math.max(Date.now(), this.#latest + 1);
    this.#stamps.set(characterId, this.#latest);
    this.#announce([[characterId, this.#latest]]);
  }

  left(characterId: number): void {
    this.#stamps.delete(characterId);
  }

  /** Settles the joins that were missed, here or elsewhere, while Redis was away. */
  announceAll(): void {
    this.#announce([...this.#stamps]);
  }

  #announce(joins: Stamped[]): void {
    if (joins.length > 0) this.#io.serverSideEmit(JOINED, this.#process, joins);
  }

  #onRemoteJoins(process: string, joins: Stamped[]): void {
    const newerHere: Stamped[] = [];
    for (const [characterId, stamp] of joins) {
      this.#latest = Math.max(this.#latest, stamp);
      const own = this.#stamps.get(characterId);
      if (own === undefined) continue;
      if (own > stamp || (own === stamp && this.#process > process)) newerHere.push([characterId, own]);
      else this.#sessions.kick(characterId);
    }
    this.#announce(newerHere);
  }
}
