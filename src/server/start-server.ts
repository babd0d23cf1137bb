import { randomInt } from 'node:crypto';
import type { Pack } from '../index.js';
import { checkOptions } from './check-options.js';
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
import { IN_MEMORY, type ZoneRecord } from './ledger/ledger.js';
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

/** Puts the parts together. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkOptions(options);
  const { packs, host = '127.0.0.1', port = 3001, db = 'mobwright.db', seed = randomInt(2 ** 31) } = options;
  const { allowGuests = false, origins = [], maxPendingKills = 10_000, lease = 10, onZoneStart } = options;
  const logger = options.logger ?? standardLog();
  const limits = readLimits(options.limits);
  const identify = chooseIdentity(options, logger);
  const admission = new Admission(host, !identify && !allowGuests, origins);

  const redis = options.redis === undefined ? undefined : await openRedis(options.redis, logger);

  const { ledger, label } = await openLedger(db, 1000 * lease);
  const names = packs.map(({ name }) => name);
  const books = new Bookkeeper(ledger, maxPendingKills, logger);
  const keeper = new LeaseKeeper(ledger, names, db === IN_MEMORY ? Infinity : 1000 * lease, logger);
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
    const site = new ZoneSite(io, pack, record, { seed: zoneSeed, hosting, metrics, logger, onZoneStart });
    sites.set(pack.name, site);
    zones.set(pack.name, site.hosted.zone);
  }

  async function shutDown(): Promise<void> {
    listener.draining = true;
    keeper.stopClaiming();
    sessions.close();
    for (const { hosted } of sites.values()) hosted.close();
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
