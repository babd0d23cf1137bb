import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer as createListener } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { simulate } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { build, createLogger, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { redisService } from '../../deploy/local/services.js';
import { health, joinAs, until } from '../server/harness.js';
import { describeWith, postgresDatabases } from '../server/postgres.js';
import { describeInBrowser, launchChromium, type Page } from '../support/browser.js';
import { LONG } from '../support/long.js';
import { emptyProject, installedFiles, npmInstall, repositoryAt, run, serve } from './project.js';

const COMMAND = 'node_modules/.bin/mobwright';
const BUN = resolve('tools/node_modules/.bin/bun');
const TSC = resolve('node_modules/typescript/bin/tsc');
const checker = (name: string) => resolve('tools/release/node_modules/.bin', name);

const { hash } = simulate(arena, { duration: 5, seed: 1 });
const PLAYED = {
  events: ['spawned', 'damaged', 'died'],
  restored: true,
  parsed: 'attic',
  stored: 1,
  hash,
  zone: 'meadow',
};

const scratch = mkdtempSync(join(tmpdir(), 'mobwright-package-'));
/** Neither has the optional peers. */
const [fromTarball, fromGit] = ['tarball', 'git'].map((name) => emptyProject(join(scratch, name)));
/** `fromTarball`, with Zustand and a game's source. */
const game = join(scratch, 'game');
let tarball: string;
let gitInstall: Promise<unknown>;

beforeAll(async () => {
  // It builds everything anew, so it goes on beside the tests that come before its own.
  if (LONG) gitInstall = npmInstall(fromGit, await repositoryAt(join(scratch, 'repository'))).catch((error) => error);
  tarball = join(scratch, (await run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch)).trim());
  await npmInstall(fromTarball, '--ignore-scripts', tarball);
  cpSync(fromTarball, game, { recursive: true, verbatimSymlinks: true });
  cpSync('test/package/game', game, { recursive: true });
  await npmInstall(game, '--ignore-scripts', 'zustand');
  await run(game, COMMAND, 'init', '--from', 'meadow');
});
afterAll(async () => {
  await gitInstall;
  rmSync(scratch, { recursive: true });
});

async function servesAndSimulates(project: string, program: string, ...args: string[]): Promise<void> {
  const study = 'simulate arena --duration 5s --seed 1 --runs 2 --workers 2 --report report.html --json';
  const report = await run(project, program, ...args, ...study.split(' '));
  expect(JSON.parse(report).runs[0].hash).toBe(hash);
  expect(readFileSync(join(project, 'report.html'), 'utf8')).toContain('arena');
  const url = await serve(project, program, ...args, 'serve');
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toMatch(/javascript/);
}

/** A page that fails the test if it reports any error. */
async function openPage(): Promise<Page> {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 920, height: 560 }, deviceScaleFactor: 0.5 });
  const errors: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  return page;
}

describe('the tarball', () => {
  it('holds the build, the packs and its papers, and nothing else', () => {
    const expected =
      /^(dist\/(web|report)\/.+|dist\/.+\.(js|d\.ts)|dist\/pack\.schema\.json|packs\/(bestiary\/)?[\w-]+\.yaml)$/;
    const paths = Object.keys(installedFiles(fromTarball));
    expect(paths.filter((path) => !expected.test(path)).sort()).toEqual(['LICENSE', 'README.md', 'package.json']);
    // The manual gives the recorded streams to those who write a decoder.
    const streams = [1, 2].map((version) => `dist/web/manual/test/fixtures/stream-v${version}.json.html`);
    expect(paths.filter((path) => /\.test\.|fixtures|samples/.test(path)).sort()).toEqual(streams);
  });

  it('passes publint, and attw for ES modules', async () => {
    expect(await run('.', checker('publint'), '--strict', tarball)).toContain('All good');
    const { problems } = JSON.parse(await run('.', checker('attw'), tarball, '--profile=esm-only', '--format=json'));
    const supported = ({ resolutionKind }) => resolutionKind !== 'node10' && resolutionKind !== 'node16-cjs';
    expect(Object.values(problems).flat().filter(supported)).toEqual([]);
  });

  it('brings nothing that compiles or runs a script to install', () => {
    const { packages } = JSON.parse(readFileSync(join(fromTarball, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
  });
});

describe('without the optional peers', () => {
  it('every entry but the store loads', async () => {
    const { exports, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
    for (const peer of Object.keys(peerDependencies)) {
      expect(existsSync(join(fromTarball, 'node_modules', peer)), peer).toBe(false);
    }
    const entries = Object.keys(exports).filter((path) => exports[path].types && path !== './zustand');
    const script = entries.map((path) => `import 'mobwright${path.slice(1)}';`).join('');
    expect(await run(fromTarball, 'node', '--input-type=module', '--eval', `${script} console.log(1)`)).toBe('1\n');
  });

  it('the command serves and simulates', () => servesAndSimulates(fromTarball, COMMAND));

  it('asking for PostgreSQL says what to install', async () => {
    const database = createListener().listen(0, '127.0.0.1');
    onTestFinished(() => void database.close());
    await once(database, 'listening');
    const address = `postgres://127.0.0.1:${database.address().port}/game`;
    await expect(serve(fromTarball, COMMAND, 'serve', '--db', address)).rejects.toThrow('npm install pg');
  });
});

describeWith(['postgres', 'redis-server'], 'with the lowest version that each range allows', () => {
  const newDatabase = postgresDatabases();

  it.runIf(LONG)('the server links to Redis, and reads an inventory from PostgreSQL', async () => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
    const ranges = Object.entries<string>({ ...dependencies, ...peerDependencies });
    const lowest = ranges
      .filter(([name]) => /socket\.io|^(ws|pg|ioredis)$/.test(name))
      .map(([name, range]) => `${name}@${[...range.match(/[\d.]+/)[0].split('.'), 0].slice(0, 3).join('.')}`);
    const project = join(scratch, 'lowest');
    cpSync(fromTarball, project, { recursive: true, verbatimSymlinks: true });
    await npmInstall(project, '--ignore-scripts', '--save-exact', ...lowest);
    const redis = await (await redisService()).start();
    onTestFinished(async () => void (await redis.stop()));

    const url = await serve(project, COMMAND, 'serve', '--db', await newDatabase(), '--redis', redis.url);
    await until(async () => expect(await health({ url })).toMatchObject({ database: 'ok', redis: 'ok' }));
    expect(await (await joinAs({ url }, 1)).inventory()).toEqual({ exp: 0, items: [] });
  });
});

describe('a game that uses every entry', () => {
  const tsc = (...args: string[]) =>
    run(game, 'node', TSC, '--strict', '--skipDefaultLibCheck', '--target', 'es2022', ...args);

  it("compiles with NodeNext, the package's own types included, and runs in Node", async () => {
    expect(
      await tsc('--module', 'nodenext', '--lib', 'es2022', '--types', 'node', '--outDir', 'out', 'server.ts'),
    ).toBe('');
    expect(JSON.parse(await run(game, 'node', 'out/server.js'))).toEqual({ ...PLAYED, described: true });
  });

  it("compiles with a bundler's resolution", async () => {
    expect(await tsc('--module', 'esnext', '--moduleResolution', 'bundler', '--noEmit', 'server.ts')).toBe('');
  });

  it('runs in Bun, as does the command', async () => {
    expect(JSON.parse(await run(game, BUN, '--no-install', 'server.ts'))).toEqual({ ...PLAYED, described: true });
    await servesAndSimulates(game, BUN, '--no-install', 'node_modules/mobwright/dist/cli/main.js');
  });
});

describeInBrowser('in a browser', () => {
  it('the playground joins the served zone', async () => {
    const url = await serve(fromTarball, COMMAND, 'serve');
    const page = await openPage();
    await page.goto(`${url}/#meadow`);
    const players = async () =>
      /^mobwright_players\b.* (\d+)$/m.exec(await (await fetch(`${url}/metrics`)).text())?.[1];
    await expect.poll(players, { timeout: 120_000, interval: 250 }).toBe('1');
  });

  it("the game runs from Vite's development server and from its build, with no settings and no warnings", async () => {
    const warnings: string[] = [];
    const warn = (message: string) => void warnings.push(message);
    const place = { host: '127.0.0.1', port: 0 };
    const customLogger = { ...createLogger('silent'), warn, warnOnce: warn };
    const settings = {
      root: game,
      configFile: false,
      logLevel: 'warn',
      customLogger,
      server: place,
      preview: place,
    } as const;
    await build(settings);
    const sites = [await preview(settings), await (await createServer(settings)).listen()];
    onTestFinished(async () => void (await Promise.all(sites.map((site) => site.close()))));
    const addresses = sites.map((site) => new URL(site.resolvedUrls.local[0]).origin);
    const url = await serve(game, COMMAND, 'serve', ...addresses.flatMap((address) => ['--origin', address]));
    const page = await openPage();
    for (const address of addresses) {
      await page.goto(address);
      expect(await page.evaluate((url) => globalThis.play(url), url)).toEqual(PLAYED);
    }
    expect(warnings).toEqual([]);
  });
});

describe.runIf(LONG)('installed from git', () => {
  beforeAll(async () => expect(await gitInstall).not.toBeInstanceOf(Error));

  it('it has the files and the dependencies of the tarball', () => {
    expect(installedFiles(fromGit)).toEqual(installedFiles(fromTarball));
    const [ours, theirs] = [fromGit, fromTarball].map((project) => readdirSync(join(project, 'node_modules')));
    expect(ours).toEqual(theirs);
  });

  it('the command serves and simulates', () => servesAndSimulates(fromGit, COMMAND));
});
