import { SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { Client, drops, FIRST, metrics, serve, until } from './harness.js';

const SECRET = 'a secret that is at least thirty-two bytes long';
const inAnHour = Math.floor(Date.now() / 1000) + 3600;

function sign(claims, { secret = SECRET, alg = 'HS256' } = {}) {
  return new SignJWT(claims).setProtectedHeader({ alg }).sign(new TextEncoder().encode(secret));
}

const joinWith = (server, token, characterId = 1) => new Client(server.url).emit('player:join', { characterId, token });

/** A server whose `authenticate` answers for each token when the test says so. */
async function serveSlowly() {
  const asked = new Map();
  const server = await serve({ authenticate: ({ token }) => new Promise((resolve) => asked.set(token, resolve)) });
  async function begin(token) {
    const client = joinWith(server, token);
    await until(() => expect(asked.has(token)).toBe(true));
    return Object.assign(client, { admit: () => asked.get(token)(true) });
  }
  return { ...server, begin };
}

test('only a live HS256 token for that character joins; a bad one unseats nobody and is never logged', async () => {
  const server = await serve({ jwtSecret: SECRET });
  const good = await sign({ sub: '1', exp: inAnHour });
  const owner = joinWith(server, `Bearer ${good}`);
  await owner.next('player:joined');
  await joinWith(server, await sign({ sub: 2, exp: inAnHour }), '2').next('player:joined');
  // From a login service whose clock is 20 s ahead.
  await joinWith(server, await sign({ sub: 3, exp: inAnHour, nbf: inAnHour - 3580 }), 3).next('player:joined');

  const refusals = [
    [undefined, 'A token is required'],
    [{ sub: '1' }, 'A token is required'],
    ['not.a.token', 'The token is not valid'],
    [await sign({ sub: '1', exp: inAnHour }, { secret: 'another secret' }), 'The token is not valid'],
    [await sign({ sub: '1', exp: inAnHour }, { alg: 'HS512' }), 'The token is not valid'],
    [new UnsecuredJWT({ sub: '1', exp: inAnHour }).encode(), 'The token is not valid'],
    [await sign({ sub: '1', exp: inAnHour - 3601 }), 'The token has expired'],
    [await sign({ sub: '1', exp: inAnHour, nbf: inAnHour - 3000 }), 'The token needs a valid "nbf"'],
    [await sign({ sub: '1' }), 'The token needs a valid "exp"'],
    [await sign({ exp: inAnHour }), 'The token needs a valid "sub"'],
    [await sign({ sub: '2', exp: inAnHour }), 'The token is for another character'],
  ];
  for (const [token, error] of refusals)
    expect(await joinWith(server, token).next('player:join_error')).toEqual({ error });
  expect(await owner.inventory()).toEqual({ exp: 0, items: [] });
  expect(await drops(server, 'join_refused')).toBe(refusals.length);
  expect(JSON.stringify(server.logs)).not.toMatch(/eyJ|not\.a\.token/);
});

test('authenticate replaces the token check, and gives stats and a place that a quick rejoin does not reset', async () => {
  const requests = [];
  const authenticate = (request) =>
    requests.push(request) && { id: 55, name: 'Knight', hp: 500, damage: 30, x: 40, y: 5 };
  const server = await serve({ jwtSecret: SECRET, authenticate });
  // Sent before the join is answered, and handled after it.
  const client = joinWith(server, 'Bearer account-9').attack();
  expect(await client.next('combat:damage')).toMatchObject({
    attackerId: 1,
    attackerName: 'Knight',
    damage: 30,
    attackerX: 40,
  });
  expect(requests).toMatchObject([
    { characterId: 1, token: 'account-9', zone: 'field', headers: { upgrade: 'websocket' } },
  ]);

  await client.emit('player:position', { x: 90, y: 5 }).settle();
  server.world.damagePlayer(1, 100);
  await joinWith(server, 'account-9').next('player:joined');
  expect(server.world.player(1)).toMatchObject({ x: 90, hp: 400, maxHp: 500, damage: 30 });
});

test('whatever else authenticate does refuses the join, and what it throws is logged without the token', async () => {
  const answers = {
    no: () => false,
    nothing: () => {},
    text: () => 'yes',
    rows: () => [],
    banned: () => ({ error: 'Banned until Friday' }),
    nonsense: () => ({ hp: 'plenty' }),
    'hush/hush': () =>
      Promise.reject(Object.assign(new Error('no hush/hush at ?t=hush%2Fhush'), { sent: 'hush/hush' })),
    silent: () => new Promise(() => {}),
  };
  const server = await serve({ authenticate: ({ token }) => answers[token](), limits: { joinSeconds: 600 } });
  const heard = Object.keys(answers).map((token) =>
    joinWith(server, token).next('player:join_error', undefined, 60_000),
  );
  const failed = 'Authentication failed';
  expect((await Promise.all(heard)).map(({ error }) => error)).toEqual([
    ...[failed, failed, failed, failed, 'Banned until Friday'],
    ...['The server could not load this character', failed, 'Authentication timed out'],
  ]);
  expect(server.world.players()).toEqual([]);
  expect(JSON.stringify(server.logs)).toContain('no [token] at ?t=[token]');
  expect(JSON.stringify(server.logs)).not.toContain('hush');
});

test.each(['earlier', 'later'])(
  'of two joins being checked, the later wins when the %s is answered first',
  async (first) => {
    const server = await serveSlowly();
    const joins = { earlier: await server.begin('a'), later: await server.begin('b') };
    joins[first].admit();
    await joins[first].next('player:joined');
    joins[first === 'later' ? 'earlier' : 'later'].admit();
    await until(() => expect(joins.earlier.socket.connected).toBe(false));
    expect((await joins.later.attack().next('loot:drop')).enemyId).toBe(FIRST);
    expect(server.world.players()).toEqual([1]);
  },
);

test('a client that leaves while it is being checked leaves no ghost, and unseats nobody', async () => {
  const server = await serveSlowly();
  const owner = await server.begin('a');
  owner.admit();
  const leaver = await server.begin('b');
  leaver.socket.disconnect();
  await until(async () => expect((await metrics(server)).mobwright_connections).toBe(1));
  leaver.admit();
  expect(await owner.inventory()).toEqual({ exp: 0, items: [] });
  owner.socket.disconnect();
  await until(() => expect(server.world.players()).toEqual([]));
});
