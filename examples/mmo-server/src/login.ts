import type { RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Accounts } from './accounts.js';

const LARGEST_BODY = 1024;

/** `POST /login` with `{ name, password }` answers `{ characterId, token }`. */
export function loginRoute(accounts: Accounts): RequestListener {
  return async (request, response) => {
    function answer(status: number, body: object): void {
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
    }
    if (request.method !== 'POST' || request.url !== '/login') return answer(404, { error: 'Not found' });
    const small = Number(request.headers['content-length']) <= LARGEST_BODY;
    const { name, password } = Object(small && (await json(request).catch(() => undefined)));
    if (typeof name !== 'string' || typeof password !== 'string') {
      return answer(400, { error: 'Send a name and a password, as JSON' });
    }
    const session = await accounts.logIn(name, password);
    return session ? answer(200, session) : answer(401, { error: 'Wrong password' });
  };
}
