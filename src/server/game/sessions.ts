import { setTimeout as sleep } from 'node:timers/promises';
import type { Socket } from 'socket.io';
import type { ClientPayloads, ServerPayloads } from '../../wire/events.js';
import { messageOf } from '../errors.js';
import { type Character, type Identify, readToken, type Verdict } from '../identity.js';
import type { Visit } from '../ledger/ledger.js';
import type { Logger } from '../logger.js';
import { type ClientLimits, TokenBucket } from '../net/limits.js';
import type { Peer } from '../net/peers.js';
import type { Rejections } from '../net/rejections.js';
import { roomsOf } from './broadcasts.js';
import type { HostedZone } from './hosted-zone.js';
import { JoinQueue } from './join-queue.js';
import { attackPayload, check, type JoinPayload, joinPayload, positionPayload } from './payloads.js';
import { openPositionFastPath } from './position-fast-path.js';

/** How many messages a client may send while its join is being checked. More are dropped. */
const MAX_BUFFERED = 256;
/** How many seconds' worth of joins one character may make in a burst, over all its connections. */
const JOIN_BURST_SECONDS = 30;
/** The delay between attempts to load a joining character while the database is failing. */
const RETRY_MS = 250;
const TOO_MANY_JOINS = 'Too many joins. Wait a moment';

interface Session {
  socket: Socket;
  peer: Peer;
  zone: HostedZone;
  /** Set while it has joined. */
  characterId?: number;
  /** The sequence number of its join, counted over the messages of all sessions. */
  joinedAt: number;
  /**
   * Set while a join is being checked or is queued. It holds the client's later messages, which are then handled in
   * order.
   */
  buffered?: (() => void)[];
}

interface SessionRules {
  identify: Identify | undefined;
  limits: ClientLimits;
  rejections: Rejections;
  logger: Logger;
}

type Request = (zone: HostedZone, characterId: number, sent: unknown) => void;

/** The requests that a socket may make once it has joined. */
const REQUESTS: Record<Exclude<keyof ClientPayloads, 'player:join'>, Request> = {
  'player:position'(zone, characterId, sent) {
    const { payload } = check(positionPayload, sent);
    if (payload) zone.move(characterId, payload);
  },
  'combat:attack'(zone, characterId, sent) {
    const { payload, problem } = check(attackPayload, sent);
    if (payload) zone.attack(characterId, payload.targetEnemyId);
    else zone.refuse(characterId, problem);
  },
  'combat:stop_attack': (zone, characterId) => zone.stopAttack(characterId),
  'combat:respawn': (zone, characterId) => zone.respawn(characterId),
  'inventory:load': (zone, characterId) => zone.loadInventory(characterId),
};

/** Handles clients' joins and requests, and limits each character to one socket across all zones. */
export class Sessions {
  /** Called whenever a character joins or leaves. */
  observer: { joined(characterId: number): void; left(characterId: number): void } | undefined;
  readonly #joined = new Map<number, Session>();
  /**
   * Each character's limit on joins, least recently used first. A join is costly, and is broadcast to everyone nearby.
   */
  readonly #recentJoins = new Map<number, TokenBucket>();
  readonly #rules: SessionRules;
  readonly #joinQueue = new JoinQueue();
  #arrivals = 0;
  #open = true;

  constructor(rules: SessionRules) {
    this.#rules = rules;
  }

  /**
   * Returns the zone in which a character has a connected socket. After `close`, disconnected sessions stay in the map,
   * so the socket is checked.
   */
  zoneOf(characterId: number): HostedZone | undefined {
    const session = this.#joined.get(characterId);
    return session?.socket.connected ? session.zone : undefined;
  }

  accept(socket: Socket, peer: Peer, zone: HostedZone): void {
    const session: Session = { socket, peer, zone, joinedAt: 0 };
    const listen = (event: string, handle: (sent: unknown, arrival: number) => void): void => {
      socket.on(event, (sent: unknown) => {
        const arrival = ++this.#arrivals;
        this.#handleInOrder(session, event, () => handle(sent, arrival));
      });
    };

    listen('player:join', (sent, arrival) => this.#join(session, sent, arrival));
    socket.on('disconnect', () => this.#guard(session, 'disconnect', () => this.#leave(session)));
    for (const [event, request] of Object.entries(REQUESTS)) {
      listen(event, (sent) => {
        const { characterId } = session;
        if (characterId === undefined || !zone.has(characterId)) return;
        if (event === 'player:position' || peer.requests.spend()) request(zone, characterId, sent);
        else this.#rules.rejections.note('request_rate', { characterId });
      });
    }
    openPositionFastPath(socket, (position, bytes) => {
      const { characterId, buffered } = session;
      if (characterId === undefined || buffered || !zone.running || !peer.chargeMessage(bytes)) return false;
      this.#guard(session, 'player:position', () => zone.move(characterId, position));
      return true;
    });
  }

  /** Disconnects a character's socket in the way that tells a Socket.IO client not to reconnect. */
  kick(characterId: number): void {
    const session = this.#joined.get(characterId);
    if (!session) return;
    this.#guard(session, 'disconnect', () => this.#leave(session));
    session.socket.disconnect(true);
  }

  /**
   * Ignores all further requests. Sockets stay joined, so that they get the loot of kills that are still being saved.
   */
  close(): void {
    this.#open = false;
  }

  #handleInOrder(session: Session, event: string, action: () => void): void {
    const { buffered, socket, zone } = session;
    if (!socket.connected || !zone.running) return;
    if (!buffered) this.#guard(session, event, action);
    else if (buffered.length < MAX_BUFFERED) buffered.push(() => this.#handleInOrder(session, event, action));
    else this.#rules.rejections.note('request_rate');
  }

  #guard({ characterId }: Session, event: string, action: () => void): void {
    try {
      if (this.#open) action();
    } catch (err) {
      this.#rules.logger.error({ err, event, characterId }, 'a request failed');
    }
  }

  #join(session: Session, sent: unknown, arrival: number): void {
    const { socket, peer, zone } = session;
    const { identify, rejections } = this.#rules;
    const { payload, problem } = check(joinPayload, sent);
    const refusal = payload ? zone.refusal(payload.characterId) : problem;
    if (!payload || refusal) {
      this.#refuse(session, refusal as string);
      return;
    }
    const { characterId } = payload;
    if (!peer.joins.spend()) {
      rejections.note('join_rate', { characterId });
      this.#refuse(session, TOO_MANY_JOINS);
      return;
    }

    const buffered: (() => void)[] = [];
    session.buffered = buffered;
    const conclude = ({ character, error }: Verdict, visit: Visit | undefined): void => {
      session.buffered = undefined;
      this.#handleInOrder(session, 'player:join', () => {
        // The zone may have filled in the meantime.
        const late = error ?? zone.refusal(characterId);
        if (late === undefined) return this.#enter(session, payload, character as Character, visit, arrival);
        rejections.note('join_refused', { zone: zone.name, characterId, address: socket.handshake.address });
        this.#refuse(session, late);
      });
      for (const resume of buffered) resume();
    };
    const queue = async (verdict: Verdict): Promise<void> => {
      const visit = verdict.character && (await this.#lastVisit(session, characterId));
      this.#joinQueue.enqueue(() => conclude(verdict, visit));
    };
    const claim = { characterId, characterName: payload.characterName ?? undefined, token: readToken(payload.token) };
    if (identify) void identify({ ...claim, zone: zone.name, headers: socket.handshake.headers }).then(queue);
    else void queue({ character: {} });
  }

  /**
   * Loads a character's saved state, retrying while its socket is connected. Joining without that state would heal the
   * character.
   */
  async #lastVisit({ socket, zone }: Session, characterId: number): Promise<Visit | undefined> {
    for (let failures = 0; socket.connected && this.#open; failures++) {
      try {
        return await zone.lastVisit(characterId);
      } catch (error) {
        const fields = { zone: zone.name, characterId, cause: messageOf(error) };
        if (failures === 0) this.#rules.logger.warn(fields, 'a join waits for the database');
        await sleep(RETRY_MS);
      }
    }
    return undefined;
  }

  /** Completes a join. Of two joins for one character, the later to arrive wins, whichever is authenticated first. */
  #enter(
    session: Session,
    payload: JoinPayload,
    character: Character,
    visit: Visit | undefined,
    arrival: number,
  ): void {
    const { socket, peer, zone } = session;
    const { characterId, characterName } = payload;
    const existing = this.#joined.get(characterId);
    if (existing && existing.joinedAt > arrival) {
      socket.disconnect(true);
      return;
    }
    if (!this.#mayJoinAgain(characterId)) {
      this.#rules.rejections.note('join_rate', { characterId });
      this.#refuse(session, TOO_MANY_JOINS);
      return;
    }

    this.#leave(session);
    this.kick(characterId);
    const name = character.name || characterName || `Player ${characterId}`;
    try {
      zone.join(socket, characterId, { character: { ...character, name }, visit, stream: payload });
    } catch (error) {
      // The world has refused the stats that `authenticate` gave.
      this.#refuse(session, 'The server could not load this character');
      throw error;
    }
    session.characterId = characterId;
    session.joinedAt = arrival;
    peer.characterId = characterId;
    this.#joined.set(characterId, session);
    void socket.join(roomsOf(zone.name, characterId));
    this.observer?.joined(characterId);
    this.#rules.logger.info({ zone: zone.name, characterId }, 'joined');
  }

  #mayJoinAgain(characterId: number): boolean {
    const recent = this.#recentJoins;
    for (const [id, { full }] of recent) {
      if (!full) break;
      recent.delete(id);
    }
    const joins = recent.get(characterId) ?? new TokenBucket(this.#rules.limits.joinsPerSecond, JOIN_BURST_SECONDS);
    recent.delete(characterId);
    recent.set(characterId, joins);
    return joins.spend();
  }

  #refuse({ socket }: Session, error: string): void {
    socket.emit('player:join_error', { error } satisfies ServerPayloads['player:join_error']);
  }

  #leave(session: Session): void {
    const { characterId, zone, peer, socket } = session;
    if (characterId === undefined) return;
    session.characterId = undefined;
    peer.characterId = undefined;
    this.#joined.delete(characterId);
    for (const room of roomsOf(zone.name, characterId)) void socket.leave(room);
    this.observer?.left(characterId);
    zone.leave(characterId);
    this.#rules.logger.info({ zone: zone.name, characterId }, 'left');
  }
}
