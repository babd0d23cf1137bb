// The page tells the truth, and fits the screen.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createWorld, definePack } from 'mobwright';
import { connect as join } from 'mobwright/client';
import { record } from 'mobwright/recording';
import { expect, it, onTestFinished } from 'vitest';
import { describeInBrowser, type Page } from '../support/browser.js';
import {
  button,
  dropFile,
  eventually,
  figure,
  fileOf,
  labelled,
  pixelsNear,
  press,
  SLOW,
  THRIFTY,
  usePlayground,
} from './harness.js';

const pen = definePack({
  format: 1,
  name: 'meadow',
  tickRate: 20,
  player: { radius: 35, attackRange: 400 },
  enemies: { ghost: { name: 'Ghost', hp: 5, radius: 25, aggro: 'never' } },
  spawns: [{ enemy: 'ghost', x: 250, y: 0 }],
});
const SIZES = [
  [1280, 720],
  [920, 560],
  [720, 360],
  [390, 720],
  [320, 568],
];

/** Twenty seconds in which a rat, under the player's feet, is evicted after ten. The leash is off. */
function recordEviction() {
  const world = createWorld(
    definePack({
      format: 1,
      name: 'pit',
      tickRate: 10,
      pool: { capacity: 1 },
      leash: {},
      statuses: { chill: { seconds: 60 } },
      affixes: { giant: {} },
      enemies: { rat: { hp: 1, skills: [{ id: 'gnaw', every: 60, do: { damage: 1 } }] } },
    }),
  );
  world.addPlayer({ id: 1 });
  world.leashEnabled = false;
  const recorder = record(world);
  for (let step = 0; step < 200; step++) {
    const { ids } = world.spawn(step % 100 === 1 ? [{ type: 'rat', x: 0, y: 0, affixes: ['giant'] }] : []);
    for (const id of ids) world.applyStatus(id, { kind: 'chill' });
    world.step();
  }
  return fileOf('pit.mwrec', recorder.bytes());
}

/** The visible controls that stick out of the window sideways, are cut short, or lie under another part of the header. */
const misfits = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('button, a, select, .brand p, .hint')]
      .filter((element) => {
        if (!element.checkVisibility() || element.closest('.plate')) return false;
        const { left, right, top, height } = element.getBoundingClientRect();
        const isCut = element.matches('.action, .brand p') && element.scrollWidth > element.clientWidth + 1;
        const isCovered =
          element.closest('header') && !element.contains(document.elementFromPoint(right - 4, top + height / 2));
        return left < 0 || right > innerWidth + 0.5 || isCut || isCovered;
      })
      .map((element) => `${innerWidth}: ${element.ariaLabel ?? element.textContent}`),
  );

async function expectToFit(page: Page, more = async (_width) => {}): Promise<void> {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    expect(await page.getByText('The enemy engine for TypeScript games').isVisible()).toBe(true);
    for (let opened = 0; opened < (width > 900 ? 1 : 2); opened++) {
      expect(await misfits(page)).toEqual([]);
      await more(width);
      if (width <= 900) await button(page, 'Panel').dispatchEvent('click');
    }
  }
}

async function clickMiddle(page: Page): Promise<void> {
  const stage = await page.locator('#stage').boundingBox();
  await page.mouse.click(stage.x + stage.width / 2, stage.y + stage.height / 2);
}

/** Stands between a page and a server, and can hold back all that the server says, as if it had frozen. */
async function freezable(url: string) {
  const sockets = [];
  let frozen = false;
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    sockets.push([near, far]);
    near
      .on('error', () => {})
      .pipe(far.on('error', () => {}))
      .pipe(near);
    if (frozen) near.cork();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets.flat()) socket.destroy();
    proxy.close();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    freeze(now) {
      frozen = now;
      for (const [near] of sockets) now ? near.cork() : near.uncork();
    },
  };
}

describeInBrowser('the page', () => {
  const playground = usePlayground(pen);

  it('says what Mobwright is, and fits every scene’s controls on every screen', SLOW, async () => {
    const page = await playground.open('#crypt?seed=1&paused&pilot=you', THRIFTY);
    await page.getByText('a monster to attack').waitFor();
    await expectToFit(page);
    for (const [address, ready] of [
      ['#arena?seed=1&paused', 'Play'],
      ['#swarm?count=1000&paused', 'WebAssembly'],
      ['#siege?seed=1&paused', 'Restart'],
      ['#design?paused', 'Run the lab'],
    ]) {
      await page.evaluate((hash) => location.assign(hash), address);
      await button(page, ready).waitFor();
      await expectToFit(page);
    }
    await press(button(page, 'Get started'));
    expect(await misfits(page)).not.toContainEqual(expect.stringContaining('manual'));
    expect(await labelled(page, 'Install').textContent()).toContain('npm install');
    const sample = (await labelled(page, 'Sample').textContent()).replace(/^import.*/, '');
    const play = `${sample}; for (let at = 0; at < 30; at++) frame(0.1); return world.count;`;
    expect(new Function('createWorld', 'definePack', play)(createWorld, definePack)).toBeGreaterThan(0);
    await press(page.getByRole('link', { name: 'Read the manual' }));
    await page.getByRole('navigation', { name: 'Contents' }).waitFor();
  });

  it('has a card that is true and leaves the game in sight, and keys that work after a drag', SLOW, async () => {
    const page = await playground.open('#replay', THRIFTY);
    await button(page, 'Open a recording').waitFor();
    await dropFile(page, recordEviction());
    await labelled(page, 'Verdict').getByText('Every tick').waitFor();
    await page.keyboard.press(',');
    const seek = (tick) => labelled(page, 'Position').fill(`${tick}`);
    await seek(50);
    await eventually(() => figure(page, 'Tick')).toBe(50);
    await clickMiddle(page);
    const card = labelled(page, 'Explanation');
    await card.getByText('next, as the oldest').waitFor();
    expect(await card.textContent()).toMatch(/factionenemies.*affixesgiant.*chill55.1 s left.*gnawReady in 55.1 s/);
    expect(await card.textContent()).not.toContain('leash');

    await expectToFit(page, async (width) => {
      const [box, stage] = [await card.boundingBox(), await page.locator('#stage').boundingBox()];
      expect(box.y, `${width}`).toBeGreaterThanOrEqual(stage.y);
      const isClear = box.x + box.width < stage.x + stage.width / 2 || box.y > stage.y + stage.height / 2;
      expect(isClear, `${width}`).toBe(true);
      const close = await button(page, 'Close').boundingBox();
      expect(close.y + close.height).toBeLessThanOrEqual(box.y + box.height);
    });
    await page.setViewportSize(THRIFTY.viewport);
    await seek(190);
    await card.getByText('Evicted: the pool was full').waitFor();
    await seek(0);
    await card.getByText('It has not spawned yet').waitFor();

    const track = await labelled(page, 'Position').boundingBox();
    await page.mouse.move(track.x + 8, track.y + track.height / 2);
    await page.mouse.down();
    await page.mouse.move(track.x + track.width / 4, track.y + track.height / 2);
    await page.mouse.up();
    await eventually(() => figure(page, 'Tick')).toBeGreaterThan(20);
    const dragged = await figure(page, 'Tick');
    await page.keyboard.press('ArrowRight');
    await eventually(async () => Math.round(((await figure(page, 'Tick')) - dragged) / 10)).toBe(5);

    await page.evaluate(() => location.assign('#swarm?count=1000&paused'));
    await labelled(page, 'Swarm size').click({ position: { x: 4, y: 10 }, force: true });
    await page.keyboard.press('p');
    await button(page, 'Pause').waitFor();
  });

  it('keeps the threat card up while the party pulls the next monster', SLOW, async () => {
    const page = await playground.open('#crypt?seed=1&at=0.5&paused', THRIFTY);
    await eventually(() => figure(page, 'Tick')).toBeGreaterThan(0);
    expect(await labelled(page, 'Threat').isVisible()).toBe(true);
    expect(await labelled(page, 'Threat of Hero').getAttribute('aria-valuenow')).toBe('0');
  });

  it('online, says why an attack is refused, shows your own player on top, and notices a freeze', SLOW, async () => {
    const proxy = await freezable(playground.server.url);
    const page = await playground.open('#meadow?pilot=you', { ...THRIFTY, deviceScaleFactor: 0.5 }, proxy.url);
    const status = labelled(page, 'Connection');
    await status.getByText('Online').waitFor();
    await page.getByText('on a monster to attack').waitFor();
    const { world } = playground.server.zones.get('meadow');
    world.updateEnemy(world.ids()[0], { immune: true });
    await eventually(async () => {
      await press(button(page, 'Attack Ghost'));
      return labelled(page, 'News').textContent();
    }).toContain('Ghost is immune to attacks');

    const ownColor = await page.locator('.badge path').nth(2).getAttribute('fill');
    const own = () => pixelsNear(page, ownColor.match(/[\d.]+/g).map(Number));
    const alone = await own();
    const me = world.player(world.players()[0]);
    // The next id has a very different colour.
    const other = await join(playground.server.url, { characterId: me.id + 1, characterName: 'Other' });
    onTestFinished(() => other.close());
    other.move(me.x, me.y + 2);
    await labelled(page, 'Health of Other').waitFor();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    expect(await own()).toBeGreaterThan(alone * 0.8);

    proxy.freeze(true);
    await status.getByText('not answering').waitFor({ timeout: 20_000 });
    proxy.freeze(false);
    await status.getByText('Online').waitFor();
  });
});
