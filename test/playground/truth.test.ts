import { readFileSync } from 'node:fs';
import { meadow } from 'mobwright/packs';
import { replay } from 'mobwright/recording';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { button, eventually, figure, labelled, press, SLOW, usePlayground } from './harness.js';

describeInBrowser('what the scenes show is true', () => {
  const playground = usePlayground(meadow);

  it('a paused arena shows a surge and a boss at once, and announces only a ring that came', SLOW, async () => {
    // The pool is full by now, so that a surge changes no count.
    const page = await playground.open('#arena?seed=7&pilot=flee&paused&at=6');
    expect(await labelled(page, 'Leash').textContent()).toContain('“Refuse”');
    expect(await labelled(page, 'Notices').textContent()).toBe('');
    await press(button(page, 'Send a surge'));
    await eventually(() => figure(page, 'in the pool')).toBe(100);
    await labelled(page, 'Notices').getByText('Surrounded').waitFor();
    await page.evaluate(() => {
      const gl = WebGL2RenderingContext.prototype;
      const { drawArraysInstanced } = gl;
      gl.drawArraysInstanced = function (...args) {
        globalThis.drawn = true;
        drawArraysInstanced.apply(this, args);
      };
    });
    for (const name of ['Send a surge', 'Call the boss']) {
      await page.evaluate('globalThis.drawn = false');
      await press(button(page, name));
      await eventually(() => page.evaluate('globalThis.drawn')).toBe(true);
    }
    await labelled(page, 'Notices').getByText('Void Sentinel arrives').waitFor();

    await press(button(page, 'Refuse'));
    await press(button(page, 'Send a surge'));
    await page.getByText(/refused so far/).waitFor();
    expect(await labelled(page, 'Notices').textContent()).toBe('No room in the pool');
  });

  it('the swarm goes on recording through a change of kernel, and times the new one afresh', SLOW, async () => {
    const page = await playground.open('#swarm?seed=1&count=3000&paused');
    const step = async (tick) => {
      await press(button(page, 'Step'));
      await eventually(() => figure(page, 'Tick')).toBe(tick);
    };
    await press(button(page, 'Start recording'));
    await step(1);
    expect(await figure(page, 'ns an enemy')).toBeGreaterThan(0);
    await press(button(page, 'JavaScript'));
    await eventually(() => figure(page, 'ns an enemy')).toBe(0);
    await step(2);
    const [download] = await Promise.all([page.waitForEvent('download'), press(button(page, 'Save recording'))]);
    const { recording, difference } = replay(readFileSync(await download.path()));
    expect([recording.firstTick, recording.lastTick, difference]).toEqual([0, 2, undefined]);
  });
});
