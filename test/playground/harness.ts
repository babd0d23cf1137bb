import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from 'mobwright/server';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { tempFolder } from '../server/harness.js';
import { type Browser, type Locator, launchChromium, type Page } from '../support/browser.js';
import { countPixels } from '../support/pixels.js';

/** Software WebGL on a busy machine can take seconds over one frame. */
const PATIENCE_MS = 90_000;
/** Pages draw a few frames a second, since software WebGL would otherwise take a whole core for each. */
const FRAME_MS = 120;
const SMALL_LAPTOP = { viewport: { width: 920, height: 560 }, deviceScaleFactor: 0.5 };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true };
/** For a test that looks at no picture. */
export const THRIFTY = { viewport: { width: 920, height: 420 }, deviceScaleFactor: 0.25 };
export const SLOW = { timeout: 300_000 };

export const serve = (pack, port = 0, db = ':memory:') =>
  startServer({ packs: [pack], port, db, seed: 1, logger: { info() {}, warn() {}, error: console.error } });

export const eventually = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });

export const labelled = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });

/** The first number in what the page shows under a label. */
export async function figure(page: Page, label: string): Promise<number> {
  return Number.parseFloat(((await labelled(page, label).textContent()) ?? '').replaceAll(',', ''));
}

/** Clicks without first waiting for the element to hold still, which takes several slow frames. */
export async function press(target: Locator): Promise<void> {
  await target.waitFor();
  await target.click({ force: true });
}

/** Replaces the text in the editor, as a paste does. */
export async function typePack(page: Page, text: string): Promise<void> {
  await labelled(page, 'Pack YAML').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

/** The lines that the editor shows. */
export async function packText(page: Page): Promise<string> {
  await labelled(page, 'Pack YAML').waitFor();
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export function fileOf(name: string, content: string | Uint8Array): string {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Drags a file from the disk onto the page, through the browser's own input. */
export async function dropFile(page: Page, path: string, at = { x: 200, y: 300 }): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, ...at, data });
  }
}

export async function pickFile(page: Page, buttonName: string, path: string): Promise<void> {
  const choosing = page.waitForEvent('filechooser');
  // The browser must have heard that the picker is to be intercepted.
  await page.evaluate(() => {});
  await press(button(page, buttonName));
  await (await choosing).setFiles(path);
}

export async function downloaded(page: Page, buttonName: string): Promise<Buffer> {
  const downloading = page.waitForEvent('download');
  await press(button(page, buttonName));
  return readFileSync(await (await downloading).path());
}

/** Ends a tab's process with no word to its page, as a browser that discards a tab does. */
export async function discard(page: Page): Promise<void> {
  const crashed = page.waitForEvent('crash');
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
}

/** How many pixels of the stage, as the player sees it, are near a colour. */
export async function pixelsNear(page: Page, color: [number, number, number]): Promise<number> {
  const clip = (await page.locator('#stage').boundingBox()) ?? undefined;
  const shifted = (by: number) => color.map((part) => part + by);
  return countPixels(page, shifted(-69), shifted(69), clip);
}

/**
 * A server and a browser for one file. Every test also checks that its pages logged no error, broke no content
 * security policy, and asked no other server for anything.
 */
export function usePlayground(pack) {
  let browser: Browser;
  const playground = {
    server: undefined as Awaited<ReturnType<typeof serve>>,
    complaints: [] as string[],
    async open(address: string, device: object = SMALL_LAPTOP, url?: string): Promise<Page> {
      const context = await browser.newContext(device);
      await context.addInitScript((ms) => {
        globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), ms);
        globalThis.cancelAnimationFrame = (id) => clearTimeout(id);
      }, FRAME_MS);
      context.setDefaultTimeout(PATIENCE_MS);
      return playground.visit(await context.newPage(), address, url);
    },
    async visit(page: Page, address: string, url = playground.server.url): Promise<Page> {
      page.on('console', (message) => message.type() === 'error' && playground.complaints.push(message.text()));
      page.on('pageerror', (error) => playground.complaints.push(`${error.stack}`));
      page.on('request', (request) => request.url().startsWith(url) || playground.complaints.push(request.url()));
      await page.goto(`${url}/${address}`);
      return page;
    },
  };

  beforeAll(async () => {
    playground.server = await serve(pack);
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(playground.complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await playground.server?.close();
  });
  return playground;
}
