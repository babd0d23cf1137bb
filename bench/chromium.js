// Runs heats in a page, bundled as a game would be.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium } from '../tools/chromium.js';

export { chromiumPath, HOW_TO_GET_CHROMIUM } from '../tools/chromium.js';

/** Only an isolated page gets a fine clock. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** The files of the bundle, by path. The libraries that do not run in the page are left out. */
async function bundle() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      lib: { entry: fileURLToPath(new URL('heat.js', import.meta.url)), formats: ['es'], fileName: () => 'heat.js' },
      rolldownOptions: { external: /^(yuka|recast-navigation|@dimforge)/ },
    },
  });
  return new Map(output.map(({ fileName, code }) => [`/${fileName}`, code]));
}

/** Returns the browser's version, and the results of each heat by scene. */
export async function runInChromium(heats, pace) {
  const files = await bundle();
  const browser = await launchChromium();
  const server = createServer(({ url }, response) => {
    response.writeHead(200, { ...ISOLATED, 'content-type': files.has(url) ? 'text/javascript' : 'text/html' });
    response.end(files.get(url) ?? '<!doctype html>');
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const results = { version: browser.version(), heats: {} };
    for (const { scene, entries } of heats) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      results.heats[scene] = await page.evaluate(
        async (args) => (await import('/heat.js')).runHeat(...args),
        [entries, pace],
      );
      await page.close();
    }
    return results;
  } finally {
    await browser.close();
    server.close();
  }
}
