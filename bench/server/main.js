import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch, pinned } from './processes.js';
import { MOST_PLAYERS, RESIDENTS, TICK_RATE } from './scene.js';

const CLIENTS_PER_RUNG = 250;
const WARM_UP_SECONDS = 2;
/** Clients that send fewer positions a second than this are short of CPU themselves, and prove nothing. */
const FULL_PACE = 9;

const { values, positionals } = parseArgs({
  options: {
    seconds: { type: 'string', default: '10' },
    clients: { type: 'string', default: '500' },
    compared: { type: 'string', default: '100' },
  },
  allowPositionals: true,
});
const clients = Number(values.clients);
const seconds = Number(values.seconds);
/** Clients in the comparison of CPU time: few enough that one core can also serve them JSON events. */
const compared = Number(values.compared);
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function judge(met, claim) {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${claim}\n`);
  if (!met) process.exitCode = 1;
}

async function withServer(use) {
  const [host, players] = [launch('host.js', 'server'), launch('players.js', 'clients')];
  try {
    const url = await host.ask('start');
    await use(async (count, compact, duration) => {
      if (count === 0) await players.ask('dismiss');
      else await players.ask('grow', url, count, compact);
      await sleep(WARM_UP_SECONDS * 1000);
      const [server, client] = await Promise.all([host, players].map((child) => child.ask('measure', duration)));
      return { server, client };
    });
  } finally {
    await Promise.all([host.end(), players.end()]);
  }
}

async function timeSteps(run) {
  console.log(
    `${RESIDENTS} residents at ${TICK_RATE} steps a second; the server ${pinned ? 'on one core' : 'unpinned'}`,
  );
  let most = 0;
  let limit = `the scene holds no more than ${MOST_PLAYERS}`;
  for (let count = clients; count <= MOST_PLAYERS; count += CLIENTS_PER_RUNG) {
    // The target gets the longest run.
    const { server, client } = await run(count, true, count === clients ? 2 * seconds : 0.6 * seconds);
    console.log(
      `${count} clients: ${percent(server.onTime)} of steps within a tick, 99% within ${server.p99.toFixed(0)} ms;`,
      `server CPU ${percent(server.load)}, clients' ${percent(client.load)}; ${server.kills.toFixed(0)} kills a second;`,
      `each sees ${client.enemies.toFixed(0)} enemies and ${client.players.toFixed(0)} players,`,
      `sends ${client.positions.toFixed(1)} places and gets ${(client.bytes / 1000).toFixed(1)} kB a second`,
    );
    if (server.onTime < 0.99 || client.joined < 1) limit = 'the server fell behind';
    else if (client.positions < FULL_PACE) limit = "the clients' own process fell behind";
    else most = count;
    if (most !== count) break;
  }
  console.log(`The most clients that held: ${most || `under ${clients}`}; then ${limit}.`);
  judge(most >= clients, `99% of steps start within one tick of their time, with ${clients} clients`);
}

/** What a client adds to the CPU time of the same server with none. Its fights and its kills' commits are included. */
async function compareCpu(run) {
  const costs = {};
  const idle = [];
  for (const [name, compact] of Object.entries({ 'JSON events': false, 'compact stream': true })) {
    idle.push((await run(0, compact, seconds / 4)).server.cpuPerGameSecond);
    costs[name] = await run(compared, compact, seconds);
  }
  const [json, compact] = Object.entries(costs).map(([name, { server, client }]) => {
    const cost = (server.cpuPerGameSecond - Math.min(...idle)) / compared;
    const kilobytes = (client.bytes / 1000).toFixed(1);
    console.log(`${name}: ${(1000 * cost).toFixed(2)} ms of CPU and ${kilobytes} kB a second for each client`);
    return cost;
  });
  console.log(`With no client: ${percent(Math.min(...idle))} of a core.`);
  judge(compact <= json / 5, `a fifth of JSON's CPU a client: 1/${(json / compact).toFixed(1)}`);
}

if (wanted('steps')) await withServer(timeSteps);
if (wanted('cpu')) await withServer(compareCpu);
if (wanted('bytes')) {
  const counter = launch('bytes.js', 'server');
  const { compact, colyseus } = await counter.ask('compareBytes', clients, seconds).finally(counter.end);
  console.log(`Bytes per moving enemy per update: ${compact.toFixed(2)}; @colyseus/schema ${colyseus.toFixed(2)}`);
  judge(compact <= colyseus / 4, `a quarter of Colyseus's bytes: 1/${(colyseus / compact).toFixed(1)}`);
}
