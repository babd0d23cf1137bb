import { beforeAll, expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { countPixels } from '../support/pixels.js';
import { install, numberIn, playing } from './example.js';

beforeAll(() => install('three-keep'));

describeInBrowser('the Three.js example on several storeys', () => {
  const game = playing('three-keep');

  it('draws the horde, shuts its gates, and is won by climbing to the roof', async () => {
    const { page } = game;
    const click = (id) => page.evaluate((name) => document.getElementById(name).click(), id);
    await expect.poll(() => numberIn(page, 'enemies')).toBeGreaterThan(40);
    await expect.poll(() => countPixels(page, [60, 130, 20], [140, 230, 90])).toBeGreaterThan(100);
    await click('gates');
    await expect.poll(() => page.textContent('#gates')).toBe('Open the gates');

    await click('restart');
    for (const [index, height] of [0, 4.5, 9].entries()) {
      await click('guide');
      await expect.poll(() => numberIn(page, 'beacons')).toBe(index + 1);
      expect(Math.abs((await numberIn(page, 'height')) - height)).toBeLessThan(0.5);
    }
    await expect.poll(() => page.textContent('#notice')).toMatch(/The keep is yours/);
    expect(await numberIn(page, 'kills')).toBeGreaterThan(0);
  });
});
