import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { HostedZone } from './game/hosted-zone.js';
import type { LedgerQueue } from './ledger/ledger-queue.js';
import type { Peers } from './net/peers.js';
import type { RunningZone } from './zone/zone.js';

/** Seconds. They include one tick at 60, 50, 30, 20 and 10 ticks a second. */
const LATENESS_BUCKETS = [0.001, 0.002, 0.005, 0.01, 0.0167, 0.02, 0.0334, 0.05, 0.1, 0.25, 0.5, 1, 5];

let processMetrics: Registry | undefined;

/**
 * The metrics for memory, CPU and the event loop. Their collectors cannot be stopped, so all servers in a process share
 * one registry. They start at the first request, since watching the event loop takes about 1% of a core.
 */
function ofProcess(): Registry {
  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics });
  }
  return processMetrics;
}

/** Instances come and go without limit, so all those of one pack share a label. */
function labelsOf({ instance, name, zone }: HostedZone): { zone: string } {
  return { zone: instance ? `instance:${zone.pack.name}` : name };
}

/** Reports how many seconds late each step is, measured when the step ends. */
function timeSteps({ world, stepper }: RunningZone, observe: (seconds: number) => void): void {
  let dueAt: number | undefined;
  let catchingUp = false;
  world.onCommand(({ call }) => {
    if (call !== 'step') return;
    const now = performance.now() / 1000;
    const tick = 1 / world.pack.tickRate;
    if (dueAt !== undefined) {
      observe(Math.max(0, now - dueAt));
      dueAt += tick;
    }
    if (catchingUp) return;
    catchingUp = true;
    // After all catch-up steps have run, ask the world when the next is due. Time that it skipped does not count as
    // lateness.
    queueMicrotask(() => {
      catchingUp = false;
      dueAt = now + (1 - world.alpha) * tick;
    });
  });
  // No steps are due while a zone is paused or asleep.
  stepper.follow(() => queueMicrotask(() => (dueAt = undefined)));
}

/** What `/metrics` shows. Gauges are read when asked for, and cost nothing in between. */
export class Metrics {
  readonly registry = new Registry();
  readonly #zones = new Set<HostedZone>();
  readonly #labels = new Set<string>();
  readonly #corrections = new Counter({
    name: 'mobwright_corrected_moves_total',
    help: 'Moves that were cut short.',
    labelNames: ['zone'],
    registers: [this.registry],
  });
  readonly #lateness = new Histogram({
    name: 'mobwright_step_lateness_seconds',
    help: 'How long after its time each step ran.',
    labelNames: ['zone'],
    buckets: LATENESS_BUCKETS,
    registers: [this.registry],
  });

  constructor(ledgerQueue: LedgerQueue) {
    this.#byZone(
      'players',
      'Characters that have joined.',
      ({ zone }) => [...zone.broadcaster.clients.values()].filter(({ socket }) => socket).length,
    );
    this.#byZone('enemies', 'Living enemies.', ({ zone, running }) => (running ? zone.world.count : 0));
    this.#byZone('zone_running', '1 where the zone runs, 0 on a standby.', ({ running }) => Number(running));
    this.#byZone('zone_asleep', '1 while the zone sleeps.', ({ zone }) => Number(zone.stepper.asleep));
    this.#single(
      Gauge,
      'ledger_transactions',
      'Transactions that wait for the database.',
      () => ledgerQueue.transactions.size,
    );
    this.#single(Gauge, 'ledger_queue', 'Kills that wait for the database.', () => ledgerQueue.pendingKills);
    this.#single(Gauge, 'ledger_set_aside', 'Kills that the database refuses.', () => ledgerQueue.setAsideKills);
    this.#single(Counter, 'ledger_kills_total', 'Kills committed.', () => ledgerQueue.savedKills);
    this.#single(Counter, 'ledger_fenced_total', 'Kills given up after a takeover.', () => ledgerQueue.fencedKills);
    this.#single(
      Counter,
      'ledger_failures_total',
      'Attempts on the database that failed.',
      () => ledgerQueue.failedCalls,
    );
  }

  followZone(hosted: HostedZone): void {
    this.#zones.add(hosted);
    const labels = labelsOf(hosted);
    if (!this.#labels.has(labels.zone)) this.#lateness.zero(labels);
    this.#labels.add(labels.zone);
    this.#corrections.inc(labels, 0);
    timeSteps(hosted.zone, (seconds) => this.#lateness.observe(labels, seconds));
  }

  forgetZone(hosted: HostedZone): void {
    this.#zones.delete(hosted);
  }

  noteCorrection(hosted: HostedZone): void {
    this.#corrections.inc(labelsOf(hosted));
  }

  followPeers(peers: Peers): void {
    this.#single(Gauge, 'connections', 'Clients connected, joined or not.', () => peers.count);
  }

  followRedis(redis: { failing: boolean }): void {
    this.#single(Gauge, 'redis_up', '1 while Redis answers.', () => Number(!redis.failing));
  }

  /** In Prometheus's text format. */
  render(): Promise<string> {
    return Registry.merge([this.registry, ofProcess()]).metrics();
  }

  #single(Kind: typeof Gauge | typeof Counter, name: string, help: string, read: () => number): void {
    this.#declare(Kind, name, help, [], (metric) => metric.inc(read()));
  }

  #byZone(name: string, help: string, read: (zone: HostedZone) => number): void {
    this.#declare(Gauge, name, help, ['zone'], (metric) => {
      for (const hosted of this.#zones) metric.inc(labelsOf(hosted), read(hosted));
    });
  }

  #declare(
    Kind: typeof Gauge | typeof Counter,
    name: string,
    help: string,
    labelNames: string[],
    fill: (metric: Gauge | Counter) => void,
  ): void {
    const collect = (): void => {
      metric.reset();
      fill(metric);
    };
    const metric = new Kind({ name: `mobwright_${name}`, help, labelNames, registers: [this.registry], collect });
  }
}
