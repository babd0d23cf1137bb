import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { definePack } from 'mobwright';
import { crypt, meadow } from 'mobwright/packs';
import { startServer } from 'mobwright/server';
import { answer, stopwatch } from './processes.js';

/** @import { Pack } from 'mobwright' */
/** @import { RunningServer } from 'mobwright/server' */

/** Long enough for every zone to fall asleep, and for the garbage of opening them to be collected. */
const SETTLE_MS = 10_000;
const folder = mkdtempSync(join(tmpdir(), 'mobwright-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
let servers = 0;

/**
 * @template Result
 * @param {Pack[]} packs
 * @param {(server: RunningServer) => Promise<Result>} measure
 */
async function withServer(packs, measure) {
  const logger = { info() {}, warn: console.error, error: console.error };
  const server = await startServer({ packs, port: 0, db: join(folder, `${servers++}.db`), logger });
  return measure(server).finally(server.close);
}

export const calls = {
  /**
   * The share of a core that the whole process takes with that many empty meadows. Those that are no instances each
   * have a lease in an SQLite file.
   * @param {number} count
   * @param {boolean} instances
   * @param {number} seconds
   */
  emptyLoad(count, instances, seconds) {
    const named = Array.from({ length: instances ? 1 : count }, (_, at) =>
      definePack({ ...meadow.source, name: `zone${at}` }),
    );
    return withServer(named, async (server) => {
      while (server.zones.size < count) await server.addZone(meadow, { closeAfter: Infinity });
      await sleep(SETTLE_MS);
      const read = stopwatch();
      await sleep(seconds * 1000);
      return read().load;
    });
  },

  /**
   * Opens crypts, ten a second, beside a meadow that has a player. A step is late if it ends over a tick after its time.
   * @param {number} count
   */
  openInstances(count) {
    return withServer([meadow], async (server) => {
      const [{ world }] = server.zones.values();
      world.addPlayer({ id: 'bystander', invulnerable: true });
      await sleep(1000);
      const tickMs = 1000 / world.pack.tickRate;
      /** @type {number[]} */
      const offsets = [];
      world.onCommand(({ call }) => call === 'step' && offsets.push(performance.now() - offsets.length * tickMs));
      const times = [];
      while (times.length < count) {
        const began = performance.now();
        await server.addZone(crypt, { closeAfter: 2 });
        times.push(performance.now() - began);
        await sleep(100);
      }
      const origin = Math.min(...offsets);
      const [first] = times;
      times.sort((a, b) => a - b);
      const late = offsets.filter((offset) => offset - origin > tickMs).length;
      return { first, median: times[count >> 1], slowest: times[count - 1], late, steps: offsets.length };
    });
  },
};

answer(calls);
