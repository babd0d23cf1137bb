import { definePack } from 'mobwright';
import { expect, it } from 'vitest';
import { describeInBrowser, type Page } from '../support/browser.js';
import { button, eventually, figure, labelled, press, SLOW, serve, usePlayground } from './harness.js';

const SLIME = '<b>Slime</b>';
const SMALL = { viewport: { width: 640, height: 520 }, deviceScaleFactor: 0.5 };

const glade = definePack({
  format: 1,
  name: 'glade',
  tickRate: 20,
  player: { hp: 100, radius: 35, speed: 600, damage: 20, attackInterval: 0.3 },
  items: { jelly: { name: '<i>Jelly</i>' } },
  enemyDefaults: { behavior: 'melee', radius: 25, attackRange: 160 },
  enemies: {
    slime: { name: SLIME, hp: 50, xp: 7, respawn: '1h', drops: [{ item: 'jelly', chance: 1, quantity: 2 }] },
    ogre: { name: 'Ogre', hp: 1e6, damage: 500 },
  },
  spawns: [
    { enemy: 'slime', x: 300, y: 60, wanderRadius: 0 },
    { enemy: 'ogre', x: -300, y: 60, wanderRadius: 0 },
  ],
});

const online = (page: Page) => labelled(page, 'Connection').getByText('Online').waitFor();
const nameOf = (page: Page) => labelled(page, 'Your name').textContent();

describeInBrowser('the meadow scene', () => {
  const playground = usePlayground(glade);
  const players = () => playground.server.zones.get('glade').world.players();

  it('shows one tab’s walk and kill in another, and keeps the loot through a reload', SLOW, async () => {
    const hunter = await playground.open('#meadow?pilot=you', SMALL);
    await online(hunter);
    const [hunterId] = players();
    const watcher = await playground.visit(await hunter.context().newPage(), '#meadow?pilot=you');
    await online(watcher);
    expect(players()).toHaveLength(2);
    const name = await nameOf(hunter);
    const plateX = async () => (await labelled(watcher, `Health of ${name}`).first().boundingBox()).x;
    const startX = await plateX();

    await press(button(hunter, `Attack ${SLIME}`));
    await labelled(watcher, 'News').getByText(`${name} defeated ${SLIME}`).waitFor();
    await button(watcher, `Attack ${SLIME}`).waitFor({ state: 'detached' });
    await eventually(plateX).toBeGreaterThan(startX + 40);
    await labelled(hunter, 'News').getByText('<i>Jelly</i> ×2').waitFor();
    expect(await labelled(watcher, 'News').textContent()).not.toContain('Jelly');

    await hunter.mouse.click(120, 440);
    await eventually(plateX).toBeLessThan(startX - 40);
    await watcher.close();

    await hunter.reload();
    await online(hunter);
    await eventually(async () => players()).toEqual([hunterId]);
    await eventually(() => figure(hunter, 'Experience')).toBe(7);
    await press(button(hunter, 'Panel'));
    expect(await labelled(hunter, 'Inventory').innerText()).toMatch(/<i>Jelly<\/i>\s+×2/);
  });

  it('offers a respawn after death', SLOW, async () => {
    const page = await playground.open('#meadow?pilot=you', SMALL);
    await press(button(page, 'Attack Ogre'));
    await labelled(page, 'News')
      .getByText(`Ogre defeated ${await nameOf(page)}`)
      .waitFor();
    await press(button(page, 'Respawn'));
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await labelled(page, 'Health').getAttribute('aria-valuenow')).toBe('100');
  });

  it('says when the connection is lost, and plays on when the server is back', SLOW, async () => {
    const page = await playground.open('#meadow?pilot=you', SMALL);
    await online(page);
    const { port } = new URL(playground.server.url);
    await playground.server.close();
    await page.getByText('Connection lost').waitFor();
    playground.server = await serve(glade, Number(port));
    await online(page);
    await press(button(page, `Attack ${SLIME}`));
    await eventually(() => figure(page, 'Experience')).toBe(7);
    // The browser itself logs each attempt that the absent server refused.
    playground.complaints = playground.complaints.filter((text) => !/^WebSocket connection to|net::ERR_/.test(text));
  });
});
