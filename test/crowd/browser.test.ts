import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import * as mobwright from 'mobwright';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Browser, describeInBrowser, launchChromium } from '../support/browser.js';

/** Runs in Node and in the page, so it uses nothing from outside itself. */
function playCrowd({ createWorld, definePack }) {
  const enemies = { small: { hp: 1, speed: 17, radius: 1.5 }, large: { hp: 1, speed: 30, radius: 5 } };
  const world = createWorld(definePack({ format: 1, name: 'crowd', pool: { capacity: 2000 }, enemies }));
  world.addPlayer({ id: 1, x: 0, y: 0 });
  world.spawn(Array.from({ length: 2000 }, (_, i) => ({ type: i % 20 ? 'small' : 'large', x: i % 97, y: i % 89 })));
  for (let step = 0; step < 100; step++) world.step();
  return { kernel: world.kernel, hash: world.hash() };
}

describeInBrowser('a crowd in Chromium', () => {
  let browser: Browser;
  let server: Server;

  beforeAll(async () => {
    const entry = fileURLToPath(new URL('../../dist/index.js', import.meta.url));
    const lib = { entry, name: 'mobwright', formats: ['iife'] };
    const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } });
    const script = `${output[0].code};document.title = JSON.stringify((${playCrowd})(mobwright));`;
    server = createServer((request, response) => {
      if (request.url === '/game.js') return response.setHeader('content-type', 'text/javascript').end(script);
      if (request.url === '/strict') response.setHeader('content-security-policy', "script-src 'self'");
      return response.setHeader('content-type', 'text/html; charset=utf-8').end('<script src="/game.js"></script>');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  test.each([
    ['wasm', 'no content security policy', '/'],
    ['js', 'a strict content security policy', '/strict'],
  ])("runs the %s kernel under %s, and gives Node's hash", async (kernel, _policy, path) => {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
    expect(JSON.parse(await page.title())).toEqual({ kernel, hash: playCrowd(mobwright).hash });
  });
});
