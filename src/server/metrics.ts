import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { World } from '../index.js';
import type { HostedZone } from './game/hosted-zone.js';
import type { LedgerQueue } from './ledger/ledger-queue.js';
import type { Peers } from './net/peers.js';

/** Seconds. They include one tick at 60, 50, 30, 20 and 10 ticks a second. */
const LATENESS_BUCKETS = [0.001, 0.002, 0.005, 0.01, 0.0167, 0.02, 0.0334, 0.05, 0.1, 0.25, 0.5, 1, 5];

let processMetrics: Registry | undefined;

/**
 * The metrics for memory, CPU and the event loop. Their collectors cannot be stopped, so all servers in a process share
 * one registry.
 */
function ofProcess(): Registry {
  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics });
  }
  return processMetrics;
}

/**
 * Reports how many seconds late each step is, measured when the step ends. Returns a function to call when the zone
 * resumes, because no steps were due while it was paused.
 */
function timeSteps(world: World, observe: (seconds: number) => void): () => void {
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
  return () => {
    dueAt = undefined;
  };
}

/** What `/metrics` shows. Gauges are read when asked for, and cost nothing in between. */
export class Metrics {
  readonly registry = new Registry();
  readonly #process = ofProcess();
  readonly #zones: HostedZone[] = [];
  readonly #lateness = new Histogram({
    name: 'mobwright_step_lateness_seconds',
    help: 'How long after its time each step ran.',
    labelNames: ['zone'],
    buckets: LATENESS_BUCKETS,
    registers: [this.registry],
  });

  constructor(ledgerQueue: LedgerQueue) {
    this.#byZone(
      Gauge,
      'players',
      'Characters that have joined.',
      ({ zone }) => [...zone.broadcaster.clients.values()].filter(({ socket }) => socket).length,
    );
    this.#byZone(Gauge, 'enemies', 'Living enemies.', ({ zone, running }) => (running ? zone.world.count : 0));
    this.#byZone(Gauge, 'zone_running', '1 where the zone runs, 0 on a standby.', ({ running }) => Number(running));
    this.#byZone(Counter, 'corrected_moves_total', 'Moves that were cut short.', (zone) => zone.corrections);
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

  /** Returns a function to call whenever the zone starts again. */
  followZone(hosted: HostedZone): () => void {
    this.#zones.push(hosted);
    const labels = { zone: hosted.name };
    this.#lateness.zero(labels);
    return timeSteps(hosted.zone.world, (seconds) => this.#lateness.observe(labels, seconds));
  }

  followPeers(peers: Peers): void {
    this.#single(Gauge, 'connections', 'Clients connected, joined or not.', () => peers.count);
  }

  followRedis(redis: { failing: boolean }): void {
    this.#single(Gauge, 'redis_up', '1 while Redis answers.', () => Number(!redis.failing));
  }

  /** In Prometheus's text format. */
  render(): Promise<string> {
    return Registry.merge([this.registry, this.#process]).metrics();
  }

  #single(Kind: typeof Gauge | typeof Counter, name: string, help: string, read: () => number): void {
    this.#declare(Kind, name, help, [], (metric) => metric.inc(read()));
  }

  #byZone(Kind: typeof Gauge | typeof Counter, name: string, help: string, read: (zone: HostedZone) => number): void {
    this.#declare(Kind, name, help, ['zone'], (metric) => {
      for (const hosted of this.#zones) metric.inc({ zone: hosted.name }, read(hosted));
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
