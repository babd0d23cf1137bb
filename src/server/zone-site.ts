import type { Server } from 'socket.io';
import { createWorld, type Pack } from '../index.js';
import { ZoneGuard } from './cluster/zone-guard.js';
import { messageOf } from './errors.js';
import { HostedZone, type Hosting } from './game/hosted-zone.js';
import type { ZoneRecord } from './ledger/ledger.js';
import type { Metrics } from './metrics.js';
import type { Peer } from './net/peers.js';
import type { Logger, ServerOptions } from './options.js';
import { RunningZone } from './zone/zone.js';

interface Surroundings {
  seed: number;
  /** True if other processes may share the database. */
  leased: boolean;
  hosting: Hosting;
  metrics: Metrics;
  logger: Logger;
  onZoneStart: ServerOptions['onZoneStart'];
}

/** A fault in a behaviour or a listener tends to recur at every step: a run of the same one is logged once. */
function faultLog(logger: Logger, zone: string): (error: unknown) => void {
  let last: string | undefined;
  return (err) => {
    if (messageOf(err) !== last) logger.error({ err, zone }, 'a step or a listener failed');
    last = messageOf(err);
  };
}

/** By resident key, the seconds for which it stays dead. */
function stillDead(record: ZoneRecord | undefined): Record<string, number> {
  const now = Date.now();
  const waiting = [...(record?.respawns ?? [])].filter(([, at]) => at > now);
  return Object.fromEntries(waiting.map(([key, at]) => [key, (at - now) / 1000]));
}

/** One zone's place in this process, from its start to its end, whether the zone runs here or not. */
export class ZoneSite {
  readonly hosted: HostedZone;
  readonly #around: Surroundings;
  readonly #guard: ZoneGuard | undefined;
  readonly #onError: (error: unknown) => void;

  /** Without a `record`, it stands by. */
  constructor(io: Server, pack: Pack, record: ZoneRecord | undefined, around: Surroundings) {
    const { seed, leased, hosting, metrics, logger } = around;
    this.#around = around;
    this.#onError = faultLog(logger, pack.name);
    const zone = new RunningZone(io, pack, { seed, dead: stillDead(record), onError: this.#onError });
    this.hosted = new HostedZone(zone, hosting);
    const restartTiming = metrics.followZone(this.hosted);
    if (leased) {
      this.#guard = new ZoneGuard(zone, hosting.tenure, {
        started: restartTiming,
        stopped: () => logger.error({ zone: pack.name }, 'stopped the zone: its lease was not renewed in time'),
      });
    }
    if (record) this.#started(record);
    else logger.info({ zone: pack.name }, 'another process runs the zone; standing by');
  }

  /** False if the client has been cut off instead. */
  admit(peer: Peer): boolean {
    return this.#guard?.admit(peer) ?? true;
  }

  /** Starts afresh from what the last owner committed. */
  takeOver(record: ZoneRecord): void {
    const { pack } = this.hosted.zone;
    // With the same seed, every takeover would roll the same drops.
    const seed = this.#around.seed + record.epoch * 2 ** 16;
    this.hosted.restart(createWorld(pack, { seed, dead: stillDead(record) }).snapshot());
    // Building the world took time, which it does not owe.
    if (this.hosted.running) this.hosted.zone.resume();
    this.#started(record);
  }

  #started({ epoch }: ZoneRecord): void {
    const { leased, logger, onZoneStart } = this.#around;
    if (leased) logger.info({ zone: this.hosted.name, epoch }, 'running the zone');
    try {
      onZoneStart?.(this.hosted.zone);
    } catch (error) {
      this.#onError(error);
    }
  }
}
