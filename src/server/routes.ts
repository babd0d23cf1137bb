import type { RequestListener } from 'node:http';
import type { Bookkeeper } from './ledger/bookkeeper.js';
import { playground } from './playground.js';
import type { Zone } from './zone/zone.js';

function decodeName(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

/** Answers every HTTP request that is not Socket.IO's. */
export function routes(zones: ReadonlyMap<string, Zone>, books: Bookkeeper): RequestListener {
  const page = playground();

  function find(path: string): unknown {
    if (path === '/healthz') return { status: 'ok', pendingKills: books.pendingKills };
    if (path === '/zones') return [...zones.keys()];
    const encoded = /^\/zones\/([^/]+)\/pack$/.exec(path)?.[1];
    const name = encoded && decodeName(encoded);
    return name ? zones.get(name)?.pack.source : undefined;
  }

  return (request, response) => {
    const { method, url = '/' } = request;
    function answer(status: number, body: unknown): void {
      response.writeHead(status, {
        'Content-Type': 'application/json; charset=utf-8',
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
        Allow: 'GET, HEAD',
      });
      response.end(JSON.stringify(body));
    }

    if (method !== 'GET' && method !== 'HEAD') return answer(405, { error: 'Method not allowed' });
    const found = find(url.split('?', 1)[0]);
    if (found !== undefined) return answer(200, found);
    page(request, response, () => answer(404, { error: 'Not found' }));
  };
}
