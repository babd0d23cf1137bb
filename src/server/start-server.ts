import { randomInt } from 'node:crypto';
import type { Pack } from '../index.js';
import { checkOptions } from './check-options.js';
import { LeaseManager } from './cluster/lease-manager.js';
import { openRedis } from './cluster/open-redis.js';
import { Presence } from './cluster/presence.js';
import { messageOf, ServerError } from './errors.js';
import { broadcast } from './game/broadcasts.js';
import { BUILT_IN_REQUESTS } from './game/built-in-requests.js';
import { GameCode } from './game/game-code.js';
import { gameLedger } from './game/game-ledger.js';
import { gameRequest } from './game/game-requests.js';
import type { RunningServer } from './game/game-types.js';
import { JoinQueue } from './game/join-queue.js';
import { Joins } from './game/joins.js';
import { LootNotifier } from './game/loot-notifier.js';
import { Payouts } from './game/payouts.js';
import { Sessions } from './game/sessions.js';
import { Transfers } from './game/transfers.js';
import { chooseIdentity } from './identity.js';
import { IN_MEMORY, type ZoneRecord } from './ledger/ledger.js';
import { LedgerQueue } from './ledger/ledger-queue.js';
import { openLedger } from './ledger/open-ledger.js';
import { Metrics } from './metrics.js';
import { AccessPolicy } from './net/access-policy.js';
import { AdminRoutes, readAdminSecret } from './net/admin.js';
import { readLimits } from './net/limits.js';
import { Listener } from './net/listener.js';
import { Peers } from './net/peers.js';
import { Rejections } from './net/rejections.js';
import { routes } from './net/routes.js';
import type { ServerOptions } from './options.js';
import { standardLog } from './standard-log.js';
import type { RunningZone } from './zone/zone.js';
import { Zones } from './zones.js';

/** The hosts that stand for every address of the machine, and so tell a client nothing. */
const WILDCARDS = ['0.0.0.0', '::'];

/** Creates the server's parts, connects them, and starts listening. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkOptions(options);
  const { packs, host = '127.0.0.1', port = 3001, db = 'mobwright.db', seed = randomInt(2 ** 31) } = options;
  const { allowGuests = false, origins = [], maxPendingKills = 10_000, lease = 10, publicUrl } = options;
  const logger = options.logger ?? standardLog();
  const limits = readLimits(options.limits);
  const identify = chooseIdentity(options, logger);
  const adminSecret = readAdminSecret(options.adminSecret, logger);
  const accessPolicy = new AccessPolicy(host, !identify && !allowGuests, origins);
  const redis = options.redis === undefined ? undefined : await openRedis(options.redis, logger);

  const { ledger, label } = await openLedger(db, 1000 * lease);
  const names = packs.map(({ name }) => name);
  const ledgerQueue = new LedgerQueue(ledger, maxPendingKills, logger);
  const leaseManager = new LeaseManager(ledger, names, db === IN_MEMORY ? Infinity : 1000 * lease, logger);
  const metrics = new Metrics(ledgerQueue);
  const rejections = new Rejections(metrics.registry, logger);

  // The game's hooks get this object, and the first of them run before the server listens.
  let closing: Promise<void> | undefined;
  const running = new Map<string, RunningZone>();
  const server: RunningServer & { url: string } = {
    url: '',
    zones: running,
    ledger: gameLedger(ledger, ledgerQueue, (id) => zones.item(id)),
    runs: (name) => !listener.draining && (zones.hosted.get(name)?.running ?? false),
    zoneOf: (characterId) => sessions.of(characterId)?.zone.zone,
    addZone: (pack, instance = {}) => joinQueue.inTurn(() => zones.openInstance(pack, instance, server.removeZone)),
    removeZone: (name) => transfers.removeZone(name),
    transfer: (characterId, zone, place) => transfers.transfer(characterId, zone, place),
    kick: (characterId) => sessions.kick(characterId),
    broadcast: (event, payload, to) => broadcast(io, event, payload, to),
    close: () => (closing ??= shutDown()),
  };
  const game = new GameCode(options, server, packs, logger);
  const requests = new Map(Object.entries(BUILT_IN_REQUESTS));
  for (const [event, request] of Object.entries(options.requests ?? {})) {
    requests.set(event, gameRequest(event, request, game));
  }
  const sessions = new Sessions({ requests, game, rejections, logger });
  const joinQueue = new JoinQueue();
  const lootNotifier = new LootNotifier(ledgerQueue, game, (characterId) => {
    const session = sessions.of(characterId);
    return { zone: session?.zone.zone, stats: session?.playing?.stats };
  });
  const joins = new Joins(sessions, { identify, joinQueue, game, lootNotifier, limits, rejections, logger });
  sessions.onJoin = (session, sent, arrival) => joins.handle(session, sent, arrival);
  const payouts = new Payouts(ledgerQueue, lootNotifier, game, (id) => zones.item(id));

  const listener: Listener = new Listener(accessPolicy, limits, rejections, logger);
  const { io } = listener;
  const peers = new Peers(io, limits, rejections);
  metrics.followPeers(peers);
  const presence = redis && new Presence(io, sessions, lootNotifier);
  const services = {
    ledgerQueue,
    rejections,
    lootNotifier,
    payouts,
    logger,
    onCorrected: metrics.noteCorrection.bind(metrics),
  };
  const zones: Zones = new Zones(running, { io, options, services, leaseManager, game, metrics });
  const transfers = new Transfers({ sessions, zones, joinQueue, ledger, logger, publicUrls: publicUrl !== undefined });

  const health = (): object => ({
    database: ledgerQueue.failing || leaseManager.failing ? 'failing' : 'ok',
    pendingKills: ledgerQueue.pendingKills,
    ...(redis && { redis: redis.failing ? 'failing' : 'ok' }),
  });
  const subjects = { zones: zones.hosted, sessions, ledger, rejections, logger };
  const admin = adminSecret === undefined ? undefined : new AdminRoutes(adminSecret, subjects);
  listener.routes = routes({ zones: running, metrics, health, runs: server.runs, admin });
  listener.standsBy = (name) => zones.find(name)?.running === false;
  let advertised: Promise<unknown> = Promise.resolve();
  io.use(async ({ handshake }, next) => {
    // No client gets in before `startServer` has resolved, since the game's handlers may use its result.
    await advertised.catch(() => undefined);
    const known = zones.find(handshake.query.zone);
    next(known ? undefined : new Error(`Unknown zone. This server has: ${zones.lasting.join(', ')}`));
  }).on('connection', (socket) => {
    const zone = zones.find(socket.handshake.query.zone);
    const peer = peers.claim(socket);
    if (!zone) socket.disconnect(true);
    else if (peer && zone.guard.admit(peer)) sessions.accept(socket, peer, zone);
  });

  function databaseError(error: unknown): never {
    throw new ServerError('database', `Cannot use the database ${label}: ${messageOf(error)}.`);
  }

  async function openZone(pack: Pack, zoneSeed: number): Promise<void> {
    let record: ZoneRecord | undefined;
    const keep = (_zone: string, claimed: ZoneRecord): void => {
      record = claimed;
    };
    await leaseManager.claim([pack.name], keep).catch(databaseError);
    zones.open(pack, zoneSeed, record);
  }

  async function shutDown(): Promise<void> {
    listener.draining = true;
    leaseManager.stopClaiming();
    sessions.close();
    zones.close();
    try {
      await game.settle();
      payouts.close();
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

  try {
    if (redis) {
      redis.onBack = () => presence?.announceAll();
      metrics.followRedis(redis);
      await redis.attach(io);
    }
    for (const [index, pack] of packs.entries()) await openZone(pack, seed + index);
    server.url = await listener.listen(host, port);
    const address = publicUrl ?? (WILDCARDS.includes(host) ? undefined : server.url);
    if (address) advertised = ledger.leases.advertise(address);
    await advertised.catch(databaseError);
    leaseManager.standBy((name, record) => zones.takeOver(name, record));
    logger.info({ url: server.url, zones: names, seed, db: label, guests: !identify }, 'serving');
    return server;
  } catch (error) {
    await shutDown();
    throw error;
  }
}
