import { definePack } from 'mobwright';
import { startServer } from 'mobwright/server';
import { answer, stopwatch } from '../server/processes.js';
import { homes, scenePack, TICK_RATE } from '../server/scene.js';

/** @import { World } from 'mobwright' */
/** @import { RunningServer } from 'mobwright/server' */

const BURSTS_A_SECOND = 20;
const watch = stopwatch();
/** @type {RunningServer | undefined} */
let server;
/** @type {World} */
let world;
let kills = 0;
/** @type {NodeJS.Timeout | undefined} */
let slaughter;

export const calls = {
  close: () => server?.close(),

  /**
   * The scene of `bench/server`, under the name that the proxy routes by default.
   * @param {{ port: number, db: string, redis: string }} options
   * @param {number} crowd
   */
  async start(options, crowd) {
    const homeOf = homes(crowd);
    const { source } = scenePack();
    server = await startServer({
      ...options,
      packs: [definePack({ ...source, name: 'meadow' })],
      authenticate: ({ characterId }) => homeOf(characterId),
      seed: 1,
      logger: { info() {}, warn: console.error, error: console.error },
    });
    const [zone] = server.zones.values();
    world = zone.world;
    zone.on('died', () => kills++);
    if (server.runs('meadow')) for (let step = 0; step < 15 * TICK_RATE; step++) world.step();
    return server.url;
  },

  /**
   * Kills that many more a second, each for another of the players, far from them all.
   * @param {number} perSecond
   * @param {number} players
   */
  slaughter(perSecond, players) {
    clearInterval(slaughter);
    const victims = world.ids().slice(world.count / 2);
    slaughter = setInterval(() => {
      for (const id of victims.splice(-perSecond / BURSTS_A_SECOND)) world.damage(id, 1e6, { by: 1 + (id % players) });
    }, 1000 / BURSTS_A_SECOND);
  },

  read: () => ({ cpu: watch().cpu, kills }),

  memory() {
    globalThis.gc?.();
    return process.memoryUsage.rss();
  },
};

answer(calls);
