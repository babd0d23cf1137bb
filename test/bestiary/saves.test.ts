import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { ENTRIES } from './entries.js';
import { checkAll, recordFight } from './play.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const BUN = pathOf('../../tools/node_modules/.bin/bun');
const NO_DIFFERENCE = Object.fromEntries(Object.keys(ENTRIES).map((name) => [name, []]));

let fights: { name: string; text: string; fight: object[] }[];
beforeAll(() => {
  fights = Object.entries(ENTRIES).map(([name, text]) => ({ name, text, fight: recordFight(text) }));
});

describe('a snapshot that Node took at any step of any entry', () => {
  it('plays on identically in Node', () => {
    expect(checkAll(fights)).toEqual(NO_DIFFERENCE);
  });

  it.skipIf(!existsSync(BUN) && process.env.CI !== 'true')('plays on identically in Bun', () => {
    const script = `import { checkAll } from ${JSON.stringify(pathOf('play.js'))};
      console.log(JSON.stringify(checkAll(await Bun.stdin.json())));`;
    const options = { input: JSON.stringify(fights), env: { ...process.env, DO_NOT_TRACK: '1' } };
    expect(JSON.parse(`${execFileSync(BUN, ['--no-install', '--eval', script], options)}`)).toEqual(NO_DIFFERENCE);
  });

  describeInBrowser('in Chromium', () => {
    it('plays on identically', async () => {
      const lib = { entry: pathOf('play.js'), formats: ['iife'], name: 'bestiary' };
      const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
      const browser = await launchChromium();
      try {
        const page = await browser.newPage();
        await page.addScriptTag({ content: output[0].code });
        const found = await page.evaluate(
          (json) => globalThis.bestiary.checkAll(JSON.parse(json)),
          JSON.stringify(fights),
        );
        expect(found).toEqual(NO_DIFFERENCE);
      } finally {
        await browser.close();
      }
    });
  });
});
