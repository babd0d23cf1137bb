import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { serveCommand } from '../cli/run.js';
import { field, metrics, tempFolder } from '../server/harness.js';
import { LONG } from '../support/long.js';
import { bareJoin, bareSocket } from './bare-socket.js';
import { report } from './farm.js';

const PHASE_MS = 15_000;
/** A walking enemy is reported every 200 ms, and clients draw 300 ms in the past: a longer gap shows. */
const LONGEST_GAP_MS = 300;
const MOST_GROWTH_MB = 100;
const WALKERS = 200;
const SLEEPERS = 2000;

/** Each plays until `end`, under the default limits, and must be cut off `cuts` times at least, for `reason`. */
const NUISANCES = {
  nobody: { async play() {} },
  'a flooder': {
    reason: 'message_rate',
    cuts: 10,
    async play(url, end) {
      for (let id = 100; performance.now() < end; id++) {
        const socket = await bareJoin(url, id);
        while (socket.readyState === socket.OPEN && performance.now() < end) {
          for (let i = 0; i < 500; i++) socket.send('42["player:position",{"x":1,"y":1}]');
          await sleep(10);
        }
        socket.terminate();
      }
    },
  },
  'a client that never reads': {
    reason: 'slow_reader',
    cuts: 1,
    // Each join that is allowed brings it the whole zone again, so that it outgrows the operating system's buffers.
    async play(url, end) {
      const socket = await bareJoin(url, 2);
      for (socket.pause(); socket.readyState === socket.OPEN && performance.now() < end; await sleep(250)) {
        for (let i = 0; i < 10; i++) socket.send('42["player:join",{"characterId":2}]');
      }
    },
  },
  '1,000 sockets that never join': {
    reason: 'never_joined',
    cuts: 1000,
    async play(url) {
      for (let batch = 0; batch < 20; batch++) await Promise.all(Array.from({ length: 50 }, () => bareSocket(url)));
    },
  },
};

test.runIf(LONG)(
  "beside each kind of bad client, a bystander's updates stay on time and the server's memory stays bounded",
  { timeout: 300_000 },
  async () => {
    const file = join(tempFolder(), 'pack.json');
    const spawns = Array.from({ length: WALKERS + SLEEPERS }, (_, i) => ({
      x: 150 * (i % 50) - 3750,
      y: 150 * Math.floor(i / 50) - 3750,
      ...(i < WALKERS ? { enemy: 'walker', wanderRadius: 1000 } : { enemy: 'slime' }),
    }));
    writeFileSync(file, JSON.stringify(field({ spawns }).source));
    const server = await serveCommand([file]);
    const bystander = new Worker(new URL('./bystander.js', import.meta.url), { workerData: server.url, execArgv: [] });
    onTestFinished(() => void bystander.terminate());
    async function askBystander() {
      bystander.postMessage('gaps');
      return (await once(bystander, 'message'))[0];
    }
    async function peakMB(end) {
      let peak = 0;
      for (; performance.now() < end; await sleep(1000)) {
        peak = Math.max(peak, (await metrics(server)).process_resident_memory_bytes / 1e6);
      }
      return Math.round(peak);
    }

    await sleep(3000);
    await askBystander();
    let calmMB: number | undefined;
    for (const [name, { play, reason, cuts }] of Object.entries(NUISANCES)) {
      const end = performance.now() + PHASE_MS;
      const [residentMB] = await Promise.all([peakMB(end), play(server.url, end)]);
      calmMB ??= residentMB;
      const { gaps, connected } = await askBystander();
      gaps.sort((a, b) => a - b);
      const [medianGapMs, p99GapMs, worstGapMs] = [0.5, 0.99, 1].map((share) =>
        Math.round(gaps[Math.ceil(share * gaps.length) - 1]),
      );
      const now = await metrics(server);
      const cut = now[`mobwright_drops_total{reason="${reason}"}`];
      report(name, { medianGapMs, p99GapMs, worstGapMs, residentMB, cut });

      expect.soft(connected, name).toBe(true);
      expect.soft(gaps.length, name).toBeGreaterThan((0.75 * WALKERS * PHASE_MS) / 200);
      expect.soft(p99GapMs, name).toBeLessThanOrEqual(LONGEST_GAP_MS);
      expect.soft(worstGapMs, name).toBeLessThanOrEqual(2 * LONGEST_GAP_MS);
      expect.soft(residentMB - calmMB, name).toBeLessThan(MOST_GROWTH_MB);
      if (reason) expect.soft(cut, name).toBeGreaterThanOrEqual(cuts);
    }
  },
);
