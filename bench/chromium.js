// Runs heats in a page, bundled as a game would be.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium } from '../tools/chromium.js';

/** @import { AddressInfo } from 'node:net' */
/** @import { Rolldown } from 'vite' */
/** @import { Heat, Measured, Pace } from './types.js' */

export { chromiumPath, HOW_TO_GET_CHROMIUM } from '../tools/chromium.js';

/** Only an isolated page gets a fine clock. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/**
 * Bundles `heat.js`, without the libraries that do not run in the page.
 * @param {string} bench The URL of this folder, or of its copy for another build.
 * @param {string} prefix The path under which the files are served.
 * @returns {Promise<[path: string, code: string][]>}
 */
async function bundle(bench, prefix) {
  const built = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      lib: { entry: fileURLToPath(new URL('heat.js', bench)), formats: ['es'], fileName: () => 'heat.js' },
      rolldownOptions: { external: /^(yuka|recast-navigation|@dimforge)/ },
    },
  });
  const [{ output }] = /** @type {Rolldown.RolldownOutput[]} */ (built);
  return output.filter((file) => file.type === 'chunk').map(({ fileName, code }) => [prefix + fileName, code]);
}

/**
 * Returns the browser's version, and the results of each heat by scene.
 * @param {Heat[]} heats
 * @param {Pace} pace
 * @param {string} [otherBench]
 */
export async function runInChromium(heats, pace, otherBench) {
  const files = new Map([
    ...(await bundle(import.meta.url, '/')),
    ...(otherBench ? await bundle(otherBench, '/other/') : []),
  ]);
  const browser = await launchChromium();
  const server = createServer(({ url = '' }, response) => {
    response.writeHead(200, { ...ISOLATED, 'content-type': files.has(url) ? 'text/javascript' : 'text/html' });
    response.end(files.get(url) ?? '<!doctype html>');
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = /** @type {AddressInfo} */ (server.address());
    /** @type {{ version: string, heats: Record<string, Measured[]> }} */
    const results = { version: browser.version(), heats: {} };
    for (const { scene, entries } of heats) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${port}/`);
      results.heats[scene] = await page.evaluate(
        async ({ path, entries, pace }) => {
          /** @type {typeof import('./heat.js')} */
          const { runHeat } = await import(path);
          return runHeat(entries, pace, '/other/heat.js');
        },
        { path: '/heat.js', entries, pace },
      );
      await page.close();
    }
    return results;
  } finally {
    await browser.close();
    server.close();
  }
}
