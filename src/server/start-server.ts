import { randomInt } from 'node:crypto';
import type { Pack } from '../index.js';
import { checkOptions } from './check-options.js';
import { LeaseManager } from './cluster/lease-manager.js';
import { openRedis } from './cluster/open-redis.js';
import { Presence } from './cluster/presence.js';
import { messageOf, ServerError } from './errors.js';
import { broadcast, type Recipients } from './game/broadcasts.js';
import type { ZoneServices } from './game/hosted-zone.js';
import { LootNotifier } from './game/loot-notifier.js';
import { Sessions } from './game/sessions.js';
import { chooseIdentity } from './identity.js';
import { IN_MEMORY, type ZoneRecord } from './ledger/ledger.js';
import { LedgerQueue } from './ledger/ledger-queue.js';
import { openLedger } from './ledger/open-ledger.js';
import { Metrics } from './metrics.js';
import { AccessPolicy } from './net/access-policy.js';
import { readLimits } from './net/limits.js';
import { Listener } from './net/listener.js';
import { Peers } from './net/peers.js';
import { Rejections } from './net/rejections.js';
import { routes } from './net/routes.js';
import type { ServerOptions } from './options.js';
import { standardLog } from './standard-log.js';
import type { Zone } from './zone/types.js';
import type { RunningZone } from './zone/zone.js';
import { ZoneLifecycle } from './zone-lifecycle.js';

/** What `startServer` resolves to, once it listens. */
export interface RunningServer {
  /** Such as `http://127.0.0.1:3001`. */
  readonly url: string;
  /**
   * The zones by name, in the order of `packs`. While this process is a zone's standby, that zone's world does not
   * step.
   */
  readonly zones: ReadonlyMap<string, Zone>;
  /** True while this process runs the zone: not while it stands by, has lost its lease, or is stopping. */
  runs(zone: string): boolean;
  /**
   * Sends a game's own event, with a JSON payload, to everyone who has joined or to the recipients in `to`. With
   * `redis`, it reaches every process.
   */
  broadcast(event: string, payload?: unknown, to?: Recipients): void;
  /**
   * Stops the worlds, saves every kill, tells its players, hands the zones over, and frees the port. Rejects if kills
   * were left unsaved.
   */
  close(): Promise<void>;
}

/** Creates the server's parts, connects them, and starts listening. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkOptions(options);
  const { packs, host = '127.0.0.1', port = 3001, db = 'mobwright.db', seed = randomInt(2 ** 31) } = options;
  const { allowGuests = false, origins = [], maxPendingKills = 10_000, lease = 10, onZoneStart } = options;
  const logger = options.logger ?? standardLog();
  const limits = readLimits(options.limits);
  const identify = chooseIdentity(options, logger);
  const accessPolicy = new AccessPolicy(host, !identify && !allowGuests, origins);

  const redis = options.redis === undefined ? undefined : await openRedis(options.redis, logger);

  const { ledger, label } = await openLedger(db, 1000 * lease);
  const names = packs.map(({ name }) => name);
  const ledgerQueue = new LedgerQueue(ledger, maxPendingKills, logger);
  const leaseManager = new LeaseManager(ledger, names, db === IN_MEMORY ? Infinity : 1000 * lease, logger);
  const metrics = new Metrics(ledgerQueue);
  const rejections = new Rejections(metrics.registry, logger);
  const sessions = new Sessions({ identify, limits, rejections, logger });
  const lootNotifier = new LootNotifier(ledgerQueue, (characterId) => sessions.zoneOf(characterId)?.zone);
  const zones = new Map<string, RunningZone>();
  const lifecycles = new Map<unknown, ZoneLifecycle>();
  const lifecycleOf = (name: unknown): ZoneLifecycle | undefined => lifecycles.get(name || names[0]);
  const runs = (name: string): boolean => !listener.draining && (lifecycles.get(name)?.hosted.running ?? false);
  const health = (): object => ({
    database: ledgerQueue.failing || leaseManager.failing ? 'failing' : 'ok',
    pendingKills: ledgerQueue.pendingKills,
    ...(redis && { redis: redis.failing ? 'failing' : 'ok' }),
  });
  const listener: Listener = new Listener(
    routes({ zones, metrics, health, runs }),
    accessPolicy,
    limits,
    rejections,
    logger,
  );
  const { io } = listener;
  const peers = new Peers(io, limits, rejections);
  metrics.followPeers(peers);
  const presence = redis && new Presence(io, sessions, lootNotifier);

  async function openZone(pack: Pack, zoneSeed: number): Promise<void> {
    let record: ZoneRecord | undefined;
    const keep = (_zone: string, claimed: ZoneRecord): void => {
      record = claimed;
    };
    await leaseManager.claim([pack.name], keep).catch((error) => {
      throw new ServerError('database', `Cannot use the database ${label}: ${messageOf(error)}.`);
    });
    const services: ZoneServices = { lease: leaseManager.lease(pack.name), ledgerQueue, rejections, lootNotifier };
    const lifecycle = new ZoneLifecycle(io, pack, record, { seed: zoneSeed, services, metrics, logger, onZoneStart });
    lifecycles.set(pack.name, lifecycle);
    zones.set(pack.name, lifecycle.hosted.zone);
  }

  async function shutDown(): Promise<void> {
    listener.draining = true;
    leaseManager.stopClaiming();
    sessions.close();
    for (const { hosted } of lifecycles.values()) hosted.close();
    try {
      await ledgerQueue.drain();
      await leaseManager.release();
      await ledgerQueue.close();
    } finally {
      peers.close();
      redis?.retire();
      await listener.close();
      redis?.close();
    }
  }

  listener.standsBy = (name) => lifecycleOf(name)?.hosted.running === false;
  io.use(({ handshake }, next) => {
    next(
      lifecycleOf(handshake.query.zone) ? undefined : new Error(`Unknown zone. This server has: ${names.join(', ')}`),
    );
  }).on('connection', (socket) => {
    const lifecycle = lifecycleOf(socket.handshake.query.zone) as ZoneLifecycle;
    const peer = peers.claim(socket);
    if (peer && lifecycle.admit(peer)) sessions.accept(socket, peer, lifecycle.hosted);
  });

  try {
    if (redis) {
      redis.onBack = () => presence?.announceAll();
      metrics.followRedis(redis);
      await redis.attach(io);
    }
    for (const [index, pack] of packs.entries()) await openZone(pack, seed + index);
    const url = await listener.listen(host, port);
    leaseManager.standBy((name, record) => lifecycles.get(name)?.takeOver(record));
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
