import { randomInt } from 'node:crypto';
import type { Pack } from '../index.js';
import { Admission } from './admission.js';
import { Drops } from './drops.js';
import { messageOf, ServerError } from './errors.js';
import { HostedZone } from './game/hosted-zone.js';
import { Sessions } from './game/sessions.js';
import { chooseIdentity } from './identity.js';
import { Bookkeeper } from './ledger/bookkeeper.js';
import { openLedger } from './ledger/open-ledger.js';
import { readLimits } from './limits.js';
import { Listener } from './listener.js';
import { standardLog } from './log.js';
import { Metrics } from './metrics.js';
import type { Logger, ServerOptions } from './options.js';
import { Peers } from './peers.js';
import { routes } from './routes.js';
import { RunningZone, type Zone } from './zone/zone.js';

export interface RunningServer {
  /** Such as `http://127.0.0.1:3001`. */
  readonly url: string;
  /** By name, in the order of `packs`. */
  readonly zones: ReadonlyMap<string, Zone>;
  /** Stops the worlds, saves every kill, tells its players, and frees the port. Rejects if kills were left unsaved. */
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

/** A fault in a behaviour or a listener tends to recur at every step: a run of the same one is logged once. */
function faultLog(logger: Logger, zone: string): (error: unknown) => void {
  let last: string | undefined;
  return (err) => {
    if (messageOf(err) !== last) logger.error({ err, zone }, 'a step or a listener failed');
    last = messageOf(err);
  };
}

/** Serves each pack as a zone over Socket.IO, with characters' XP and loot kept in a database. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { packs, host = '127.0.0.1', port = 3001, db = 'mobwright.db', seed = randomInt(2 ** 31) } = options;
  const { allowGuests = false, origins = [], maxPendingKills = 10_000 } = options;
  const logger = options.logger ?? standardLog();
  checkPacks(packs);
  if (!(maxPendingKills >= 1)) throw new ServerError('options', 'maxPendingKills must be 1 or more.');
  const limits = readLimits(options.limits);
  const identify = chooseIdentity(options, logger);
  const admission = new Admission(host, !identify && !allowGuests, origins);

  const { ledger, label } = await openLedger(db);
  const books = new Bookkeeper(ledger, maxPendingKills, logger);
  const metrics = new Metrics(books);
  const drops = new Drops(metrics.registry, logger);
  const sessions = new Sessions({ identify, limits, drops, logger });
  const zones = new Map<string, RunningZone>();
  const hosted = new Map<unknown, HostedZone>();
  const answers = routes({ zones, books, metrics, draining: () => listener.draining });
  const listener: Listener = new Listener(answers, admission, limits, drops, logger);
  const peers = new Peers(listener.io, limits, drops);
  metrics.followPeers(peers);

  async function openZone(pack: Pack, zoneSeed: number): Promise<void> {
    const { epoch, respawns } = await ledger.openZone(pack.name).catch((error) => {
      throw new ServerError('database', `Cannot use the database ${label}: ${messageOf(error)}.`);
    });
    const now = Date.now();
    const dead = Object.fromEntries(
      [...respawns].filter(([, at]) => at > now).map(([key, at]) => [key, (at - now) / 1000]),
    );
    const zone = new RunningZone(listener.io, pack, { seed: zoneSeed, dead, onError: faultLog(logger, pack.name) });
    zones.set(pack.name, zone);
    const game = new HostedZone(zone, { epoch, books, drops, zoneOf: (id) => sessions.zoneOf(id) });
    hosted.set(pack.name, game);
    metrics.followZone(game);
  }

  async function shutDown(): Promise<void> {
    listener.draining = true;
    sessions.close();
    for (const zone of zones.values()) zone.close();
    try {
      await books.close();
    } finally {
      peers.close();
      await listener.close();
    }
  }

  const zoneFor = (name: unknown) => hosted.get(name || packs[0].name);
  listener.io
    .use(({ handshake }, next) => {
      const known = zoneFor(handshake.query.zone);
      next(known ? undefined : new Error(`Unknown zone. This server has: ${[...zones.keys()].join(', ')}`));
    })
    .on('connection', (socket) => {
      const peer = peers.claim(socket);
      if (peer) sessions.accept(socket, peer, zoneFor(socket.handshake.query.zone) as HostedZone);
    });

  try {
    for (const [index, pack] of packs.entries()) await openZone(pack, seed + index);
    const url = await listener.listen(host, port);
    logger.info({ url, zones: [...zones.keys()], seed, db: label, guests: !identify }, 'serving');
    let closing: Promise<void> | undefined;
    return { url, zones, close: () => (closing ??= shutDown()) };
  } catch (error) {
    await shutDown();
    throw error;
  }
}
