import { ArgumentError, type Player } from '../../index.js';
import { checkCoordinate, checkObject, checkText, optional } from '../../sim/api/checks.js';
import type { ServerPayloads } from '../../wire/events.js';
import { messageOf } from '../errors.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Logger } from '../logger.js';
import { isProxied } from '../net/access-policy.js';
import type { Zones } from '../zones.js';
import type { JoinDetails } from './characters.js';
import { checkCharacterId } from './game-ledger.js';
import type { Place, TransferResult } from './game-types.js';
import type { HostedZone } from './hosted-zone.js';
import type { JoinQueue } from './join-queue.js';
import type { Playing, Session } from './session.js';
import type { Sessions } from './sessions.js';

interface Dependencies {
  sessions: Sessions;
  zones: Zones;
  joinQueue: JoinQueue;
  ledger: Ledger;
  logger: Logger;
  /** True if the server was given a `publicUrl`, so that the addresses in the database are meant for clients. */
  publicUrls: boolean;
}

function checkPlace(place: Place): Place {
  const { x, y, z } = checkObject(place, 'transfer: place');
  return {
    x: checkCoordinate(x, 'transfer: place.x'),
    y: checkCoordinate(y, 'transfer: place.y'),
    z: optional(z, 'transfer: place.z', checkCoordinate),
  };
}

/** Moves characters between zones, in this process or to another. */
export class Transfers {
  readonly #dependencies: Dependencies;
  /** The last transfer of each character that has one under way. The next waits for it, so they end in order. */
  readonly #underWay = new Map<number, Promise<unknown>>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  async transfer(characterId: number, name: string, given?: Place): Promise<TransferResult> {
    checkCharacterId(characterId, 'transfer: characterId');
    checkText(name, 'transfer: zone');
    const place = given === undefined ? undefined : checkPlace(given);
    const result = Promise.resolve(this.#underWay.get(characterId)).then(() => {
      const target = this.#dependencies.zones.hosted.get(name);
      return target?.running ? this.#move(characterId, target, place) : this.#redirect(characterId, name, place);
    });
    const ended = result.catch(() => undefined);
    this.#underWay.set(characterId, ended);
    void ended.then(() => this.#underWay.get(characterId) === ended && this.#underWay.delete(characterId));
    return result;
  }

  /** Closes a zone. Its characters go back to the last zone that was no instance, or else to the default one. */
  async removeZone(name: string): Promise<boolean> {
    const { zones, sessions, logger } = this.#dependencies;
    const hosted = zones.hosted.get(name);
    if (!hosted || !sessions.open) return false;
    zones.withdraw(hosted);
    const sendAway = async (characterId: number): Promise<void> => {
      await this.#underWay.get(characterId);
      const { zone, home } = sessions.of(characterId) ?? {};
      if (zone !== hosted) return;
      const exit = home && !home.closing ? home : zones.find(undefined);
      try {
        if (exit) await this.transfer(characterId, exit.name);
      } catch (error) {
        logger.warn({ zone: name, characterId, cause: messageOf(error) }, 'could not move a character out of a zone');
      }
    };
    const ids = [...hosted.zone.broadcaster.clients.keys()] as number[];
    await Promise.all(ids.map(sendAway));
    zones.dispose(hosted);
    return true;
  }

  /** Returns a character's session and its player, if it is connected here and in a world. */
  #find(characterId: number): { session: Session; player: Player } | undefined {
    const { sessions } = this.#dependencies;
    const session = sessions.open ? sessions.of(characterId) : undefined;
    const player = session?.zone.running && session.zone.zone.world.player(characterId);
    return session && player ? { session, player } : undefined;
  }

  async #move(characterId: number, target: HostedZone, place: Place | undefined): Promise<TransferResult> {
    const { sessions, joinQueue } = this.#dependencies;
    const { visit } = place || !this.#find(characterId) ? { visit: undefined } : await target.lastKnown(characterId);
    return joinQueue.inTurn(() => {
      const { session } = this.#find(characterId) ?? {};
      if (!session) return 'offline';
      const { world } = session.zone.zone;
      if (session.zone === target) {
        if (place) world.movePlayer(characterId, place.x, place.y, place.z);
        return 'ok';
      }
      if (target.refusal(characterId)) return 'refused';
      sessions.move(session, target, (): JoinDetails => {
        const { name, stats, stream } = session.playing as Playing;
        const player = world.player(characterId) as Player;
        const character = { ...stats.carry(player, world.pack, target.zone.pack), name };
        return {
          character,
          stats,
          stream,
          visit,
          arrival: session.zone.characters.arrivalOf(player, place),
          from: player,
        };
      });
      return session.playing ? 'ok' : 'offline';
    });
  }

  /** The character's place and condition go by way of the database, since a client could not be trusted with them. */
  async #redirect(characterId: number, name: string, place: Place | undefined): Promise<TransferResult> {
    const { ledger, sessions, zones, publicUrls } = this.#dependencies;
    const owner = await ledger.leases.locate(name);
    // A zone that this process stands by for has an owner again within a lease.
    if (!owner && !zones.hosted.has(name)) throw new ArgumentError(`transfer: no process runs a zone named "${name}"`);
    const found = this.#find(characterId);
    if (found) await ledger.announce(name, characterId, found.session.zone.characters.arrivalOf(found.player, place));
    const { session } = this.#find(characterId) ?? {};
    if (!found || !session) return 'offline';
    const { socket } = session;
    // A proxy routes by the zone's name, and the address that the owner listens on is of no use beyond it.
    const url = publicUrls || !isProxied(socket.handshake.headers) ? owner?.url : undefined;
    sessions.leave(session, 'transfer');
    socket.emit('zone:redirect', { zone: name, url } satisfies ServerPayloads['zone:redirect']);
    socket.disconnect(true);
    return 'redirected';
  }
}
