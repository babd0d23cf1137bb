import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf, ServerError } from '../server/errors.js';
import { AccessPolicy } from '../server/net/access-policy.js';
import { playground } from '../server/net/playground.js';
import { type DesignFile, MOST_MEGABYTES } from './design-file.js';

const HOST = '127.0.0.1';
/** A save carries two texts, and JSON may double the length of each. */
const MOST_BODY_BYTES = 4 * MOST_MEGABYTES * 1024 * 1024;

/** A status, and a message or else a value to send as JSON. */
type Answer = [status: number, body: string | object];

async function answerAbout(file: DesignFile, route: string, request: IncomingMessage): Promise<Answer> {
  if (route === 'GET /design/file') return [200, { path: file.path, text: file.read() }];
  if (route !== 'PUT /design/file' && route !== 'POST /design/check') return [404, 'Not found'];
  if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES)) return [413, 'The text is too large'];
  const { text, base } = ((await json(request).catch(() => null)) ?? {}) as { text?: unknown; base?: unknown };
  if (typeof text !== 'string') return [400, 'The request has no text'];
  if (Buffer.byteLength(text) > MOST_MEGABYTES * 1024 * 1024) return [413, `The text is over ${MOST_MEGABYTES} MB`];
  if (route === 'POST /design/check') return [200, await file.check(text)];
  const onDisk = file.read();
  if (onDisk !== base && onDisk !== text) return [409, { text: onDisk }];
  file.write(text);
  return [200, {}];
}

function send(response: ServerResponse, [status, body]: Answer): void {
  const isText = typeof body === 'string';
  response.writeHead(status, {
    'Content-Type': `${isText ? 'text/plain' : 'application/json'}; charset=utf-8`,
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(isText ? body : JSON.stringify(body));
}

/**
 * Serves the playground to this machine alone. Other users and other web pages can reach a local port too, so the file
 * is open only to requests that carry `token`.
 */
export async function serveDesign(file: DesignFile | undefined, port: number): Promise<{ url: string; token: string }> {
  const token = randomBytes(16).toString('hex');
  const expected = Buffer.from(`Bearer ${token}`);
  const [page, policy] = [playground(), new AccessPolicy(HOST, true, [])];

  const server = createServer((request, response) => {
    const route = `${request.method} ${request.url}`;
    const given = Buffer.from(request.headers.authorization ?? '');
    if (policy.refusal(request)) send(response, [403, 'The workbench is open only to its own page, on this machine']);
    else if (route === 'GET /zones') send(response, [200, []]);
    else if (!request.url?.startsWith('/design/')) page(request, response, () => send(response, [404, 'Not found']));
    else if (!file || given.length !== expected.length || !timingSafeEqual(given, expected)) {
      send(response, [403, 'This address is from an earlier run of mobwright design. Open the one that it prints now']);
    } else {
      answerAbout(file, route, request)
        .catch((error): Answer => [500, messageOf(error)])
        .then((answer) => send(response, answer));
    }
  });
  await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    const why = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.message})`;
    throw new ServerError('listen', `Port ${port} ${why}; choose another with --port.`);
  });
  return { token, url: `http://${HOST}:${(server.address() as AddressInfo).port}` };
}
