import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { serveCommand } from '../cli/run.js';
import { field, joinAs, metrics, tempFolder } from '../server/harness.js';
import { bareJoin, bareSocket } from './bare-socket.js';
import { LONG, report } from './farm.js';

const PHASE_MS = 12_000;

/** Each runs for one phase, under the default limits. */
const NUISANCES = {
  async nobody() {},
  async flooder(url, end) {
    for (let id = 100; performance.now() < end; id++) {
      const socket = await bareJoin(url, id);
      while (socket.readyState === socket.OPEN && performance.now() < end) {
        for (let i = 0; i < 500; i++) socket.send('42["player:position",{"x":1,"y":1}]');
        await sleep(10);
      }
    }
  },
  async 'never reads'(url) {
    (await bareJoin(url, 2)).pause();
  },
  async '1,000 never join'(url) {
    for (let batch = 0; batch < 20; batch++) await Promise.all(Array.from({ length: 50 }, () => bareSocket(url)));
  },
};

test.runIf(LONG)(
  "a bystander's updates, and the server's memory, beside each kind of bad client",
  { timeout: 300_000 },
  async () => {
    const file = join(tempFolder(), 'pack.json');
    const spawns = Array.from({ length: 100 }, (_, i) => ({ enemy: 'walker', x: 40 * i - 2000, y: 0 }));
    writeFileSync(file, JSON.stringify(field({ spawns }).source));
    const server = await serveCommand([file]);
    const bystander = await joinAs(server, 1);
    let gaps = [];
    const lastHeard = new Map();
    bystander.socket.offAny().on('enemy:move', ({ enemyId, isMoving }) => {
      if (isMoving && lastHeard.has(enemyId)) gaps.push(performance.now() - lastHeard.get(enemyId));
      if (isMoving) lastHeard.set(enemyId, performance.now());
      else lastHeard.delete(enemyId);
    });

    for (const name of [...Object.keys(NUISANCES), 'nobody']) {
      gaps = [];
      await Promise.all([NUISANCES[name](server.url, performance.now() + PHASE_MS), sleep(PHASE_MS)]);
      gaps.sort((a, b) => a - b);
      const now = await metrics(server);
      const [medianGapMs, p99GapMs] = [0.5, 0.99].map((share) => Math.round(gaps[Math.floor(share * gaps.length)]));
      const residentMB = Math.round(now.process_resident_memory_bytes / 1e6);
      report(name, { medianGapMs, p99GapMs, residentMB, connections: now.mobwright_connections });
      expect(gaps.length).toBeGreaterThan(1000);
    }
    expect(bystander.socket.connected).toBe(true);
  },
);
