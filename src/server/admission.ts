import type { IncomingMessage } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';
import { ServerError } from './errors.js';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip', 'via'];

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** An origin as a browser sends it: no path, no default port, in lower case. */
function readOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.host) {
    throw new ServerError('options', `The origin "${text}" needs a scheme and a host, as in http://localhost:5173.`);
  }
  return `${url.protocol}//${url.host}`;
}

/** Who may connect. Anyone who does can play as any character, so by default that is only this machine's user. */
export class Admission {
  readonly origins: string[];
  readonly #allowGuests: boolean;

  constructor(host: string, allowGuests: boolean, origins: readonly string[]) {
    if (!allowGuests && !isLoopback(host)) {
      throw new ServerError(
        'options',
        `The host "${host}" is not loopback, and anyone who reaches the server can play as any character. ` +
          'To accept that, pass --allow-guests (in code, allowGuests: true).',
      );
    }
    this.#allowGuests = allowGuests;
    this.origins = origins.map(readOrigin);
  }

  /** Why a handshake is refused, if it is. */
  refusal({ headers }: IncomingMessage): string | undefined {
    if (!this.#allowGuests && PROXY_HEADERS.some((name) => name in headers)) {
      return 'Connections through a proxy need --allow-guests';
    }
    // CORS does not guard WebSockets. Native clients send no origin.
    const { origin, host } = headers;
    if (origin === undefined || this.origins.includes(origin) || this.#isOwnPage(origin, host)) return undefined;
    return 'Pages from another origin must be listed with --origin';
  }

  #isOwnPage(origin: string, host: string | undefined): boolean {
    if (!URL.canParse(origin)) return false;
    const page = new URL(origin);
    // Any site can point a name of its own at 127.0.0.1, and would then match its own Host header.
    return page.host === host && (this.#allowGuests || isLoopback(page.hostname));
  }
}
