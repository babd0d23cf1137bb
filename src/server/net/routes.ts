import type { RequestListener } from 'node:http';
import type { Pack } from '../../index.js';
import type { Metrics } from '../metrics.js';
import type { Zone } from '../zone/types.js';
import type { AdminRoutes } from './admin.js';
import { playground } from './playground.js';

interface Subjects {
  zones: ReadonlyMap<string, Zone>;
  metrics: Metrics;
  /** The state of what the server depends on. */
  health(): object;
  runs(zone: string): boolean;
  /** Missing unless the server has an admin secret. */
  admin: AdminRoutes | undefined;
}

interface Answer {
  status: number;
  body: string | Buffer;
  type?: string;
}

function json(status: number, body: unknown): Answer {
  return { status, body: JSON.stringify(body) };
}

function decodeName(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

/** Answers every HTTP request that is not Socket.IO's. */
export function routes({ zones, metrics, health, runs, admin }: Subjects): RequestListener {
  const page = playground();
  /** Packs are encoded once and cached, because encoding a large one takes longer than a step. */
  const encodedPacks = new WeakMap<Pack, Buffer>();

  function packAnswer({ pack }: Zone): Answer {
    const body = encodedPacks.get(pack) ?? Buffer.from(JSON.stringify(pack.source));
    encodedPacks.set(pack, body);
    return { status: 200, body };
  }

  function find(path: string): Answer | undefined {
    if (path === '/healthz') {
      // This is 200 even while the database is down. A failure would get the process restarted, which would lose the
      // pending kills.
      return json(200, { status: 'ok', ...health() });
    }
    if (path === '/zones') return json(200, [...zones.keys()]);
    const [, encoded, part] = /^\/zones\/([^/]+)\/(pack|ready)$/.exec(path) ?? [];
    const name = encoded && decodeName(encoded);
    const zone = name ? zones.get(name) : undefined;
    if (!zone) return undefined;
    if (part === 'pack') return packAnswer(zone);
    const ready = runs(name as string);
    return json(ready ? 200 : 503, { ready });
  }

  return (request, response) => {
    const { method, url = '/' } = request;
    function answer({ status, body, type = 'application/json; charset=utf-8' }: Answer): void {
      response.writeHead(status, {
        'Content-Type': type,
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
        Allow: 'GET, HEAD',
      });
      response.end(body);
    }

    const [path] = url.split('?', 1);
    if (path.startsWith('/admin/')) {
      if (!admin) return answer(json(404, { error: 'The server was started with no admin secret' }));
      const parts = path
        .split('/')
        .slice(2)
        .map((part) => decodeName(part) ?? part);
      void admin.answer(request, parts).then(([status, body]) => answer(json(status, body)));
      return;
    }
    if (method !== 'GET' && method !== 'HEAD') return answer(json(405, { error: 'Method not allowed' }));
    if (path === '/metrics') {
      metrics.render().then(
        (body) => answer({ status: 200, body, type: metrics.registry.contentType }),
        () => answer(json(500, { error: 'The metrics could not be read' })),
      );
      return;
    }
    const found = find(path);
    if (found) return answer(found);
    page(request, response, () => answer(json(404, { error: 'Not found' })));
  };
}
