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

function serveFolder(name: string): RequestHandler {
  return sirv(fileURLToPath(new URL(`../../${name}`, import.meta.url)), {
    // Looks each file up when it is asked for, so that a rebuild needs no restart.
    dev: true,
    etag: true,
    setHeaders(response) {
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
}

/** Serves the prebuilt playground and manual, and passes on every request that is not for one of their files. */
export function playground(): RequestHandler {
  const [web, site] = [serveFolder('web'), serveFolder('site')];
  // A checkout also has the static site, whose manual has the photographs that the package leaves out.
  return (request, response, next) =>
    request.url?.startsWith('/manual/')
      ? site(request, response, () => web(request, response, next))
      : web(request, response, next);
}
