import { fileURLToPath } from 'node:url';
import sirv, { type RequestHandler } from 'sirv';

/**
 * Allows only this server's files, with no inline script or style and no `eval`. WebAssembly is allowed for the crowd
 * kernel.
 */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the prebuilt playground, and passes on every request that is not for one of its files. */
export function playground(): RequestHandler {
  return sirv(fileURLToPath(new URL('../../web', import.meta.url)), {
    // Looks each file up when it is asked for, so that a rebuild needs no restart.
    dev: true,
    etag: true,
    setHeaders(response) {
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
}
