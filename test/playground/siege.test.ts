import { meadow } from 'mobwright/packs';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { button, eventually, figure, labelled, press, SLOW, usePlayground } from './harness.js';

describeInBrowser('the siege scene', () => {
  const playground = usePlayground(meadow);

  it('has two armies, builds towers for gold, and says why it will not', SLOW, async () => {
    const page = await playground.open('#siege?seed=1&at=8&paused');
    await eventually(() => figure(page, 'raiders')).toBeGreaterThan(3);
    const [gold, defenders] = [await figure(page, 'gold'), await figure(page, 'defenders')];
    expect(defenders).toBeGreaterThan(8);
    const { x, y, width, height } = await page.locator('#stage').boundingBox();
    const click = (right, down) => page.mouse.click(x + width / 2 + right, y + height / 2 + down);
    const refusal = (text) => labelled(page, 'Notices').getByText(text).waitFor();

    await press(button(page, 'Mortar'));
    await click(-60, -48);
    await eventually(() => figure(page, 'gold')).toBe(gold - 70);
    expect(await figure(page, 'defenders')).toBe(defenders + 1);
    await click(-240, 0);
    await refusal('Not on a lane');
    await click(-240, -150);
    await refusal('Not on a wall');
    await click(-60, 48);
    await click(10, 48);
    await refusal('Not enough gold');
  });
});
