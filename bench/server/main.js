import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch, pinned } from './processes.js';
import { ENEMIES_IN_VIEW, MOST_PLAYERS, PLAYERS_IN_VIEW, RESIDENTS, RESPAWN_SECONDS, TICK_RATE } from './scene.js';

const PARTS = ['steps', 'most', 'cpu', 'bytes'];
/** The search for the most clients ends when it is this near. */
const SEARCH_GRAIN = 50;
const SEARCH_ROUNDS = 5;
/** A player takes about six seconds over a kill. */
const LEAST_KILLS_A_CLIENT = 0.1;

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: 'string', default: '10' },
    clients: { type: 'string', default: '500' },
    compared: { type: 'string', default: '100' },
    // Long enough for the first kills to respawn, and for the compiler to settle.
    'warm-up': { type: 'string', default: `${2 * RESPAWN_SECONDS}` },
  },
  allowPositionals: true,
});
/** `compared` is the clients in the comparison of CPU time: few enough that one core can serve them JSON events. */
const [seconds, clients, compared, warmUp] = ['seconds', 'clients', 'compared', 'warm-up'].map((name) => {
  if (!(Number(values[name]) > 0)) throw new Error(`--${name} must be a number above 0`);
  return Number(values[name]);
});
for (const part of positionals) if (!PARTS.includes(part)) throw new Error(`The parts are ${PARTS.join(', ')}`);
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function judge(met, claim) {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${claim}\n`);
  if (!met) process.exitCode = 1;
}

/** How a run was lighter than the scene that the targets speak of. Such a run proves nothing. */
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
  return Object.keys(checks).filter((fault) => !checks[fault]);
}

function describe(run) {
  const { count, compact, server, client } = run;
  console.log(
    `${count} ${compact ? 'compact' : 'JSON'} clients: ${percent(server.onTime)} of steps within a tick,`,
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

/** Lends `use` a function that plays so many clients against one server, and measures them once they have settled. */
async function withServer(crowd, compact, use) {
  const [host, players] = [launch('host.js', 'server'), launch('players.js', 'clients')];
  try {
    const url = await host.ask('start', crowd);
    return await use(async (count, settle, duration) => {
      await players.ask('resize', url, count, crowd, compact);
      await sleep(settle * 1000);
      const [server, client] = await Promise.all([host, players].map((child) => child.ask('measure', duration)));
      const run = { count, compact, server, client };
      if (count > 0) describe(run);
      return run;
    });
  } finally {
    await players.end();
    await host.end();
  }
}

const holds = (run) => run.server.onTime >= 0.99 && shortfalls(run).length === 0;

/** Tries the count that would fill the core, then halves the gap between the most that held and the least that did not. */
async function findMost(play, first) {
  let [best, tooMany] = holds(first) ? [first, undefined] : [undefined, first];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const held = best?.count ?? 0;
    const guess = tooMany ? (held + tooMany.count) / 2 : Math.max(held / best.server.load, 1.15 * held);
    const count = Math.min(MOST_PLAYERS, SEARCH_GRAIN * Math.round(guess / SEARCH_GRAIN));
    if (count <= held || count >= tooMany?.count) break;
    const run = await play(count, 0.3 * warmUp, 0.8 * seconds);
    if (holds(run)) best = run;
    else tooMany = run;
  }
  const why = tooMany && (tooMany.server.onTime < 0.99 ? 'steps were late' : shortfalls(tooMany).join(', '));
  const limit = tooMany ? `with ${tooMany.count}, ${why}` : 'no more were tried';
  console.log(`The most clients that held: ${best?.count ?? 'none'}; ${limit}.\n`);
}

async function timeSteps(play) {
  const run = await play(clients, warmUp, 2 * seconds);
  judge(holds(run), `99% of steps start within one tick of their time, with ${clients} clients`);
  if (wanted('most')) await findMost(play, run);
}

/** What a client adds to the CPU time of the same server with none. Its fights and its kills' commits are included. */
async function compareCpu() {
  const runs = [];
  let idle = Number.POSITIVE_INFINITY;
  for (const compact of [false, true]) {
    await withServer(compared, compact, async (play) => {
      runs.push(await play(compared, warmUp, seconds));
      idle = Math.min(idle, (await play(0, 1, 0.3 * seconds)).server.cpuPerGameSecond);
    });
  }
  const [json, compact] = runs.map(({ server }) => (1000 * (server.cpuPerGameSecond - idle)) / compared);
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
if (wanted('steps') || wanted('most')) await withServer(clients, true, timeSteps);
if (wanted('cpu')) await compareCpu();
if (wanted('bytes')) {
  const counter = launch('bytes.js', 'server');
  const { compact, colyseus } = await counter.ask('compareBytes', clients, seconds).finally(counter.end);
  console.log(`Bytes per moving enemy per update: ${compact.toFixed(2)}; @colyseus/schema ${colyseus.toFixed(2)}`);
  judge(compact <= colyseus / 4, `a quarter of Colyseus's bytes: 1/${(colyseus / compact).toFixed(1)}`);
}
