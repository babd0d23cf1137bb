import { beforeAll, expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { countPixels } from '../support/pixels.js';
import { install, numberIn, playing } from './example.js';

let Run: typeof import('../../examples/phaser/src/run.js').Run;
beforeAll(async () => {
  await install('phaser');
  ({ Run } = await import('../../examples/phaser/src/run.js'));
});

describeInBrowser('the Phaser example', () => {
  const game = playing('phaser');
  const click = (name) => game.page.getByRole('button', { name }).dispatchEvent('click');
  const notice = () => game.page.textContent('#notice');
  const started = () => expect.poll(() => numberIn(game.page, 'enemies')).toBeGreaterThan(30);
  const stored = () => game.page.evaluate(() => localStorage.getItem('lantern-save'));
  const hud = () => Promise.all(['time', 'kills', 'enemies', 'level'].map((id) => game.page.textContent(`#${id}`)));

  it('plays, saves, and after a reload loads the very same game and plays on', async () => {
    const { page } = game;
    await started();
    await page.keyboard.down('d');
    await expect.poll(() => click('Save').then(async () => Run.load(await stored()).hero.x)).toBeGreaterThan(100);
    await page.keyboard.up('d');
    // The hero outruns the bats, and they come into view once it stands.
    await expect.poll(() => countPixels(page, [155, 125, 230], [175, 140, 250])).toBeGreaterThan(100);
    await expect.poll(() => numberIn(page, 'kills')).toBeGreaterThan(2);
    await click('Pause');
    await click('Save');
    const [saved, shown] = [await stored(), await hud()];

    await page.reload();
    await started();
    await click('Load');
    expect(await hud()).toEqual(shown);
    await page.evaluate(() => localStorage.clear());
    await click('Save');
    expect(await stored()).toBe(saved);
    await click('Resume');
    await expect.poll(() => numberIn(page, 'kills')).toBeGreaterThan(Number(shown[1]));
  });

  it('says so when the save is missing or damaged', async () => {
    await started();
    await click('Load');
    expect(await notice()).toBe('There is no save yet.');
    await click('Save');
    const save = JSON.parse(await stored());
    const damaged = JSON.stringify({ ...save, snapshot: save.snapshot.slice(0, 400) });
    await game.page.evaluate((text) => localStorage.setItem('lantern-save', text), damaged);
    await click('Load');
    expect(await notice()).toMatch(/^The save could not be loaded: /);
  });
});

it('the Phaser example kills with all three weapons, and a loaded run goes on as its source', () => {
  const play = (run, seconds) => Array.from({ length: seconds * 10 }, () => run.advance(0.1, { x: 0, y: 0 })).flat();
  const source = Run.start(1);
  const deaths = play(source, 12).filter((event) => event.kind === 'died');
  expect(new Set(deaths.map((event) => event.tag))).toEqual(new Set(['arrow', 'aura', 'lightning']));
  const loaded = Run.load(source.save());
  for (const run of [source, loaded]) play(run, 5);
  expect(loaded.progress.kills).toBeGreaterThan(deaths.length);
  expect([loaded.world.hash(), loaded.progress]).toEqual([source.world.hash(), source.progress]);
});

it('the Phaser example plays the same game at 30 and at 240 frames a second', () => {
  const [slow, fast] = [30, 240].map((fps) => {
    const run = Run.start(1);
    for (let frame = 0; frame < 20 * fps; frame++) run.advance(1 / fps, { x: frame < 5 * fps ? 1 : 0, y: 0 });
    return { hash: run.world.hash(), ...run.progress };
  });
  expect(slow.kills).toBeGreaterThan(10);
  expect(fast).toEqual(slow);
});
