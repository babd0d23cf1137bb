import { meadow } from 'mobwright/packs';
import { afterAll, expect, it } from 'vitest';
import { serve } from './harness.js';

const server = await serve(meadow);
afterAll(() => server.close());

it('serves the playground at the root, under a policy that allows only its own server', async () => {
  const response = await fetch(server.url);
  expect(response.headers.get('content-type')).toContain('text/html');
  expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
  const script = /<script[^>]* src="([^"]+)"/.exec(await response.text())[1];
  expect((await fetch(new URL(script, server.url))).headers.get('content-type')).toContain('javascript');
});

it.each(['/nothing', '/..%2findex.js', '/assets/..%2f..%2f..%2fpackage.json', '/%', '/%00'])(
  'has no file at %s',
  async (path) => {
    expect((await fetch(server.url + path)).status).toBe(404);
  },
);
