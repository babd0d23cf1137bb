import type { Server } from 'socket.io';
import { createWorld, type Pack } from '../index.js';
import { LeaseGuard } from './cluster/lease-guard.js';
import { messageOf } from './errors.js';
import { HostedZone, type ZoneServices } from './game/hosted-zone.js';
import { StoredResidents } from './game/stored-residents.js';
import type { ZoneRecord } from './ledger/ledger.js';
import type { Logger } from './logger.js';
import type { Metrics } from './metrics.js';
import type { Peer } from './net/peers.js';
import type { ServerOptions } from './options.js';
import { RunningZone } from './zone/zone.js';

interface Dependencies {
  seed: number;
  services: ZoneServices;
  metrics: Metrics;
  logger: Logger;
  onZoneStart: ServerOptions['onZoneStart'];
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

/** Creates one zone in this process, as its owner or as a standby, and restarts it at each takeover. */
export class ZoneLifecycle {
  readonly hosted: HostedZone;
  readonly #dependencies: Dependencies;
  readonly #guard: LeaseGuard;
  readonly #onError: (error: unknown) => void;

  /** Without a `record`, the zone starts as a standby. */
  constructor(io: Server, pack: Pack, record: ZoneRecord | undefined, dependencies: Dependencies) {
    const { seed, services, metrics, logger } = dependencies;
    this.#dependencies = dependencies;
    this.#onError = errorLogger(logger, pack.name);
    const residents = record && new StoredResidents(pack.name, record, services.ledgerQueue);
    // Work out who is dead before creating the world, so that no listener sees them spawn.
    const dead = residents?.deadAtStart(pack);
    const zone = new RunningZone(io, pack, { seed: seedOfRun(seed, record?.epoch ?? 1), dead, onError: this.#onError });
    residents?.applyTo(zone.world, 'start');
    this.hosted = new HostedZone(zone, services, residents);
    this.#guard = new LeaseGuard(zone, services.lease, {
      started: metrics.followZone(this.hosted),
      stopped: () => logger.error({ zone: pack.name }, 'stopped the zone: its lease was not renewed in time'),
    });
    if (record) this.#started();
    else logger.info({ zone: pack.name }, 'another process runs the zone; standing by');
  }

  /** Returns false if the zone is not running here, in which case the client has been disconnected. */
  admit(peer: Peer): boolean {
    return this.#guard.admit(peer);
  }

  /** Restarts the zone from the state that its last owner committed. */
  takeOver(record: ZoneRecord): void {
    const { seed, services, logger } = this.#dependencies;
    const { name, zone } = this.hosted;
    const residents = new StoredResidents(name, record, services.ledgerQueue);
    const world = createWorld(zone.pack, { seed: seedOfRun(seed, record.epoch) });
    residents.applyTo(world, 'start');
    this.hosted.restart(world, residents);
    // Restart the clock, so that the zone does not catch up on the time spent building the world.
    if (this.hosted.running) zone.resume();
    logger.info({ zone: name, epoch: record.epoch }, 'running the zone');
    this.#started();
  }

  #started(): void {
    try {
      this.#dependencies.onZoneStart?.(this.hosted.zone);
    } catch (error) {
      this.#onError(error);
    }
  }
}
