import { ServerError } from '../errors.js';
import type { Logger } from '../logger.js';
import { needingPackages } from '../optional-packages.js';
import type { RedisLink } from './redis.js';

const INSTALL = 'Redis needs two packages. Install them with: npm install ioredis @socket.io/redis-streams-adapter';

const REDIS_FORM =
  'The Redis address must read redis://USER:PASSWORD@HOST:PORT (rediss:// for TLS; all but the host may be left out), ' +
  'with any / ? # @ or % inside a part percent-encoded.';

/** Validates an address, and returns it without credentials, for logs. Only a database number may follow the host. */
function describe(address: string): string {
  try {
    const { protocol, host, username, password } = new URL(address);
    decodeURIComponent(username + password);
    if (/^rediss?:\/\/[^/?#]+(\/\d*)?$/.test(address) && host) return `${protocol}//${host}`;
  } catch {
    // The parser's error is discarded, because it would quote the password.
  }
  throw new ServerError('options', REDIS_FORM);
}

/** Checks what `--redis` names and loads the packages for it. It connects to nothing yet. */
export async function openRedis(given: string, logger: Logger): Promise<RedisLink> {
  const address = String(given).trim();
  const label = describe(address);
  const { RedisLink } = await needingPackages(import('./redis.js'), INSTALL);
  return new RedisLink(address, label, logger);
}
