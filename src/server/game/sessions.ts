import type { Socket } from 'socket.io';
import type { Logger } from '../logger.js';
import type { Peer } from '../net/peers.js';
import type { Rejections } from '../net/rejections.js';
import { roomsOf } from './broadcasts.js';
import type { Request } from './built-in-requests.js';
import type { JoinDetails } from './characters.js';
import type { GameCode } from './game-code.js';
import type { HostedZone } from './hosted-zone.js';
import { openPositionFastPath } from './position-fast-path.js';
import type { Playing, Session } from './session.js';
import { REJOIN_SECONDS } from './visits.js';

/** How many messages a client may send while its join is being checked. More are dropped. */
const MAX_BUFFERED = 256;
/** The reasons for which Socket.IO reports a disconnection that one side has chosen. */
const DELIBERATE = ['client namespace disconnect', 'server namespace disconnect'];

/** Why a character leaves: its connection has failed, one side has chosen to end it, or it goes to another process. */
type Departure = 'failed' | 'chosen' | 'transfer';

/** Where a character is, or was when it left. */
type Whereabouts = Pick<Session, 'entrance' | 'home' | 'zone'> & { departure?: Departure };

interface SessionRules {
  /** What a socket may ask once it has joined, by event. */
  requests: ReadonlyMap<string, Request>;
  game: GameCode;
  rejections: Rejections;
  logger: Logger;
}

/** Handles clients' requests, and limits each character to one socket across all zones. */
export class Sessions {
  /** Called whenever a character joins or leaves this process. */
  observer: { joined(characterId: number): void; left(characterId: number): void } | undefined;
  /** Handles `player:join`. `arrival` is the message's sequence number. */
  onJoin: ((session: Session, sent: unknown, arrival: number) => void) | undefined;
  readonly #joined = new Map<number, Session>();
  /** Where those were who left in the last minute, if they had ever been transferred. */
  readonly #departed = new Map<number, Whereabouts>();
  readonly #rules: SessionRules;
  #arrivals = 0;
  #open = true;

  constructor(rules: SessionRules) {
    this.#rules = rules;
  }

  get open(): boolean {
    return this.#open;
  }

  /** Returns a character's session. After `close`, disconnected ones stay in the map, so the socket is checked. */
  of(characterId: number): Session | undefined {
    const session = this.#joined.get(characterId);
    return session?.socket.connected ? session : undefined;
  }

  /** The characters that are connected. */
  ids(): number[] {
    return [...this.#joined.keys()].filter((characterId) => this.of(characterId));
  }

  /**
   * Returns the zone that a join leads to. A client that reconnects names the zone that it first connected to, or the
   * last that was no instance, and must get back to wherever its character had been transferred. So must any client of
   * such a character that is in a fight, or it would take its HP to safety and leave the death behind.
   */
  destination(session: Session, characterId: number): HostedZone {
    const last = this.#whereabouts(characterId);
    if (!last || last.zone === session.zone || last.zone.refusal(characterId)) return session.zone;
    const { characters } = last.zone;
    const reconnects = last.departure !== 'chosen' && [last.entrance, last.home].includes(session.zone);
    return reconnects || (characters.travels(characterId) && characters.fights(characterId)) ? last.zone : session.zone;
  }

  accept(socket: Socket, peer: Peer, zone: HostedZone): void {
    const session: Session = { socket, peer, entrance: zone, zone, home: zone.instance ? undefined : zone };
    socket.onAny((event: string, ...values: unknown[]) => {
      const acknowledge = typeof values.at(-1) === 'function' ? (values.pop() as () => void) : undefined;
      const request = this.#rules.requests.get(event);
      const arrival = ++this.#arrivals;
      if (event === 'player:join') this.inOrder(session, event, () => this.onJoin?.(session, values[0], arrival));
      else if (request) {
        this.inOrder(session, event, () => {
          const characterId = session.playing?.characterId;
          if (characterId === undefined || !session.zone.has(characterId)) return;
          if (event === 'player:position' || peer.requests.spend())
            request(session, characterId, values[0], acknowledge);
          else this.#rules.rejections.note('request_rate', { characterId });
        });
      }
    });
    socket.on('disconnect', (reason) => {
      this.#guard(session, 'disconnect', () => this.leave(session, DELIBERATE.includes(reason) ? 'chosen' : 'failed'));
    });
    openPositionFastPath(socket, (position, bytes) => {
      const { playing, buffered, zone } = session;
      if (!playing || buffered || !zone.running || !peer.chargeMessage(bytes)) return false;
      this.#guard(session, 'player:position', () => zone.move(playing.characterId, position));
      return true;
    });
  }

  /** Runs `action` now, or after the join that is being checked. */
  inOrder(session: Session, event: string, action: () => void): void {
    const { buffered, socket, zone } = session;
    if (!socket.connected || !zone.running) return;
    if (!buffered) this.#guard(session, event, action);
    else if (buffered.length < MAX_BUFFERED) buffered.push(() => this.inOrder(session, event, action));
    else this.#rules.rejections.note('request_rate');
  }

  /** Puts a character in a zone. Any other socket of that character, or character of that socket, leaves first. */
  enter(session: Session, zone: HostedZone, playing: Playing, details: JoinDetails): void {
    const { characterId } = playing;
    const last = this.#whereabouts(characterId);
    if (last?.zone === zone) session.home = last.home ?? session.home;
    this.leave(session);
    this.kick(characterId);
    this.#departed.delete(characterId);
    if (!this.#enterZone(session, zone, characterId, details)) return;
    session.playing = playing;
    session.peer.characterId = characterId;
    this.#joined.set(characterId, session);
    this.observer?.joined(characterId);
    this.#rules.logger.info({ zone: zone.name, characterId }, 'joined');
    this.#tellGame('onJoin', session, false);
  }

  /** Moves a character to another zone of this process. `details` is asked for as it leaves its present one. */
  move(session: Session, zone: HostedZone, details: () => JoinDetails): void {
    const { characterId, stats } = session.playing as Playing;
    const from = session.zone.name;
    this.#tellGame('onLeave', session, true);
    // The hook may have kicked it.
    if (!session.playing) return;
    const carried = details();
    this.#leaveZone(session, characterId, true);
    if (!this.#enterZone(session, zone, characterId, carried)) return;
    stats.derive(zone.zone);
    this.#rules.logger.info({ zone: zone.name, from, characterId }, 'transferred');
    this.#tellGame('onJoin', session, true);
  }

  /** Takes a session's character out. One in a fight stays for its grace period, unless this is a transfer. */
  leave(session: Session, departure: Departure = 'chosen'): void {
    const transfer = departure === 'transfer';
    const characterId = session.playing?.characterId;
    if (characterId === undefined || !this.#joined.delete(characterId)) return;
    if (!transfer) this.#remember(characterId, session, departure);
    this.#tellGame('onLeave', session, transfer);
    session.playing = undefined;
    session.peer.characterId = undefined;
    this.observer?.left(characterId);
    session.zone.forgetRequests(characterId);
    this.#leaveZone(session, characterId, transfer);
    this.#rules.logger.info({ zone: session.zone.name, characterId }, 'left');
  }

  /** Disconnects a character's socket in the way that tells a Socket.IO client not to reconnect. */
  kick(characterId: number): boolean {
    const session = this.#joined.get(characterId);
    if (!session) return false;
    this.#guard(session, 'disconnect', () => this.leave(session));
    session.socket.disconnect(true);
    return true;
  }

  /**
   * Ignores all further requests. Sockets stay joined, so that they get the loot of kills that are still being saved.
   */
  close(): void {
    this.#open = false;
    for (const session of this.#joined.values()) this.#tellGame('onLeave', session, false);
  }

  #enterZone(session: Session, zone: HostedZone, characterId: number, details: JoinDetails): boolean {
    const { socket, peer } = session;
    if (zone !== session.zone) session.zone.guard.release(peer);
    session.zone = zone;
    if (!zone.instance) session.home = zone;
    if (!zone.guard.admit(peer)) return false;
    zone.join(socket, characterId, details, zone !== session.entrance || details.from !== undefined);
    void socket.join(roomsOf(zone.name, characterId));
    return true;
  }

  #leaveZone({ socket, zone }: Session, characterId: number, atOnce: boolean): void {
    for (const room of roomsOf(zone.name, characterId)) void socket.leave(room);
    zone.characters.leave(characterId, atOnce);
  }

  #whereabouts(characterId: number): Whereabouts | undefined {
    return this.#joined.get(characterId) ?? this.#departed.get(characterId);
  }

  #remember(characterId: number, { entrance, home, zone }: Session, departure: Departure): void {
    if (!zone.characters.travels(characterId)) return;
    const last = { entrance, home, zone, departure };
    this.#departed.set(characterId, last);
    const forget = (): boolean => this.#departed.get(characterId) === last && this.#departed.delete(characterId);
    setTimeout(forget, 1000 * REJOIN_SECONDS).unref();
  }

  #tellGame(hook: 'onJoin' | 'onLeave', { playing, zone: { zone } }: Session, transfer: boolean): void {
    const { game } = this.#rules;
    const { characterId, name } = playing as Playing;
    const presence = { characterId, name, zone, transfer, server: game.server };
    void game.run(hook, { characterId, zone: zone.name }, () => game.hooks[hook]?.(presence));
  }

  #guard({ playing }: Session, event: string, action: () => void): void {
    try {
      if (this.#open) action();
    } catch (err) {
      this.#rules.logger.error({ err, event, characterId: playing?.characterId }, 'a request failed');
    }
  }
}
