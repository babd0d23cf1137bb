// Follows each page from an empty folder: writes the files that it shows, and runs its commands in order.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../deploy/local/services.js';
import { writeMapCache } from '../importers/writers.js';
import { until } from '../server/harness.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { install, newProject, PAGES, read, write } from './pages.js';

const HORDE_GAME = 'docs/guides/horde-game.md';
const pack = (name, from) => read(`packs/${from}.yaml`).replace(/^name: .*/m, `name: ${name}`);

/** The reader's own files, which a page names without showing. */
const OWN_FILES = {
  'docs/balancing.md': { 'old.yaml': pack('old', 'arena'), 'new.yaml': pack('new', 'arena') },
  'docs/production.md': { 'town.yaml': pack('town', 'meadow'), 'caves.yaml': pack('caves', 'crypt') },
  'docs/importing.md': { 'monsters.csv': 'id,hp_max,strength\nrat,10,2\n' },
  'docs/maps.md': {
    'cave.tmx': read('test/fixtures/maps/cave.tmx').replace(/ template="[^"]*"/, ''),
  },
  'docs/rathena.md': {
    'db/pre-re/mob_skill_db.txt': '3001,Mite@XX_SPARKS,attack,1,1,500,0,5000,yes,target,always,0,,,,,,,\n',
    'db/pre-re/skill_db.yml': read('test/fixtures/maps/skill_db.yml'),
    'db/pre-re/attr_fix.yml': 'Header:\n  Type: ATTRIBUTE_DB\nBody: []\n',
    'db/pre-re/item_db_etc.yml': 'Header:\n  Type: ITEM_DB\nBody: []\n',
    'db/map_cache.dat': writeMapCache({ prt_fild08: Array(20).fill('0'.repeat(20)) }),
    'db/pre-re/mob_db.yml': read('test/fixtures/maps/mob_db.yml'),
    'npc/pre-re/mobs/fields/prontera.txt': 'prt_fild08,0,0\tmonster\tDust Mite\t3001,12\n',
  },
};

/** What the commands of a page must print between them. */
const PRINTS = {
  'docs/workbench.md': /designing at http.*warning for bolts.*warning for grave/s,
  'docs/embedding.md': /is dead.*loot for 1|loot for 1.*is dead/s,
  'docs/guides/online-rpg.md': /4 XP.*Green Gel.*bought { ok: true }.*repeated: true.*drank { ok: true }.*dungeon ok/s,
  'docs/guides/replacing-a-store.md': /oldX: .*newX: .*true.*takes 1[1-5]\d damage/s,
  'docs/guides/your-files.md': /24 walls.*cellar is valid: 2 types, 2 spawns/s,
};

/** Secrets that the reader supplies, and the installation, which `test/package` does. */
const NOT_RUN = /^export \w+=|^npm install && npm pack$|^npm init .*\.tgz$/;
const KEEPS_RUNNING = /mobwright (serve|design)|^npx vite|^node server\.mjs/;

const commandsIn = ({ code }) =>
  code
    .replaceAll('\\\n', '')
    .split('\n')
    .map((line) => line.replace(/\s+#.*/, '').trim())
    .filter((line) => line && !NOT_RUN.test(line));

/** The same command, on loopback and a free port, with no database server, and with shorter runs. */
function contained(command, port) {
  const line = command
    .replace(/^(npx |exec node_modules\/\.bin\/)mobwright/, 'node node_modules/mobwright/dist/cli/main.js')
    .replace(/^npx vite/, 'node node_modules/vite/bin/vite.js --host 127.0.0.1');
  if (/mobwright serve/.test(command)) return `${line} --host 127.0.0.1 --port ${port} --db :memory:`;
  if (/mobwright design/.test(command)) return `${line} --port ${port}`;
  const duration = /--expect/.test(command) ? '121s' : '10s';
  return /mobwright simulate/.test(command) ? `${line} --runs 2 --workers 1 --duration ${duration}` : line;
}

async function follow({ path, blocks }) {
  const folder = newProject();
  const port = await freePort();
  const onPort = (text) => text.replaceAll('3001', port);
  const url = `http://127.0.0.1:${port}`;
  let output = '';
  let scripts = JSON.parse(read('package.json')).scripts;
  for (const [name, text] of Object.entries(OWN_FILES[path] ?? {})) write(folder, name, text);

  function start(command) {
    const child = spawn('sh', ['-c', `exec ${contained(onPort(command), port)}`], { cwd: folder });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (bytes) => (output += bytes));
    const ended = once(child, 'close');
    onTestFinished(async () => void (child.kill('SIGKILL') && (await ended)));
    return ended;
  }

  for (const block of blocks) {
    if (block.file) write(folder, block.file, onPort(block.code));
    for (const command of block.language === 'sh' ? commandsIn(block) : []) {
      const [program, verb, ...rest] = command.split(/\s+/);
      if (program === 'cd') scripts = JSON.parse(read(join(verb, 'package.json'))).scripts;
      else if (program === 'npm' && verb === 'install')
        for (const name of rest) name[0] === '-' || install(folder, name);
      // The checkout's own scripts are what CI and the benchmarks run, or take minutes.
      else if (program === 'npm') expect(scripts, command).toHaveProperty([verb === 'run' ? rest[0] : verb]);
      else if (!KEEPS_RUNNING.test(command)) expect((await start(command))[0], `${command}\n${output}`).toBe(0);
      else {
        const failed = start(command).then(() => Promise.reject(new Error(`${command} ended:\n${output}`)));
        await Promise.race([failed, until(() => fetch(`${url}/socket.io/`), 60_000)]);
      }
    }
  }
  if (PRINTS[path]) await until(() => expect(output).toMatch(PRINTS[path]));
  return url;
}

const withCommands = PAGES.filter(
  ({ path, blocks }) => path !== HORDE_GAME && blocks.some(({ language }) => language === 'sh'),
);

test.for(withCommands)('the commands of $path work', follow);

describeInBrowser('the horde game', () => {
  test('runs in a browser, and its aura earns XP', async () => {
    const url = await follow(PAGES.find(({ path }) => path === HORDE_GAME));
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.addInitScript(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        document.title = text;
        fillText.call(this, text, ...place);
      };
    });
    await page.goto(url);
    await expect.poll(() => page.title(), { timeout: 90_000 }).toMatch(/XP [1-9]/);
    expect(errors).toEqual([]);
  });
});
