import { randomUUID } from 'node:crypto';
import type { Server } from 'socket.io';
import type { LootDrop, LootNotifier } from '../game/loot-notifier.js';
import type { Sessions } from '../game/sessions.js';

const JOINED = 'mobwright:joined';
const PAID = 'mobwright:paid';

type Stamped = [characterId: number, stamp: number];

/**
 * Limits each character to one socket across processes. Every join is timestamped and announced through Redis, and the
 * socket with the older timestamp is kicked. Joins do not wait for this, and announcements may be lost, repeated or
 * late. It also forwards the loot of a kill that was committed after its character had left this process.
 */
export class Presence {
  readonly #io: Server;
  readonly #sessions: Sessions;
  /** This process's id, which decides between two joins with the same timestamp. */
  readonly #process = randomUUID();
  readonly #stamps = new Map<number, number>();
  /**
   * The newest timestamp sent or received, in epoch milliseconds. New joins are stamped above it, so that a later join
   * wins even if this machine's clock is behind.
   */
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

  /** Announces every character here again, to resolve duplicate joins that happened while Redis was down. */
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
