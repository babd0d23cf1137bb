import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch, pinned } from './processes.js';
import { ENEMIES_IN_VIEW, MOST_PLAYERS, PLAYERS_IN_VIEW, RESIDENTS, RESPAWN_SECONDS, TICK_RATE } from './scene.js';

/** @import { Child } from './processes.js' */
/** @typedef {typeof import('./host.js').calls} HostCalls */
/** @typedef {typeof import('./players.js').calls} PlayerCalls */

/**
 * @typedef {object} Run
 * @property {number} count
 * @property {boolean} compact
 * @property {number} slowness
 * @property {Awaited<ReturnType<HostCalls['measure']>>} server
 * @property {Awaited<ReturnType<PlayerCalls['measure']>>} client
 */

const PARTS = ['steps', 'most', 'cpu', 'bytes', 'zones', 'casts'];
const EMPTY_ZONES = 1000;
const INSTANCES = 100;
const LEAST_CASTS_A_CLIENT = 0.2;
/** The search for the most clients ends when it is this near. */
const SEARCH_GRAIN = 50;
const SEARCH_ROUNDS = 4;
/** Few enough that the core keeps up, and enough that it is about as busy as with the compact clients. */
const JSON_CLIENTS_A_CORE = 125;
/** A player takes about six seconds over a kill. */
const LEAST_KILLS_A_CLIENT = 0.1;

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: 'string', default: '10' },
    clients: { type: 'string', default: '500' },
    // Long enough for the first kills to respawn, and for the compiler to settle.
    'warm-up': { type: 'string', default: `${2 * RESPAWN_SECONDS}` },
  },
  allowPositionals: true,
});
const [seconds, clients, warmUp] = /** @type {const} */ (['seconds', 'clients', 'warm-up']).map((name) => {
  if (!(Number(values[name]) > 0)) throw new Error(`--${name} must be a number above 0`);
  return Number(values[name]);
});
for (const part of positionals) if (!PARTS.includes(part)) throw new Error(`The parts are ${PARTS.join(', ')}`);
/** @param {string} part */
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * @param {boolean} met
 * @param {string} claim
 */
function judge(met, claim) {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${claim}\n`);
  if (!met) process.exitCode = 1;
}

/**
 * How a run was lighter than the scene that the targets speak of. Such a run proves nothing.
 * @param {Run} run
 */
function shortfalls({ count, compact, server, client }) {
  const checks = {
    'clients were cut off': client.joined === 1,
    'too few places were sent': client.places >= 9.8,
    'too few places were taken': server.places / count >= 9.8,
    'too few frames came': !compact || client.frames >= 9.8,
    'too few enemies were seen': client.enemies >= 0.95 * ENEMIES_IN_VIEW,
    'too few players were seen': client.players >= 0.95 * PLAYERS_IN_VIEW,
    'too few kills were made': server.kills / count >= LEAST_KILLS_A_CLIENT,
  };
  return Object.entries(checks).flatMap(([fault, passed]) => (passed ? [] : [fault]));
}

/** @param {Run} run */
function describe(run) {
  const { count, compact, server, client, slowness } = run;
  console.log(
    `${count} ${compact ? 'compact' : 'JSON'} clients${slowness > 1 ? ` at 1/${slowness} speed` : ''}: ${percent(server.onTime)} of steps within a tick,`,
    `99% within ${server.p99.toFixed(0)} ms; server CPU ${percent(server.load)}, clients' ${percent(client.load)}`,
  );
  console.log(
    `  each sees ${client.enemies.toFixed(0)} enemies and ${client.players.toFixed(0)} players; in a second it sends`,
    `${client.places.toFixed(1)} places and gets ${(client.bytes / 1000).toFixed(1)} kB; all make`,
    `${server.kills.toFixed(0)} kills${shortfalls(run)
      .map((fault) => `; ${fault.toUpperCase()}`)
      .join('')}`,
  );
}

/** A server and its clients, each in a process of its own. */
class Stage {
  /** @type {Child<HostCalls>} */
  #host = launch('host.js', 'server');
  /** @type {Child<PlayerCalls>} */
  #players = launch('players.js', 'clients');
  #url;
  #crowd;
  #slowness = 1;

  /**
   * @param {number} crowd How many clients the characters' homes are laid out for.
   * @param {boolean} [casting]
   */
  constructor(crowd, casting = false) {
    this.#crowd = crowd;
    this.#url = this.#host.ask('start', crowd, casting);
  }

  /**
   * Brings the clients to `count`, lets them settle, and measures. Times are in the game's seconds.
   * @param {number} count
   * @param {boolean} compact
   * @param {number} settle
   * @param {number} duration
   */
  async play(count, compact, settle, duration) {
    await this.#players.ask('resize', await this.#url, count, this.#crowd, compact);
    await sleep(settle * 1000 * this.#slowness);
    const [server, client] = await Promise.all([
      this.#host.ask('measure', duration),
      this.#players.ask('measure', duration),
    ]);
    const run = { count, compact, server, client, slowness: this.#slowness };
    if (count > 0) describe(run);
    return run;
  }

  /** @param {number} factor */
  async slowDown(factor) {
    this.#slowness *= factor;
    await Promise.all([this.#host.ask('slowDown', factor), this.#players.ask('slowDown', factor)]);
  }

  async end() {
    await this.#players.end();
    await this.#host.end();
  }
}

/** @param {Run} run */
const holds = (run) => run.server.onTime >= 0.99 && shortfalls(run).length === 0;

/**
 * Tries the count that would fill the core, then halves the gap between the most that held and the least that did not.
 * @param {Stage} stage
 * @param {Run} first
 */
async function findMost(stage, first) {
  let [best, tooMany] = holds(first) ? [first, undefined] : [undefined, first];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const held = best?.count ?? 0;
    const guess = tooMany ? (held + tooMany.count) / 2 : Math.max(held / (best ?? first).server.load, 1.15 * held);
    const count = Math.min(MOST_PLAYERS, SEARCH_GRAIN * Math.round(guess / SEARCH_GRAIN));
    if (count <= held || (tooMany && count >= tooMany.count)) break;
    const run = await stage.play(count, true, 0.3 * warmUp, 0.8 * seconds);
    if (holds(run)) best = run;
    else tooMany = run;
  }
  const why = tooMany && (tooMany.server.onTime < 0.99 ? 'steps were late' : shortfalls(tooMany).join(', '));
  const limit = tooMany ? `with ${tooMany.count}, ${why}` : 'no more were tried';
  console.log(`The most clients that held: ${best?.count ?? 'none'}; ${limit}.\n`);
}

/**
 * What a client adds to the CPU time of the same server with none, for a second of the game. Its fights and its kills'
 * commits are included. No core can send so many clients JSON events in real time, so they play in slow motion.
 * @param {Stage} stage
 */
async function compareCpu(stage) {
  const compactRun = await stage.play(clients, true, 0.5 * warmUp, seconds);
  // Characters who were fighting stay for some seconds after their clients go.
  const idle = (await stage.play(0, true, warmUp, 0.5 * seconds)).server.cpuPerGameSecond;
  await stage.slowDown(Math.ceil(clients / JSON_CLIENTS_A_CORE));
  const runs = [await stage.play(clients, false, 0.2 * warmUp, 0.4 * seconds), compactRun];
  const [json, compact] = runs.map(({ server }) => (1000 * (server.cpuPerGameSecond - idle)) / clients);
  console.log(
    `CPU a second for each client: JSON ${json.toFixed(2)} ms, compact ${compact.toFixed(2)} ms,`,
    `beyond ${percent(idle)} of a core with none`,
  );
  const whole = runs.every((run) => shortfalls(run).length === 0);
  judge(whole && compact <= json / 5, `a fifth of JSON's CPU a client: 1/${(json / compact).toFixed(1)}`);
}

console.log(
  `${RESIDENTS} residents at ${TICK_RATE} steps a second; the server ${pinned ? 'on one core' : 'unpinned'}\n`,
);
if (['steps', 'most', 'cpu'].some(wanted)) {
  const stage = new Stage(clients);
  try {
    const run = await stage.play(clients, true, warmUp, 2 * seconds);
    if (wanted('steps')) judge(holds(run), `99% of steps start within one tick of their time, with ${clients} clients`);
    if (wanted('most')) await findMost(stage, run);
    if (wanted('cpu')) await compareCpu(stage);
  } finally {
    await stage.end();
  }
}
if (wanted('casts')) {
  const count = 2 * clients;
  const stage = new Stage(count, true);
  const run = await stage.play(count, true, warmUp, 2 * seconds).finally(() => stage.end());
  const { casts } = run.server;
  judge(
    holds(run) && casts / count >= LEAST_CASTS_A_CLIENT,
    `99% of steps start within one tick of their time, with ${count} clients and ${casts.toFixed(0)} casts a second`,
  );
}
if (wanted('bytes')) {
  /** @type {Child<typeof import('./bytes.js').calls>} */
  const counter = launch('bytes.js', 'server');
  const { compact, colyseus } = await counter.ask('compareBytes', clients, seconds).finally(counter.end);
  console.log(`Bytes per moving enemy per update: ${compact.toFixed(2)}; @colyseus/schema ${colyseus.toFixed(2)}`);
  judge(compact <= colyseus / 4, `a quarter of Colyseus's bytes: 1/${(colyseus / compact).toFixed(1)}`);
}
if (wanted('zones')) {
  /** @type {Child<typeof import('./zones.js').calls>} */
  const host = launch('zones.js', 'server');
  try {
    const { first, median, slowest, late, steps } = await host.ask('openInstances', INSTANCES);
    console.log(
      `${INSTANCES} crypts opened: the first in ${first.toFixed(1)} ms, the median in ${median.toFixed(1)} ms`,
    );
    judge(
      slowest < 50 && late === 0,
      `an instance opens in under 50 ms, and makes no step late: ${slowest.toFixed(1)} ms at most; ${late} of ${steps} late`,
    );
    for (const instances of [true, false]) {
      const load = await host.ask('emptyLoad', EMPTY_ZONES, instances, seconds);
      judge(
        load < 0.02,
        `${EMPTY_ZONES} empty ${instances ? 'instances' : 'zones'} take under 2% of a core: ${percent(load)}`,
      );
    }
  } finally {
    await host.end();
  }
}
