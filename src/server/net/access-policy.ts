import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';
import { ServerError } from '../errors.js';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip', 'via'];

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

export function isProxied(headers: IncomingHttpHeaders): boolean {
  return PROXY_HEADERS.some((name) => name in headers);
}

/** An origin as a browser sends it: no path, no default port, in lower case. */
function readOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.host) {
    throw new ServerError('options', `The origin "${text}" needs a scheme and a host, as in http://localhost:5173.`);
  }
  return `${url.protocol}//${url.host}`;
}

/**
 * Decides who may connect. It matters most when there is no identity check, since any client can then play as any
 * character.
 */
export class AccessPolicy {
  readonly origins: string[];
  readonly #localOnly: boolean;

  /** If `localOnly` is true, only clients on this machine may connect. */
  constructor(host: string, localOnly: boolean, origins: readonly string[]) {
    if (localOnly && !isLoopback(host)) {
      throw new ServerError(
        'options',
        `The host "${host}" is not loopback, and anyone who reaches the server can play as any character. ` +
          'Set MOBWRIGHT_JWT_SECRET or pass --auth FILE; or, to accept that, --allow-guests (in code, allowGuests: true).',
      );
    }
    this.#localOnly = localOnly;
    this.origins = origins.map(readOrigin);
  }

  /** Returns the reason to refuse a request because of its `Host` header, if there is one. */
  hostRefusal({ headers: { host = 'localhost' } }: IncomingMessage): string | undefined {
    // This prevents DNS rebinding: a web site can point its own name at 127.0.0.1, and its requests then count as
    // same-origin.
    const foreign = this.#localOnly && !isLoopback(host.replace(/:\d+$/, ''));
    return foreign ? 'Guests who use another host name need --allow-guests' : undefined;
  }

  /** Returns the reason to refuse a Socket.IO handshake, if there is one. */
  refusal(request: IncomingMessage): string | undefined {
    const { headers } = request;
    const { origin, host = 'localhost' } = headers;
    if (this.#localOnly && isProxied(headers)) {
      return 'Guests through a proxy need --allow-guests';
    }
    const foreignHost = this.hostRefusal(request);
    if (foreignHost) return foreignHost;
    // CORS does not guard WebSockets. Native clients send no origin.
    if (origin === undefined || this.origins.includes(origin)) return undefined;
    if (URL.canParse(origin) && new URL(origin).host === host) return undefined;
    return 'Pages from another origin must be listed with --origin';
  }
}
