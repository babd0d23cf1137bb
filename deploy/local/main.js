// Two servers behind HAProxy, with a PostgreSQL and a Redis of their own, all on loopback and gone at Ctrl+C.
// Arguments go to both servers: npm run cluster -- --lease 3s
import { setTimeout as sleep } from 'node:timers/promises';
import { whatToInstall } from './programs.js';
import { proxyService, redisService, serverService, startPostgres } from './services.js';

/** @import { Service } from './services.js' */

const RESTART_MS = 3000;

const advice = whatToInstall();
if (advice) {
  console.error(advice);
  process.exit(1);
}

const stopping = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
// A terminal that has closed must not keep the services from being stopped.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => stopping.abort());

/**
 * In the order of their start.
 * @type {Map<string, Service>}
 */
const services = new Map();

/**
 * @template {Service} Own
 * @param {string} name
 * @param {Own} service
 */
async function start(name, service) {
  services.set(name, service);
  await service.start();
  if (name === 'redis') return service;
  service.onOutput = (text) => process.stderr.write(text.replace(/^(?=.)/gm, `${name}: `));
  return service;
}

let postgres;
try {
  postgres = await startPostgres();
  const redis = await start('redis', await redisService());
  const args = ['meadow', 'crypt', '--db', postgres.url, '--redis', redis.url, '--allow-guests'];
  const servers = [];
  for (const name of ['a', 'b'])
    servers.push(await start(name, await serverService([...args, ...process.argv.slice(2)])));
  const proxy = await start('haproxy', await proxyService(servers, { env: { MOBWRIGHT_PLAYGROUND: '1' } }));
  const [a, b] = servers;
  console.log(`play at     ${proxy.url}
server a    ${a.url} (pid ${a.pid}) runs meadow and crypt
server b    ${b.url} (pid ${b.pid}) stands by
PostgreSQL  ${postgres.url}
Redis       ${redis.url} (pid ${redis.pid})

Try "kill ${a.pid}" or "kill -9 ${a.pid}": a server that ends is started again. Ctrl+C stops it all, and keeps nothing.`);

  while (await sleep(RESTART_MS, true, { signal: stopping.signal }).catch(() => false)) {
    for (const [name, service] of services) {
      if (!service.alive) console.log(`started ${name} again (pid ${(await service.start()).pid})`);
    }
  }
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
} finally {
  for (const service of [...services.values()].reverse()) {
    service.signal('SIGCONT');
    await service.stop('SIGTERM');
  }
  await postgres?.remove();
}
