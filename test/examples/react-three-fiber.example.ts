import { beforeAll, expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { countPixels, install, numberIn, playing } from './example.js';

describeInBrowser('the React Three Fiber example', () => {
  beforeAll(() => install('react-three-fiber'));
  const game = playing('react-three-fiber');

  it('draws the horde, scores kills while the ship flies, and starts over', async () => {
    const { page } = game;
    await expect.poll(() => numberIn(page, 'enemies')).toBeGreaterThan(30);
    await expect.poll(() => countPixels(page, [150, 30, 30], [255, 100, 110])).toBeGreaterThan(200);
    await page.keyboard.down('ArrowRight');
    await expect.poll(() => numberIn(page, 'score')).toBeGreaterThan(30);
    await page.keyboard.up('ArrowRight');
    // Read before the next frame, in which the new game may already score.
    const fresh = await page.getByRole('button', { name: 'New game' }).evaluate(async (button) => {
      button.click();
      await Promise.resolve();
      return ['score', 'enemies'].map((id) => document.getElementById(id).textContent);
    });
    expect(fresh).toEqual(['0', '48']);
  });
});
