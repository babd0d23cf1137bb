import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { type Browser, launchChromium, type Page } from '../support/browser.js';

/** Runs npm in an example's folder as its README says, without the settings that `npm run` hands down. */
export async function npm(example: string, ...args: string[]): Promise<string> {
  const { npm_config_local_prefix, NODE_ENV, ...env } = process.env;
  const options = { cwd: resolve('examples', example), env, shell: process.platform === 'win32' };
  const { stdout } = await promisify(execFile)('npm', args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export async function install(example: string): Promise<void> {
  const builtAt = statSync('dist/index.js').mtimeMs;
  await npm(example, 'install', '--no-save', '--engine-strict', '--include=dev', '--no-audit', '--no-fund');
  expect(statSync('dist/index.js').mtimeMs, 'installing an example must not rebuild the library').toBe(builtAt);
}

/** Builds and serves an installed example, and opens it anew for each test, which fails if the page reports any error. */
export function playing(example: string): { page: Page } {
  const game = {} as { page: Page };
  let server: PreviewServer;
  let browser: Browser;
  let errors: string[];

  beforeAll(async () => {
    await npm(example, 'run', 'build');
    const root = resolve('examples', example);
    server = await preview({ root, configFile: false, logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  beforeEach(async () => {
    errors = [];
    game.page = await browser.newPage({ viewport: { width: 800, height: 450 } });
    game.page.setDefaultTimeout(90_000);
    game.page.on('pageerror', (error) => errors.push(error.message));
    game.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await game.page.goto(server.resolvedUrls.local[0]);
  });
  afterEach(async () => {
    await game.page.close();
    expect(errors).toEqual([]);
  });
  return game;
}

export async function numberIn(page: Page, id: string): Promise<number> {
  return Number(await page.textContent(`#${id}`));
}
