import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from 'mobwright/server';
import { answer, slowDown, stopwatch } from './processes.js';
import { homes, scenePack, TICK_RATE } from './scene.js';

/** @import { RunningServer, Zone } from 'mobwright/server' */

const TICK_MS = 1000 / TICK_RATE;
const folder = mkdtempSync(join(tmpdir(), 'mobwright-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
/** @type {RunningServer | undefined} */
let server;
/** @type {Zone} */
let zone;

export const calls = {
  slowDown,
  close: () => server?.close(),

  /**
   * The whole server, as `mobwright serve` runs it, with kills saved in an SQLite file.
   * @param {number} crowd
   * @param {boolean} [casting]
   */
  async start(crowd, casting) {
    const homeOf = homes(crowd);
    const logger = { info() {}, warn: console.error, error: console.error };
    server = await startServer({
      authenticate: ({ characterId }) => homeOf(characterId),
      packs: [scenePack(casting)],
      port: 0,
      // The cost of a client is measured against the same zone, stepping with none.
      sleep: false,
      seed: 1,
      db: join(folder, 'bench.db'),
      logger,
    });
    [zone] = server.zones.values();
    const { world } = zone;
    // Staggers the residents' strolls, as they are on a server that has been up for a while.
    for (let step = 0; step < 15 * TICK_RATE; step++) world.step();
    return server.url;
  },

  /**
   * Step n is due n ticks after the first, and the earliest of them all fixes when that was. It is timed at its end,
   * which is later than its start. Steps that a stalled zone gives up count as late.
   * @param {number} seconds
   */
  async measure(seconds) {
    /** @type {number[]} */
    const offsets = [];
    let kills = 0;
    let places = 0;
    let casts = 0;
    const stops = [
      zone.world.onCommand(({ call }) => {
        if (call === 'step') offsets.push(performance.now() - offsets.length * TICK_MS);
        else if (call === 'movePlayer') places++;
      }),
      zone.on('died', () => kills++),
      zone.on('telegraphed', () => casts++),
    ];
    const [began, read] = [performance.now(), stopwatch()];
    await sleep(seconds * 1000);
    for (const stop of stops) stop();
    const { seconds: elapsed, cpu, load } = read();
    const origin = Math.min(began + TICK_MS, ...offsets);
    const delays = offsets.map((offset) => offset - origin).sort((a, b) => a - b);
    return {
      onTime: delays.filter((delay) => delay <= TICK_MS).length / delays.length,
      p99: delays[Math.ceil(0.99 * delays.length) - 1],
      load,
      cpuPerGameSecond: (cpu * TICK_RATE) / delays.length,
      kills: kills / elapsed,
      casts: casts / elapsed,
      places: places / elapsed,
    };
  },
};

answer(calls);
