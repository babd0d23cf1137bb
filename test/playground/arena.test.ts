import { meadow } from 'mobwright/packs';
import { expect, it } from 'vitest';
import { describeInBrowser, type Page } from '../support/browser.js';
import {
  button,
  eventually,
  figure,
  labelled,
  PHONE,
  pixelsNear,
  press,
  SLOW,
  THRIFTY,
  typePack,
  usePlayground,
} from './harness.js';

/** One harmless statue, 40 units to the right of the player: out of reach of its blades, and never stunned. */
const STATUE = `format: 1
name: gallery
player: { hp: 321, speed: 80, damage: 0 }
enemies:
  statue: { name: "<img src=x> Statue", hp: 500, radius: 6, aggro: never, statusImmune: true, data: { color: "#ff00ff" } }
spawns:
  - { enemy: statue, x: 40, y: 0, wanderRadius: 25 }
`;
const DEADLY = `format: 1
name: deadly
player: { hp: 10 }
enemies:
  reaper: { hp: 1000000, speed: 200, radius: 20, damage: 99, statusImmune: true }
spawns:
  - { enemy: reaper, x: 30, y: 0 }
`;

async function editPack(page: Page, text: string): Promise<void> {
  await press(button(page, 'Edit the pack'));
  await typePack(page, text);
}

describeInBrowser('the arena scene', () => {
  const playground = usePlayground(meadow);

  it('opens by itself, already fighting, and can be paused and stepped', SLOW, async () => {
    const page = await playground.open('');
    await page.getByText(/^[1-9]\d* kills$/).waitFor();
    expect(page.url()).toMatch(/#arena\?seed=\d+$/);

    await press(button(page, 'Pause'));
    await press(button(page, 'Restart'));
    await eventually(() => figure(page, 'Tick')).toBe(0);
    await press(button(page, 'Step'));
    await page.keyboard.press('.');
    await eventually(() => figure(page, 'Tick')).toBe(2);
  });

  it('shows evictions and leash jumps to a player who runs, and a thinning hunt without the leash', SLOW, async () => {
    const page = await playground.open('#arena?seed=7&pilot=flee');
    await press(button(page, '8×'));
    await eventually(() => figure(page, 'evicted')).toBeGreaterThan(0);
    await press(button(page, 'Refuse'));
    await page.getByText(/refused so far/).waitFor();
    await eventually(() => figure(page, 'leash jumps')).toBeGreaterThan(0);
    expect(await figure(page, 'near you')).toBeGreaterThan(0);

    await press(page.getByRole('switch', { name: 'Bring stragglers back' }));
    await eventually(() => figure(page, 'near you')).toBeLessThan(15);
    expect(await figure(page, 'in the pool')).toBeGreaterThan(85);
  });

  it('restarts with an edited pack, explains its enemy, and keeps it running through a mistake', SLOW, async () => {
    const page = await playground.open('#arena?seed=7&pilot=you&paused');
    await editPack(page, STATUE);
    await page.getByText('321 / 321').waitFor();

    await typePack(page, STATUE.replace('hp: 500', 'hp: lots'));
    await page
      .getByRole('alert')
      .getByText(/Line 5 enemies\.statue\.hp/)
      .waitFor();
    await press(button(page, 'Play'));
    await press(button(page, 'Engine'));
    await eventually(() => figure(page, 'Tick')).toBeGreaterThan(0);
    await press(button(page, 'Pause'));
    expect(await pixelsNear(page, [255, 30, 255])).toBeGreaterThan(20);

    const lineColor: [number, number, number] = [70, 140, 190];
    const before = await pixelsNear(page, lineColor);
    await press(page.getByRole('switch', { name: 'Draw what they think' }));
    await eventually(() => pixelsNear(page, lineColor)).toBeGreaterThan(before + 20);

    const stage = await page.locator('#stage').boundingBox();
    await page.mouse.click(stage.x + stage.width / 2 + 170, stage.y + stage.height / 2);
    const card = labelled(page, 'Explanation');
    await card.getByText('never fights').waitFor();
    expect(await card.getByRole('heading').textContent()).toBe('<img src=x> Statue');
    expect(await card.textContent()).toContain('home40, 0');
  });

  it('refuses an edit with room for too many, and pauses a run that stalls the page', SLOW, async () => {
    const page = await playground.open('#arena?seed=7&pilot=you&paused', THRIFTY);
    await editPack(page, STATUE.replace('wanderRadius: 25', 'count: 500000'));
    await labelled(page, 'Problems').getByText('it has 500,100 enemies').waitFor();
    await typePack(page, STATUE);
    await page.getByText('321 / 321').waitFor();
    await press(button(page, 'Play'));
    // Every frame now seems to take seconds.
    await page.evaluate(() => {
      let now = performance.now();
      performance.now = () => (now += 1000);
    });
    await page.getByText('its frames take too long').waitFor();
    await page.evaluate(() => delete performance.now);
    await press(button(page, 'Restart'));
    await eventually(() => figure(page, 'Tick')).toBe(0);
    await button(page, 'Play').waitFor();
  });

  it('hands over to the keys, offers upgrades, and offers a restart after death', SLOW, async () => {
    const page = await playground.open('#arena?seed=7&paused');
    await button(page, 'Play').waitFor();
    await page.keyboard.press('d');
    expect(await button(page, 'You').getAttribute('aria-pressed')).toBe('true');
    await press(button(page, '3×'));
    await press(button(page, 'Play'));
    const offer = page.getByRole('dialog', { name: 'Level 2' });
    await offer.waitFor();
    expect(await offer.getByRole('button').count()).toBe(3);
    const chosen = await offer.locator('b').first().textContent();
    await page.keyboard.press('1');
    await offer.waitFor({ state: 'hidden' });
    await labelled(page, 'Upgrades').getByTitle(chosen).waitFor();

    await editPack(page, DEADLY);
    await page.getByRole('dialog', { name: 'Overrun' }).waitFor();
    await press(button(page, 'Pause'));
    await press(button(page, 'Play again'));
    await page.getByText('10 / 10').waitFor();
    expect(page.url()).not.toMatch(/seed=7(&|$)/);
  });

  it('fits a phone, and flies by touch', SLOW, async () => {
    const page = await playground.open('#arena?seed=7', PHONE);
    await button(page, 'Panel').tap({ force: true });
    await editPack(page, STATUE);
    await page.getByText('321 / 321').waitFor();
    await button(page, 'Panel').tap({ force: true });
    expect(await page.evaluate(() => document.querySelector('header').scrollWidth)).toBe(390);

    const touch = await page.context().newCDPSession(page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 200, y: 500 }] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 120, y: 500 }] });
    await page.getByText(/Drag anywhere to fly/).waitFor();
    // The statue is left behind, until it is only a dot on the minimap.
    await eventually(() => pixelsNear(page, [255, 30, 255])).toBeLessThan(4);
  });
});
