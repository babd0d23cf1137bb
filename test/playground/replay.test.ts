import { survivors } from 'mobwright/games';
import { meadow } from 'mobwright/packs';
import { Playback, replay } from 'mobwright/recording';
import { expect, it } from 'vitest';
import { recordGame } from '../scenes/recorded-game.js';
import { describeInBrowser } from '../support/browser.js';
import {
  button,
  downloaded,
  dropFile,
  eventually,
  figure,
  fileOf,
  labelled,
  pixelsNear,
  press,
  SLOW,
  usePlayground,
} from './harness.js';

const drop = (page, name, bytes) => dropFile(page, fileOf(name, bytes));

describeInBrowser('recordings in the playground', () => {
  const playground = usePlayground(meadow);

  it('saves a scene as a file that Node replays, and plays, scrubs and inspects what is dropped', SLOW, async () => {
    const page = await playground.open('#arena?seed=3&at=12&paused');
    const saved = await downloaded(page, 'Save recording');
    const { recording, difference } = replay(saved, { systems: survivors.systems });
    expect([recording.firstTick, Math.round(recording.seconds), difference]).toEqual([0, 12, undefined]);

    await drop(page, '<img src=x>.mwrec', saved);
    await press(page.getByRole('toolbar', { name: 'Timeline' }).getByRole('button', { name: '16×' }));
    await labelled(page, 'Verdict').getByText('Every tick plays as it was recorded').waitFor();
    await eventually(() => figure(page, 'Tick')).toBe(recording.lastTick);
    expect(await page.title()).toContain('<img src=x>.mwrec');
    // The page has the arena's system, so nothing stands in for it, and its gems are drawn.
    expect(await labelled(page, 'Cautions').textContent()).toBe('');
    expect(await pixelsNear(page, [92, 242, 196])).toBeGreaterThan(0);

    await labelled(page, 'Position').fill('401');
    await press(button(page, 'Step back'));
    await eventually(() => figure(page, 'Tick')).toBe(400);
    const playback = new Playback(saved, { systems: survivors.systems });
    playback.seek(400);
    expect(await figure(page, 'Enemies')).toBe(playback.world.count);
    // The camera is on the player, and a tap picks whoever is within a thumb's width of it.
    const stage = await page.locator('#stage').boundingBox();
    for (let zoom = 0; zoom < 4; zoom++) await button(page, 'Zoom out').dispatchEvent('click');
    const { x, y } = playback.world.player(playback.world.players()[0]);
    const nearest = playback.world.explain(playback.world.nearest(x, y));
    const tapMiddle = async () => {
      await page.mouse.click(stage.x + stage.width / 2, stage.y + stage.height / 2);
      return labelled(page, 'Explanation').textContent();
    };
    await eventually(tapMiddle).toContain(`world.explain(${nearest.id})`);
    await labelled(page, 'Position').fill('0');
    await eventually(() => figure(page, 'Tick')).toBe(0);

    await drop(page, 'cut.mwrec', recordGame().subarray(0, -5));
    await labelled(page, 'Cautions')
      .getByText(/From tick \d+, this is not what was recorded.*“weave”.*cut short after tick 230/)
      .waitFor();

    await drop(page, 'notes.txt', Buffer.from('format: 1'));
    expect(await page.getByRole('alert').textContent()).toContain('notes.txt is neither a recording nor a pack');
  });
});
