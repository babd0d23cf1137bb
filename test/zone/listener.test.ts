import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { drops, joinAs, serve, until } from '../server/harness.js';
import { bareJoin, bareSocket } from '../trials/bare-socket.js';

test('a closing server sends what waits, then closes every WebSocket with code 1012', async () => {
  const server = await serve();
  const sockets = [await bareJoin(server.url, 1), await bareSocket(server.url)];
  const upgraded = await joinAs(server, 2, { transports: ['polling', 'websocket'] });
  const polling = await joinAs(server, 3, { transports: ['polling'] });
  await until(() => expect(upgraded.socket.io.engine.transport.name).toBe('websocket'));
  sockets.push(upgraded.socket.io.engine.transport.ws);
  const codes = sockets.map(async (socket) => (await once(socket, 'close'))[0]);
  const reasons = [upgraded.departure(), polling.departure()];
  for (let i = 0; i < 50; i++) server.broadcast('farewell', i);
  await server.close();
  expect(await Promise.all(codes)).toEqual([1012, 1012, 1012]);
  expect(await Promise.all(reasons)).toEqual(['transport close', 'transport close']);
  expect([upgraded, polling].map((client) => client.all('farewell').length)).toEqual([50, 50]);
});

async function statusOf({ url }, path, host) {
  const [answer] = await once(get(url + path, { headers: { host }, agent: false }), 'response');
  return answer.resume().statusCode;
}

test('a server for guests on this machine answers no route under another host name', async () => {
  const server = await serve();
  const paths = ['/', '/healthz', '/metrics', '/zones', '/zones/field/pack', '/zones/field/ready', '/missing'];
  for (const path of paths) expect([path, await statusOf(server, path, 'localhost.example:80')]).toEqual([path, 403]);
  expect(await drops(server, 'foreign_host')).toBe(paths.length);
  for (const host of ['localhost', 'LOCALHOST:1', '127.0.0.2:80', '[::1]:80']) {
    expect([host, await statusOf(server, '/zones', host)]).toEqual([host, 200]);
  }
});

test.each([{ allowGuests: true }, { authenticate: () => true }])(
  'with %o, a proxy may name any host',
  async (options) => {
    expect(await statusOf(await serve(options), '/zones', 'game.example')).toBe(200);
  },
);
