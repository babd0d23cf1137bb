import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import type { Server } from 'socket.io';
import { ArgumentError, createWorld, type Item, type Pack } from '../index.js';
import { checkInstance } from './check-options.js';
import type { LeaseManager } from './cluster/lease-manager.js';
import { moment, ZoneLease } from './cluster/zone-lease.js';
import { messageOf } from './errors.js';
import type { GameCode } from './game/game-code.js';
import type { InstanceOptions } from './game/game-types.js';
import { HostedZone, type Tenure, type ZoneServices } from './game/hosted-zone.js';
import { StoredResidents } from './game/stored-residents.js';
import type { ZoneRecord } from './ledger/ledger.js';
import type { Logger } from './logger.js';
import type { Metrics } from './metrics.js';
import type { ServerOptions } from './options.js';
import type { ZoneOptions } from './zone/types.js';
import { RunningZone } from './zone/zone.js';

/** The default of `closeAfter`, in seconds. */
const CLOSE_AFTER = 60;
/** The longest delay that `setTimeout` takes, which is 24 days. */
const MAX_TIMER_MS = 2 ** 31 - 1;

interface Dependencies {
  io: Server;
  options: Pick<ServerOptions, 'damageFormula' | 'systems' | 'decorate' | 'sleep'>;
  services: ZoneServices;
  leaseManager: LeaseManager;
  game: GameCode;
  metrics: Metrics;
}

/** An error in a behaviour or a listener tends to recur at every step, so consecutive repeats are logged only once. */
function errorLogger(logger: Logger, zone: string): (error: unknown) => void {
  let last: string | undefined;
  return (err) => {
    if (messageOf(err) !== last) logger.error({ err, zone }, 'a step or a listener failed');
    last = messageOf(err);
  };
}

/**
 * A zone's first epoch uses the seed as given. Later epochs mix their number in, or every restart would roll the same
 * drops.
 */
function seedOfRun(seed: number, epoch: number): number | string {
  return epoch === 1 ? seed : `${seed}/${epoch}`;
}

/** The zones of this process: those of its packs, as their owner or as a standby, and the instances that it opens. */
export class Zones {
  /** By name. Those of the packs come first. */
  readonly hosted = new Map<string, HostedZone>();
  /** The same zones, as the game sees them. */
  readonly #running: Map<string, RunningZone>;
  readonly #dependencies: Dependencies;
  readonly #seeds = new Map<string, number>();
  readonly #emptyTimers = new Map<string, NodeJS.Timeout>();
  #closed = false;

  constructor(running: Map<string, RunningZone>, dependencies: Dependencies) {
    this.#running = running;
    this.#dependencies = dependencies;
  }

  /** The names of the zones that are not instances. The first is the default. */
  get lasting(): string[] {
    return [...this.#seeds.keys()];
  }

  /** Returns the zone that a handshake names. */
  find(name: unknown): HostedZone | undefined {
    return this.hosted.get((name || this.#seeds.keys().next().value) as string);
  }

  /** Returns an item as the first pack that has it describes it. */
  item(id: string): Item | undefined {
    for (const { pack } of this.#running.values()) if (pack.items[id]) return pack.items[id];
    return undefined;
  }

  /** Opens one of the server's packs. Without a `record`, the zone starts as a standby. */
  open(pack: Pack, seed: number, record: ZoneRecord | undefined): void {
    const { services, leaseManager, options } = this.#dependencies;
    const { name } = pack;
    const residents = record && new StoredResidents(name, record, services.ledgerQueue);
    // Work out who is dead before creating the world, so that no listener sees them spawn.
    const zone = this.#create(pack, name, {
      seed: seedOfRun(seed, record?.epoch ?? 1),
      dead: residents?.deadAtStart(pack),
    });
    residents?.applyTo(zone.world, 'start');
    this.#seeds.set(name, seed);
    this.#host(zone, { lease: leaseManager.lease(name), residents }, options.sleep);
    if (record) this.#started(zone);
    else services.logger.info({ zone: name }, 'another process runs the zone; standing by');
  }

  /** Restarts a zone from the state that its last owner committed. */
  takeOver(name: string, record: ZoneRecord): void {
    const { ledgerQueue, logger } = this.#dependencies.services;
    const hosted = this.hosted.get(name) as HostedZone;
    const { zone } = hosted;
    const residents = new StoredResidents(name, record, ledgerQueue);
    const world = createWorld(zone.pack, {
      seed: seedOfRun(this.#seeds.get(name) as number, record.epoch),
      systems: zone.world.systems,
    });
    residents.applyTo(world, 'start');
    hosted.restart(world, residents);
    logger.info({ zone: name, epoch: record.epoch }, 'running the zone');
    this.#started(zone);
  }

  /** Opens an instance. `onEmpty` is called with its name once it has been empty for long enough. */
  openInstance(pack: Pack, given: InstanceOptions, onEmpty: (name: string) => void): RunningZone {
    const { services, options, game } = this.#dependencies;
    const { party, closeAfter = CLOSE_AFTER, sleep = options.sleep, seed = randomUUID() } = checkInstance(pack, given);
    const { name = `${pack.name}-${randomBytes(6).toString('hex')}` } = given;
    if (this.#closed) throw new ArgumentError('addZone: the server has stopped');
    if (this.hosted.has(name)) throw new ArgumentError(`addZone: there is already a zone named "${name}"`);

    const members = typeof party === 'function' ? undefined : party && new Set(party);
    function admits(characterId: number): boolean {
      let member = members?.has(characterId) ?? party === undefined;
      if (typeof party !== 'function') return member;
      void game.run('party', { zone: name, characterId }, () => {
        member = party(characterId) === true;
      });
      return member;
    }
    // Kills are stored under their zone's name and epoch. Names are reused, so the epoch is random, and far above that
    // of any zone with a lease.
    const lease = new ZoneLease(Number.POSITIVE_INFINITY);
    lease.extend(2 ** 48 + randomInt(2 ** 48 - 1), moment());
    const zone = this.#create(pack, name, { seed });
    this.#host(zone, { lease, instance: { admits } }, sleep);

    if (closeAfter !== Number.POSITIVE_INFINITY) {
      const closeIfEmpty = (): unknown => zone.broadcaster.clients.size === 0 && onEmpty(name);
      const timer = setTimeout(closeIfEmpty, Math.min(1000 * closeAfter, MAX_TIMER_MS));
      this.#emptyTimers.set(name, timer);
      zone.world.onCommand(({ call }) => call === 'removePlayer' && !zone.closed && timer.refresh());
    }
    services.logger.info({ zone: name, pack: pack.name }, 'opened an instance');
    this.#started(zone);
    return zone;
  }

  /** Frees a zone's name, and lets nobody else in. The caller sends its characters away, and then calls `dispose`. */
  withdraw(hosted: HostedZone): void {
    const { name } = hosted;
    hosted.closing = true;
    clearTimeout(this.#emptyTimers.get(name));
    for (const byName of [this.hosted, this.#running, this.#seeds, this.#emptyTimers]) byName.delete(name);
    if (!hosted.instance) this.#dependencies.leaseManager.forget(name);
  }

  dispose(hosted: HostedZone): void {
    hosted.close();
    hosted.lease.revoke();
    this.#dependencies.metrics.forgetZone(hosted);
    this.#dependencies.services.logger.info({ zone: hosted.name }, 'closed the zone');
  }

  /** Stops every world. */
  close(): void {
    this.#closed = true;
    for (const hosted of this.hosted.values()) hosted.close();
    for (const timer of this.#emptyTimers.values()) clearTimeout(timer);
  }

  #create(pack: Pack, name: string, own: ZoneOptions): RunningZone {
    const { io, options, services } = this.#dependencies;
    const { damageFormula, systems, decorate } = options;
    return new RunningZone(
      io,
      pack,
      { ...own, damageFormula, systems, decorate, onError: errorLogger(services.logger, name) },
      name,
    );
  }

  #host(zone: RunningZone, tenure: Tenure, sleep = true): void {
    const hosted = new HostedZone(zone, this.#dependencies.services, tenure);
    zone.stepper.sleeps = sleep;
    this.hosted.set(zone.name, hosted);
    this.#running.set(zone.name, zone);
    this.#dependencies.metrics.followZone(hosted);
  }

  #started(zone: RunningZone): void {
    const { game } = this.#dependencies;
    // Restart the clock. Catching up on the time spent building the world would bring the stored dead back early.
    if (this.hosted.get(zone.name)?.running) zone.stepper.resume();
    void game.run('onZoneStart', { zone: zone.name }, () => game.hooks.onZoneStart?.(zone, game.server));
  }
}
