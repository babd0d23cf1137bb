import { randomInt } from 'node:crypto';
import type { Pack } from '../index.js';
import { LeaseKeeper } from './cluster/lease-keeper.js';
import { openRedis } from './cluster/open-redis.js';
import { Presence } from './cluster/presence.js';
import { messageOf, ServerError } from './errors.js';
import { broadcast, type Recipients } from './game/broadcasts.js';
import { Courier } from './game/courier.js';
import type { Hosting } from './game/hosted-zone.js';
import { Sessions } from './game/sessions.js';
import { chooseIdentity } from './identity.js';
import { Bookkeeper } from './ledger/bookkeeper.js';
import type { ZoneRecord } from './ledger/ledger.js';
import { openLedger } from './ledger/open-ledger.js';
import { standardLog } from './log.js';
import { Metrics } from './metrics.js';
import { Admission } from './net/admission.js';
import { Drops } from './net/drops.js';
import { readLimits } from './net/limits.js';
import { Listener } from './net/listener.js';
import { Peers } from './net/peers.js';
import { routes } from './net/routes.js';
import type { ServerOptions } from './options.js';
import type { Zone } from './zone/types.js';
import type { RunningZone } from './zone/zone.js';
import { ZoneSite } from './zone-site.js';

/** Seconds. */
const LONGEST_LEASE = 3600;

/** What `startServer` resolves to, once it listens. */
export interface RunningServer {
  /** Such as `http://127.0.0.1:3001`. */
  readonly url: string;
  /** By name, in the order of `packs`. The world of a zone for which this process stands by takes no step. */
  readonly zones: ReadonlyMap<string, Zone>;
  /** True while this process runs the zone: not while it stands by, has lost its lease, or is stopping. */
  runs(zone: string): boolean;
  /** Sends an event of the game's own, with JSON data, to all who have joined or to some. With `redis`, on any process. */
  broadcast(event: string, payload?: unknown, to?: Recipients): void;
  /**
   * Stops the worlds, saves every kill, tells its players, hands the zones over, and frees the port. Rejects if kills
   * were left unsaved.
   */
  close(): Promise<void>;
}

function checkPacks(packs: readonly Pack[]): void {
  if (!Array.isArray(packs) || packs.length === 0 || !packs.every((pack) => Array.isArray(pack?.types))) {
    throw new ServerError('options', 'packs must list at least one pack, each made by definePack or loadPack.');
  }
  const names = new Set<string>();
  for (const { name, firstId } of packs) {
    if (names.has(name))
      throw new ServerError('options', `Two packs are named "${name}". Each zone needs its own name.`);
    if (firstId === 1) {
      throw new ServerError('options', `The firstId of "${name}" leaves no id below it for a character. Leave it out.`);
    }
    names.add(name);
  }
}

/** Puts the parts together. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { packs, host = '127.0.0.1', port = 3001, db = 'mobwright.db', seed = randomInt(2 ** 31) } = options;
  const { allowGuests = false, origins = [], maxPendingKills = 10_000, lease = 10, onZoneStart } = options;
  const logger = options.logger ?? standardLog();
  checkPacks(packs);
  if (!(maxPendingKills >= 1)) throw new ServerError('options', 'maxPendingKills must be 1 or more.');
  if (typeof lease !== 'number' || !(lease >= 1 && lease <= LONGEST_LEASE)) {
    throw new ServerError('options', `The lease must be from 1 to ${LONGEST_LEASE} seconds.`);
  }
  const limits = readLimits(options.limits);
  const identify = chooseIdentity(options, logger);
  const admission = new Admission(host, !identify && !allowGuests, origins);

  const redis = options.redis === undefined ? undefined : await openRedis(options.redis, logger);

  const { ledger, label } = await openLedger(db, 1000 * lease, options.lease === undefined && !redis);
  const names = packs.map(({ name }) => name);
  const books = new Bookkeeper(ledger, maxPendingKills, logger);
  const keeper = new LeaseKeeper(ledger, names, logger);
  const metrics = new Metrics(books);
  const drops = new Drops(metrics.registry, logger);
  const sessions = new Sessions({ identify, limits, drops, logger });
  const courier = new Courier(books, (characterId) => sessions.zoneOf(characterId)?.zone);
  const zones = new Map<string, RunningZone>();
  const sites = new Map<unknown, ZoneSite>();
  const siteFor = (name: unknown): ZoneSite | undefined => sites.get(name || names[0]);
  const runs = (name: string): boolean => !listener.draining && (sites.get(name)?.hosted.running ?? false);
  const health = (): object => ({
    database: books.failing || keeper.failing ? 'failing' : 'ok',
    pendingKills: books.pendingKills,
    ...(redis && { redis: redis.failing ? 'failing' : 'ok' }),
  });
  const listener: Listener = new Listener(routes({ zones, metrics, health, runs }), admission, limits, drops, logger);
  const { io } = listener;
  const peers = new Peers(io, limits, drops);
  metrics.followPeers(peers);
  const presence = redis && new Presence(io, sessions, courier);

  async function openZone(pack: Pack, zoneSeed: number): Promise<void> {
    let record: ZoneRecord | undefined;
    const keep = (_zone: string, claimed: ZoneRecord): void => {
      record = claimed;
    };
    await keeper.claim([pack.name], keep).catch((error) => {
      throw new ServerError('database', `Cannot use the database ${label}: ${messageOf(error)}.`);
    });
    const hosting: Hosting = { tenure: keeper.tenure(pack.name), books, drops, courier };
    const leased = ledger.leases !== undefined;
    const site = new ZoneSite(io, pack, record, { seed: zoneSeed, leased, hosting, metrics, logger, onZoneStart });
    sites.set(pack.name, site);
    zones.set(pack.name, site.hosted.zone);
  }

  async function shutDown(): Promise<void> {
    listener.draining = true;
    keeper.stopClaiming();
    sessions.close();
    for (const zone of zones.values()) zone.close();
    try {
      await books.drain();
      await keeper.release();
      await books.close();
    } finally {
      peers.close();
      redis?.retire();
      await listener.close();
      redis?.close();
    }
  }

  listener.standsBy = (name) => siteFor(name)?.hosted.running === false;
  io.use(({ handshake }, next) => {
    next(siteFor(handshake.query.zone) ? undefined : new Error(`Unknown zone. This server has: ${names.join(', ')}`));
  }).on('connection', (socket) => {
    const site = siteFor(socket.handshake.query.zone) as ZoneSite;
    const peer = peers.claim(socket);
    if (peer && site.admit(peer)) sessions.accept(socket, peer, site.hosted);
  });

  try {
    if (redis) {
      redis.onBack = () => presence?.announceAll();
      metrics.followRedis(redis);
      await redis.attach(io);
    }
    for (const [index, pack] of packs.entries()) await openZone(pack, seed + index);
    const url = await listener.listen(host, port);
    keeper.standBy((name, record) => sites.get(name)?.takeOver(record));
    logger.info({ url, zones: names, seed, db: label, guests: !identify }, 'serving');
    let closing: Promise<void> | undefined;
    return {
      url,
      zones,
      runs,
      broadcast: (event, payload, to) => broadcast(io, event, payload, to),
      close: () => (closing ??= shutDown()),
    };
  } catch (error) {
    await shutDown();
    throw error;
  }
}
