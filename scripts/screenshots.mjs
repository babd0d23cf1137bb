// npm run docs -- screenshots [NAMES]: takes the pictures in docs/images from the built playground.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { meadow } from 'mobwright/packs';
import { startServer } from 'mobwright/server';
import { io } from 'socket.io-client';
import { launchChromium } from '../tools/chromium.js';

/** @typedef {Awaited<ReturnType<Awaited<ReturnType<typeof launchChromium>>['newPage']>>} Page */

const LAPTOP = { viewport: { width: 1440, height: 900 } };
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** @param {Page} page */
const drawn = (page) => page.getByLabel('Tick').filter({ hasText: /\d/ }).waitFor({ state: 'attached' });

/** @param {Page} page */
async function stageOf(page) {
  const stage = await page.locator('#stage').boundingBox();
  if (!stage) throw new Error('The stage is not visible.');
  return stage;
}

/** The fight, without the controls round it. @param {Page} page */
async function middleOfStage(page) {
  const { x, y, width, height } = await stageOf(page);
  return { x: x + 0.22 * width, y: y + 0.14 * height, width: 0.64 * width, height: 0.72 * height };
}

/**
 * Lets the swarm run until its timings have settled. They are this machine's: take the pictures on a quiet one.
 * @param {Page} page
 */
async function timed(page) {
  await page.waitForFunction(() => Number(document.querySelector('[aria-label=Tick]')?.textContent) > 75);
  await page.keyboard.press('p');
}

/**
 * Waits until a monster has been wounded.
 * @param {Page} page
 */
const fighting = (page) =>
  page.waitForFunction(() =>
    [...document.querySelectorAll('button [role=meter]')].some((bar) => bar.ariaValueNow !== bar.ariaValueMax),
  );

/**
 * Watches what the scene has recorded, and inspects an enemy three quarters of the way through.
 * @param {Page} page
 */
async function replayed(page) {
  await page.getByRole('button', { name: 'Watch it', includeHidden: true }).dispatchEvent('click');
  await page.getByLabel('Verdict').getByText('Every tick').waitFor({ state: 'attached' });
  await page.keyboard.press(',');
  const position = page.getByLabel('Position');
  await position.fill(`${Math.round(0.75 * Number(await position.getAttribute('max')))}`);
  await page.getByLabel('Time', { exact: true }).getByText('1:30').waitFor();
  const { x, y, width, height } = await stageOf(page);
  for (let turn = 0; await page.getByLabel('Explanation').isHidden(); turn++) {
    await page.mouse.click(x + width / 2 + 12 * turn * Math.cos(turn), y + height / 2 + 12 * turn * Math.sin(turn));
  }
}

/**
 * Pauses the workbench's boss in its second phase, as it winds up beside its embers.
 * @param {Page} page
 */
async function designed(page) {
  const lane = (/** @type {string} */ name) => page.getByLabel(name, { exact: true });
  await lane('embers').getByText('Winding up').waitFor();
  await lane('embers')
    .getByText(/Ready in [23]/)
    .waitFor();
  await lane('volley').getByText('Winding up').waitFor();
  await page.keyboard.press('p');
  await page.waitForTimeout(1000);
}

/** The workbench, with the README's first pack against a dummy. */
function readmeLink() {
  const [, pack] = readFileSync(new URL('../README.md', import.meta.url), 'utf8').split(/^```.*\r?\n/m);
  return `#design?against=dummy&pack=${deflateSync(pack).toString('base64url')}`;
}

/** @param {Page} page */
async function windingUp(page) {
  await page.getByLabel('shockwave', { exact: true }).getByText('Winding up').waitFor();
  await page.keyboard.press('p');
  await page.waitForTimeout(1000);
}

/** @type {Record<string, [device: typeof LAPTOP, address: string, ready: (page: Page) => Promise<unknown>, closeUp?: true]>} */
const PICTURES = {
  arena: [LAPTOP, '#arena?seed=3&at=330.92&paused', drawn],
  swarm: [LAPTOP, '#swarm?seed=1&count=50000&at=1', timed],
  siege: [LAPTOP, '#siege?seed=1&at=70&paused', drawn],
  crypt: [LAPTOP, '#crypt?seed=1&at=123.6&paused', drawn],
  meadow: [LAPTOP, '#meadow', fighting],
  design: [LAPTOP, '#design', designed],
  lich: [LAPTOP, readmeLink(), windingUp, true],
  replay: [LAPTOP, '#arena?seed=3&at=120.5&paused', replayed],
  'arena-phone': [PHONE, '#arena?seed=3&at=330.92&paused', drawn],
  'swarm-phone': [PHONE, '#swarm?seed=1&count=20000&at=1', timed],
  'crypt-phone': [PHONE, '#crypt?seed=1&at=123.6&paused', drawn],
  'meadow-phone': [PHONE, '#meadow', fighting],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
const unknown = names.find((name) => !Object.hasOwn(PICTURES, name));
if (unknown) throw new Error(`No picture is named "${unknown}". There are: ${Object.keys(PICTURES).join(', ')}.`);

const browser = await launchChromium();
const server = await startServer({ packs: [meadow], port: 0, db: ':memory:', seed: 3 });
// A second player, who waits at the start.
const companion = io(server.url).emit('player:join', { characterId: 3, characterName: 'Visitor' });

try {
  for (const name of names) {
    const [device, address, ready, closeUp] = PICTURES[name];
    const page = await browser.newPage(device);
    page.setDefaultTimeout(180_000);
    await page.goto(`${server.url}/${address}`);
    await ready(page);
    const path = fileURLToPath(new URL(`../docs/images/${name}.jpg`, import.meta.url));
    await page.screenshot({ path, quality: 88, clip: closeUp && (await middleOfStage(page)) });
    console.log(path);
    await page.close();
  }
} finally {
  companion.close();
  await browser.close();
  await server.close();
}
