import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerPayloads } from '../../wire/events.js';
import { messageOf } from '../errors.js';
import { type Character, type Identify, readToken, type Verdict } from '../identity.js';
import type { Logger } from '../logger.js';
import { type ClientLimits, TokenBucket } from '../net/limits.js';
import type { Rejections } from '../net/rejections.js';
import { CharacterStats } from './character-stats.js';
import type { LastKnown } from './characters.js';
import type { GameCode } from './game-code.js';
import type { Holdings } from './game-ledger.js';
import type { HostedZone } from './hosted-zone.js';
import type { JoinQueue } from './join-queue.js';
import type { LootNotifier } from './loot-notifier.js';
import { check, type JoinPayload, joinPayload } from './payloads.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';

/** How many seconds' worth of joins one character may make in a burst, over all its connections. */
const JOIN_BURST_SECONDS = 30;
/** The delay between attempts to load a joining character while the database is failing. */
const RETRY_MS = 250;
const TOO_MANY_JOINS = 'Too many joins. Wait a moment';

interface JoinRules {
  identify: Identify | undefined;
  joinQueue: JoinQueue;
  game: GameCode;
  lootNotifier: LootNotifier;
  limits: ClientLimits;
  rejections: Rejections;
  logger: Logger;
}

/** One `player:join` that is being checked. */
interface Join {
  session: Session;
  zone: HostedZone;
  payload: JoinPayload;
  /** Its sequence number, counted over the messages of all sessions. */
  arrival: number;
}

/** `holdings` are read only for a game that derives stats from them. */
type Loaded = LastKnown & { holdings?: Holdings };

/** Checks each join, loads its character, and lets it into a zone. */
export class Joins {
  readonly #sessions: Sessions;
  readonly #rules: JoinRules;
  /**
   * Each character's limit on joins, least recently used first. A join is costly, and is broadcast to everyone nearby.
   */
  readonly #recentJoins = new Map<number, TokenBucket>();

  constructor(sessions: Sessions, rules: JoinRules) {
    this.#sessions = sessions;
    this.#rules = rules;
  }

  handle(session: Session, sent: unknown, arrival: number): void {
    const { socket, peer } = session;
    const { identify, rejections, joinQueue, game, lootNotifier } = this.#rules;
    const { payload, problem } = check(joinPayload, sent);
    const zone = payload ? this.#sessions.destination(session, payload.characterId) : session.zone;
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

    const join: Join = { session, zone, payload, arrival };
    const buffered: (() => void)[] = [];
    session.buffered = buffered;
    const conclude = ({ character, error }: Verdict, loaded: Loaded | undefined, outdated: boolean): void => {
      session.buffered = undefined;
      this.#sessions.inOrder(session, 'player:join', () => {
        // The zone may have filled or closed in the meantime.
        const late = error ?? zone.refusal(characterId);
        if (late === undefined) return this.#enter(join, character as Character, loaded as Loaded);
        rejections.note('join_refused', { zone: zone.name, characterId, address: socket.handshake.address });
        this.#refuse(session, late);
      });
      // The holdings that its stats came from have changed while the join waited.
      if (outdated && session.playing?.joinedAt === arrival) lootNotifier.loadInventory(characterId);
      for (const resume of buffered) resume();
    };
    const queue = async (verdict: Verdict): Promise<void> => {
      const endWatch = game.hooks.statsOf && lootNotifier.watch(characterId);
      const loaded = verdict.character && (await this.#load(join));
      joinQueue.enqueue(() => conclude(verdict, loaded, endWatch?.() ?? false));
    };
    const claim = { characterId, characterName: payload.characterName ?? undefined, token: readToken(payload.token) };
    if (identify) void identify({ ...claim, zone: zone.name, headers: socket.handshake.headers }).then(queue);
    else void queue({ character: {} });
  }

  /**
   * Loads a character's saved state, retrying while its socket is connected. Joining without that state would heal the
   * character.
   */
  async #load({ session, zone, payload: { characterId } }: Join): Promise<Loaded | undefined> {
    const { hooks, server } = this.#rules.game;
    for (let failures = 0; session.socket.connected && this.#sessions.open; failures++) {
      try {
        const holdings = hooks.statsOf && (await server.ledger.inventory(characterId));
        return { holdings, ...(await zone.lastKnown(characterId)) };
      } catch (error) {
        const fields = { zone: zone.name, characterId, cause: messageOf(error) };
        if (failures === 0) this.#rules.logger.warn(fields, 'a join waits for the database');
        await sleep(RETRY_MS);
      }
    }
    return undefined;
  }

  /** Completes a join. Of two joins for one character, the later to arrive wins, whichever is authenticated first. */
  #enter({ session, zone, payload, arrival }: Join, identity: Character, { holdings, ...last }: Loaded): void {
    const { characterId, characterName, compact, bareFrames, inventoryChanges } = payload;
    if ((this.#sessions.of(characterId)?.playing?.joinedAt ?? 0) > arrival) {
      session.socket.disconnect(true);
      return;
    }
    if (!this.#mayJoinAgain(characterId)) {
      this.#rules.rejections.note('join_rate', { characterId });
      this.#refuse(session, TOO_MANY_JOINS);
      return;
    }

    const name = identity.name || characterName || `Player ${characterId}`;
    const stream = { compact, bareFrames, inventoryChanges };
    try {
      const stats = new CharacterStats(this.#rules.game, zone.zone, identity, holdings);
      const playing = { characterId, name, stats, stream, joinedAt: arrival };
      this.#sessions.enter(session, zone, playing, { character: { ...stats.atJoin, name }, stats, stream, ...last });
    } catch (error) {
      // `statsOf` has thrown, or the world has refused the stats that it or `authenticate` gave.
      this.#refuse(session, 'The server could not load this character');
      throw error;
    }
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
}
