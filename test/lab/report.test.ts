import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { definePack } from 'mobwright';
import { renderReport, simulate, study } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tempFolder } from '../server/harness.js';
import { type Browser, describeInBrowser, launchChromium } from '../support/browser.js';
import { hordeSource } from './packs.js';

const NAMES = {
  pack: '</script><script>window.ran = 1</script><!--',
  type: '<img src=x onerror="window.ran = 1">',
  item: "$& $' <b>gel</b> &amp;",
  phase: '</title><u>rush</u>',
};

/** Both a horde and residents, so that its report has every panel. */
const pack = definePack({
  ...hordeSource,
  name: NAMES.pack,
  player: { ...hordeSource.player, hp: 5, damage: 10 },
  items: { constructor: { name: NAMES.item } },
  enemies: {
    toString: {
      ...hordeSource.enemies.bat,
      name: NAMES.type,
      speed: 70,
      drops: [{ item: 'constructor', chance: 0.5 }],
    },
  },
  spawns: [{ enemy: 'toString', x: 40, y: 0 }],
  waves: { ring: [80, 100], phases: [{ at: 0, every: 1, count: 3, name: NAMES.phase }] },
});

describeInBrowser('the lab in a browser', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test('a report draws every panel offline, fits a phone, and shows names as text', async () => {
    const set = { 'pool.overflow': ['evict-oldest', 'refuse'] };
    const result = await study(pack, { set, runs: 3, duration: 30, expect: ['deaths.max == 0'] });
    const file = join(tempFolder(), 'report.html');
    writeFileSync(file, renderReport(result));

    const page = await browser.newPage({ offline: true, viewport: { width: 360, height: 700 } });
    const [requests, faults] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => faults.push(error));
    page.on('console', (message) => faults.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    const state = () =>
      page.evaluate(() => ({
        ran: window.ran,
        markup: document.querySelectorAll('main img, main u, script:not([type])').length,
        width: document.documentElement.scrollWidth,
      }));
    expect(await page.locator('h1').textContent()).toBe(NAMES.pack);
    expect(await page.locator('.finding').allTextContents()).toEqual(result.findings);
    expect(await page.locator('.gates .failed').count()).toBe(2);
    expect(await state()).toEqual({ ran: undefined, markup: 0, width: 360 });

    await page.getByRole('button', { name: 'evict-oldest' }).click();
    expect(await page.locator('.finding').allTextContents()).toEqual(result.variants[0].findings);
    expect(await page.locator('h3').allTextContents()).toEqual([
      ...['Enemies near the player', 'Pool use', 'Evictions', 'Leash jumps', 'Refused spawns'],
      ...['What becomes of each type', 'Time to kill', 'XP over time', 'Items an hour', 'Map of deaths'],
      ...['Drop rates, observed against stated', 'Survival', 'Damage over time', 'Deaths over time'],
      ...['Deaths by type', 'Damage up to the first death', 'Damage by type', 'Damage by cause'],
      ...['Damage by skill', "The bot's damage by skill", 'Each death'],
      'Each run',
    ]);
    const poolUse = page.locator('figure', { hasText: 'Pool use' });
    await poolUse.locator('.u-over').hover();
    await expect.poll(() => poolUse.locator('.legend').textContent()).toMatch(/^10 \(10 to 10\)0:1\d to 0:1\d, /);
    const text = await page.locator('main').textContent();
    for (const name of [NAMES.type, NAMES.item, NAMES.phase]) expect(text).toContain(name);
    expect(text).not.toMatch(/NaN|undefined|null/);
    expect(await state()).toEqual({ ran: undefined, markup: 0, width: 360 });
    expect({ faults, requests }).toEqual({ faults: [], requests: [pathToFileURL(file).href] });
  });

  test('the entry bundles with nothing of Node, and a study there plays the same run', async () => {
    const warnings = [];
    const rolldownOptions = {
      input: resolve('test/fixtures/lab/in-browser.js'),
      onwarn: (warning) => warnings.push(warning),
    };
    const { output } = await build({
      configFile: false,
      logLevel: 'silent',
      build: { write: false, modulePreload: false, rolldownOptions },
    });
    expect({ warnings, files: output.length }).toEqual({ warnings: [], files: 1 });
    const page = await browser.newPage();
    await page.addScriptTag({ type: 'module', content: output[0].code });
    const hash = await (await page.waitForFunction(() => window.hash)).jsonValue();
    expect(hash).toBe(simulate(arena, { bot: 'explore', duration: 5 }).hash);
  });
});
