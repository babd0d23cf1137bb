import type { Socket } from 'socket.io';
import type { ClientPayloads, ServerPayloads } from '../../wire/events.js';
import type { Logger } from '../options.js';
import type { HostedZone } from './hosted-zone.js';
import { attackPayload, check, joinPayload, positionPayload } from './payloads.js';

interface Session {
  socket: Socket;
  zone: HostedZone;
  /** Set while it has joined. */
  characterId?: number;
}

type Request = (zone: HostedZone, characterId: number, sent: unknown) => void;

/** What a socket may ask once it has joined. */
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

/** Listens to sockets, and holds each character to one of them across all zones. */
export class Sessions {
  readonly #joined = new Map<number, Session>();
  readonly #logger: Logger;
  #open = true;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  zoneOf(characterId: number): HostedZone | undefined {
    return this.#joined.get(characterId)?.zone;
  }

  accept(socket: Socket, zone: HostedZone): void {
    const session: Session = { socket, zone };
    const listen = (event: string, handle: (sent: unknown) => void): void => {
      socket.on(event, (sent: unknown) => {
        try {
          if (this.#open) handle(sent);
        } catch (err) {
          this.#logger.error({ err, event, characterId: session.characterId }, 'a request failed');
        }
      });
    };

    listen('player:join', (sent) => this.#join(session, sent));
    listen('disconnect', () => this.#leave(session));
    for (const [event, request] of Object.entries(REQUESTS)) {
      listen(event, (sent) => {
        if (session.characterId !== undefined) request(zone, session.characterId, sent);
      });
    }
  }

  /** Ignores all further requests. Sockets stay joined, to hear of kills that are still being saved. */
  close(): void {
    this.#open = false;
  }

  #join(session: Session, sent: unknown): void {
    const { socket, zone } = session;
    const { payload, problem } = check(joinPayload, sent);
    const error = payload ? zone.refusal(payload.characterId) : problem;
    if (!payload || error) {
      socket.emit('player:join_error', { error: error as string } satisfies ServerPayloads['player:join_error']);
      return;
    }

    const { characterId, characterName } = payload;
    this.#leave(session);
    const earlier = this.#joined.get(characterId);
    if (earlier) {
      this.#leave(earlier);
      earlier.socket.disconnect(true);
    }
    zone.join(socket, characterId, characterName || `Player ${characterId}`, payload);
    session.characterId = characterId;
    this.#joined.set(characterId, session);
    this.#logger.info({ zone: zone.name, characterId }, 'joined');
  }

  #leave(session: Session): void {
    const { characterId, zone } = session;
    if (characterId === undefined) return;
    session.characterId = undefined;
    this.#joined.delete(characterId);
    zone.leave(characterId);
    this.#logger.info({ zone: zone.name, characterId }, 'left');
  }
}
