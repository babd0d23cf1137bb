// Nothing that a user made is lost.
import { definePack } from 'mobwright';
import { openRecording } from 'mobwright/recording';
import { expect, it } from 'vitest';
import { describeInBrowser, type Page } from '../support/browser.js';
import {
  button,
  discard,
  downloaded,
  dropFile,
  eventually,
  figure,
  fileOf,
  labelled,
  packText,
  pickFile,
  press,
  SLOW,
  THRIFTY,
  typePack,
  usePlayground,
} from './harness.js';

const packWith = (hp) => `format: 1\nname: mine\nplayer: { hp: ${hp} }\nenemies:\n  rat: { hp: 5 }\n`;

const glade = definePack({
  format: 1,
  name: 'meadow',
  tickRate: 20,
  player: { radius: 35, damage: 50, attackInterval: 0.1, attackRange: 400 },
  enemies: { slime: { hp: 5, radius: 25, xp: 7, respawn: '1h', aggro: 'never' } },
  spawns: [{ enemy: 'slime', x: 200, y: 0 }],
});

async function editorText(page: Page): Promise<string> {
  await press(button(page, 'Edit the pack'));
  return packText(page);
}

describeInBrowser('what a user made', () => {
  const playground = usePlayground(glade);
  const ARENA = '#arena?seed=3&paused';

  it('keeps an edit through Revert, Watch it, a reload, a discarded tab and another tab’s edit', SLOW, async () => {
    const page = await playground.open(ARENA, THRIFTY);
    const original = await editorText(page);
    await typePack(page, packWith(321));
    await page.getByText('321 / 321').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    expect((await packText(page)).trimEnd()).toBe(packWith(321).trimEnd());
    const edited = await packText(page);

    await press(button(page, 'Revert'));
    await eventually(() => packText(page)).toContain(original.slice(0, 60));
    await page.reload();
    await press(button(page, 'Edit the pack'));
    await press(button(page, 'Undo revert'));
    await page.getByText('321 / 321').waitFor();

    await press(button(page, 'Engine'));
    await press(button(page, 'Watch it'));
    await labelled(page, 'Verdict').waitFor();
    await page.goBack();
    await page.getByText('321 / 321').waitFor();
    expect(await editorText(page)).toBe(edited);

    const other = await playground.visit(await page.context().newPage(), ARENA);
    expect(await editorText(other)).toBe(edited);
    await typePack(other, packWith(222));
    await other.getByText('222 / 222').waitFor();
    await other.close();
    await typePack(page, `${packWith(111)}unfinished: [`);
    await labelled(page, 'Problems').getByText(/Line/).first().waitFor();
    await discard(page);

    const next = await playground.visit(await page.context().newPage(), ARENA);
    expect(await editorText(next)).toContain('unfinished: [');
    const kept = await next.evaluate(() => Object.values(localStorage).join());
    expect(kept).toContain('hp: 222');
  });

  it('opens a dropped pack in the editor, refuses other files, and keeps a recording', SLOW, async () => {
    const page = await playground.open('#arena?seed=3&at=2&paused', THRIFTY);
    await eventually(() => figure(page, 'Tick')).toBeGreaterThan(100);
    const tick = await figure(page, 'Tick');
    await press(button(page, 'Edit the pack'));
    await typePack(page, 'half: [');
    const refusal = page.locator('#notices').getByRole('alert');
    const onEditor = { x: 700, y: 200 };
    for (const [name, bytes, words] of [
      ['notes.txt', 'buy milk', 'notes.txt is neither'],
      ['empty.mwrec', '', 'empty.mwrec is neither'],
      ['photo.png', new Uint8Array([137, 80, 78, 71, 0, 255]), 'photo.png is neither'],
      ['wide.yaml', Buffer.from(`\uFEFF${packWith(1)}`, 'utf16le'), 'save it as UTF-8'],
    ]) {
      await dropFile(page, fileOf(name, bytes), onEditor);
      await refusal.getByText(words).waitFor();
    }
    expect(await packText(page)).toContain('half: [');

    await dropFile(page, fileOf('mine.yaml', `\uFEFF${packWith(77).replaceAll('\n', '\r\n')}`));
    await eventually(() => packText(page)).toBe(packWith(77));
    await press(button(page, 'Undo'));
    expect(await packText(page)).toContain('half: [');
    expect(await figure(page, 'Tick')).toBe(tick);

    await press(button(page, 'Engine'));
    await press(button(page, 'Watch it'));
    await labelled(page, 'Verdict').waitFor();
    const saved = await downloaded(page, 'Save recording');
    await pickFile(page, 'Open another', fileOf('notes.txt', 'buy milk'));
    await refusal.getByText('notes.txt: this is not a recording').waitFor();
    await dropFile(page, fileOf('cut.mwrec', saved.subarray(0, 40)));
    await refusal.getByText('cut.mwrec:').waitFor();
    expect(await figure(page, 'Steps')).toBe(tick);
    await page.reload();
    expect(await figure(page, 'Steps')).toBe(tick);
    expect(openRecording(await downloaded(page, 'Save recording')).steps).toBe(tick);

    await pickFile(page, 'Open another', fileOf('copy.mwrec', saved));
    await labelled(page, 'Kept in this browser').getByText(`arena-${tick}.mwrec`).waitFor();
  });

  it('says so when the browser has no room for an edit, and keeps it while the page lasts', SLOW, async () => {
    const page = await playground.open(ARENA, THRIFTY);
    await press(button(page, 'Edit the pack'));
    await page.evaluate(() => {
      for (let size = 2 ** 23, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(`${key}`, 'x'.repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await typePack(page, packWith(321));
    await page.getByText('This browser will not keep your edits').waitFor();
    await press(page.getByRole('link', { name: 'Replay' }));
    await button(page, 'Open a recording').waitFor();
    await page.goBack();
    expect(await editorText(page)).toBe(packWith(321));
  });

  it('gives a new tab the character of one that was closed or discarded, but not of one in use', SLOW, async () => {
    const first = await playground.open('#meadow', THRIFTY);
    const tab = () =>
      first
        .context()
        .newPage()
        .then((page) => playground.visit(page, '#meadow?pilot=you'));
    const nameOf = (page: Page) => labelled(page, 'Your name').textContent();
    await eventually(() => figure(first, 'Experience')).toBe(7);
    const name = await nameOf(first);
    await first.close();

    const second = await tab();
    expect(await nameOf(second)).toBe(name);
    await eventually(() => figure(second, 'Experience')).toBe(7);
    const third = await tab();
    await eventually(async () => playground.server.zones.get('meadow').world.players()).toHaveLength(2);
    await third.close();
    await second.evaluate(() => new Promise((resume) => setTimeout(resume, 1100)));
    await discard(second);
    expect(await nameOf(await tab())).toBe(name);
  });
});
