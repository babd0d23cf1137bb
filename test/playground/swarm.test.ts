import { meadow } from 'mobwright/packs';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { button, eventually, figure, labelled, pixelsNear, press, SLOW, usePlayground } from './harness.js';

describeInBrowser('the swarm scene', () => {
  const playground = usePlayground(meadow);

  it('follows the pointer, times steps apart from drawing, and changes kernels in mid-flight', SLOW, async () => {
    const page = await playground.open('#swarm?seed=1&count=3000');
    await eventually(() => figure(page, 'Chasers')).toBe(3000);
    await eventually(() => figure(page, 'ns an enemy')).toBeGreaterThan(0);
    await eventually(() => figure(page, 'ms to draw')).toBeGreaterThan(0);
    expect(await button(page, 'WebAssembly').getAttribute('aria-pressed')).toBe('true');
    expect(await pixelsNear(page, [255, 92, 124])).toBeGreaterThan(100);

    const tick = await figure(page, 'Tick');
    await press(button(page, 'JavaScript'));
    await eventually(() => figure(page, 'Tick')).toBeGreaterThan(tick + 20);
    expect(await button(page, 'JavaScript').getAttribute('aria-pressed')).toBe('true');

    await page.mouse.click(430, 300);
    const goalX = async () => Number(/goal(-?\d+)/.exec(await labelled(page, 'Explanation').textContent())?.[1]);
    await page.mouse.move(580, 300);
    await eventually(goalX).toBeGreaterThan(100);
    await page.mouse.move(8, 300);
    await eventually(goalX).toBeLessThan(-100);
  });

  it('draws 200,000 in one instanced call, and then gives way to another scene', SLOW, async () => {
    const page = await playground.open('#swarm?seed=1&count=1000&paused');
    await eventually(() => figure(page, 'Chasers')).toBe(1000);
    await page.evaluate(() => {
      const gl = WebGL2RenderingContext.prototype;
      const draw = gl.drawArraysInstanced;
      // The call is noted and then cut short: in software, each such frame would take seconds.
      gl.drawArraysInstanced = function (mode, first, corners, instances) {
        globalThis.mostInstances = Math.max(globalThis.mostInstances ?? 0, instances);
        draw.call(this, mode, first, corners, Math.min(instances, 1000));
      };
    });
    await labelled(page, 'Swarm size').press('End');
    await eventually(() => page.evaluate(() => globalThis.mostInstances)).toBe(200_000);
    expect(await figure(page, 'Chasers')).toBe(200_000);
    expect(page.url()).toContain('count=200000');

    await press(page.getByRole('link', { name: 'Arena' }));
    await page.getByText(/^[1-9]\d* kills$/).waitFor();
    await press(page.getByRole('link', { name: 'Meadow' }));
    await labelled(page, 'Connection').getByText('Online').waitFor();
  });
});
