import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { playAll } from '../scenes/outcome.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { LONG } from '../support/long.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SCENES_MODULE = pathOf('../scenes/outcome.js');
const BUN = pathOf('../../tools/node_modules/.bin/bun');

let inNode: ReturnType<typeof playAll>;
beforeAll(() => {
  inNode = playAll('wasm');
});

describe('in Node', () => {
  it('every scene ends as pinned (after a deliberate change of the rules, run `npm run pin`)', () => {
    expect(inNode).toEqual(JSON.parse(readFileSync(pathOf('pins.json'), 'utf8')));
  });

  it('the JavaScript kernel plays every scene as the WebAssembly one does', () => {
    expect(playAll('js')).toEqual(inNode);
  });
});

describeInBrowser('in Chromium', () => {
  it('both kernels play every scene as Node does, after bundling and minifying', async () => {
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'error',
      build: { write: false, lib: { entry: SCENES_MODULE, formats: ['iife'], name: 'scenes' } },
    });
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: output[0].code });
      expect(await page.evaluate('scenes.playAll("wasm")')).toEqual(inNode);
      expect(await page.evaluate('scenes.playAll("js")')).toEqual(inNode);
    } finally {
      await browser.close();
    }
  });
});

const skipBun = !existsSync(BUN) && process.env.CI !== 'true';
if (skipBun) process.stderr.write('Skipping "in Bun": it is not installed. Run `npm run setup`.\n');

describe.skipIf(skipBun)('in Bun', () => {
  it.each(LONG ? ['wasm', 'js'] : ['wasm'])('the %s kernel plays every scene as Node does', async (kernel) => {
    const script = `import { playAll } from ${JSON.stringify(SCENES_MODULE)};
      console.log(JSON.stringify({ bun: typeof Bun, outcomes: playAll('${kernel}') }));`;
    const env = { ...process.env, DO_NOT_TRACK: '1' };
    const { stdout } = await promisify(execFile)(BUN, ['--no-install', '--eval', script], { env });
    expect(JSON.parse(stdout)).toEqual({ bun: 'object', outcomes: inNode });
  });
});
