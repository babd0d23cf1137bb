import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { meadow } from 'mobwright/packs';
import { parsePack } from 'mobwright/yaml';
import { expect, it } from 'vitest';
import { designCommand } from '../cli/run.js';
import { describeInBrowser, type Page } from '../support/browser.js';
import {
  button,
  downloaded,
  eventually,
  fileOf,
  labelled,
  packText,
  pickFile,
  pixelsNear,
  press,
  SLOW,
  THRIFTY,
  typePack,
  usePlayground,
} from './harness.js';

const DESK = {
  ...THRIFTY,
  viewport: { width: 920, height: 600 },
  permissions: ['clipboard-read', 'clipboard-write'],
};
const OGRE = `format: 1
name: den
tickRate: 10
player: { damage: 10, attackRange: 50, speed: 30 }
enemies:
  ogre:
    name: <b>Ogre</b> é
    hp: 100
    shot: { every: 1s, range: 90, speed: 60, damage: 4 }
`;
const MAGE = `format: 1
name: tower
tickRate: 10
player: { skills: [frost] }
statuses: { chill: { seconds: 9s } }
skills:
  hex: { every: 0.2s, do: { status: chill } }
  bite: { every: 0.1s, range: 2, do: { damage: 1 } }
  nova: { every: 5s, do: { damage: 1 } }
  frost: { every: 5s, manual: true, do: { status: chill } }
enemies:
  mage: { hp: 100, skills: [hex, bite], phases: [{ below: 95%, skills: [nova] }] }
`;
const linkOf = (text) => `#design?against=dummy&paused&pack=${deflateSync(text).toString('base64url')}`;
const textOf = (page: Page, label: string) => labelled(page, label).textContent();
const health = (page: Page, words: string) => eventually(() => textOf(page, 'Enemy health')).toBe(words);

describeInBrowser('the workbench', () => {
  const playground = usePlayground(meadow);

  it('helps with an edit, applies it to the running fight, measures it, and shares it', SLOW, async () => {
    const page = await playground.open(linkOf(OGRE), DESK);
    await health(page, '100 / 100');
    await press(button(page, 'Hit it'));
    await health(page, '90 / 100');

    await page.getByText('every', { exact: true }).hover();
    await page.locator('.cm-tooltip-hover').getByText('Seconds, or text such as 500ms').waitFor();
    await typePack(page, OGRE.replace('hp: 100', 'hp: lots'));
    expect(await page.locator('.cm-lintRange-error').textContent()).toBe('lots');
    await typePack(page, `${OGRE}    data: { color: #ff0000 }\n    xp: 1\n`);
    await labelled(page, 'Problems')
      .getByText(/Line 10 .*needs quotes/)
      .waitFor();
    await typePack(
      page,
      `${OGRE}    tier: ELITT\n    weight: 0\n    data: { color: reddish }\nwaves: { phases: [{ at: 1h, every: 1s }] }\n`,
    );
    await labelled(page, 'Problems')
      .getByText(/Line 11 .*weight/)
      .waitFor();
    await labelled(page, 'Problems')
      .getByText(/Line 12 .*no colour/)
      .waitFor();

    await typePack(page, OGRE);
    await eventually(() => textOf(page, 'Problems')).toBe('');
    await health(page, '100 / 100');
    await press(button(page, 'Hit it'));
    await health(page, '90 / 100');
    await typePack(page, `${OGRE.replace('hp: 100', 'hp: 200')}    `);
    await page.keyboard.type('defe');
    await page.getByRole('option', { name: 'defense' }).click();
    await page.keyboard.type('2');
    // A restart would have healed it.
    await health(page, '180 / 200');
    const edited = await packText(page);
    expect(parsePack(edited).types[0].defense).toBe(2);

    await press(button(page, 'Run the lab'));
    const row = page.getByRole('row', { name: /Time to kill/ });
    const [before, after, change] = await row.waitFor().then(() => row.getByRole('cell').allTextContents());
    // Ten swings of 10, and then 25 of 8, a second apart.
    expect([before, after, change]).toEqual(['9 s', '24 s', '+167% clear']);
    await page.getByRole('table', { name: 'Damage by skill' }).getByText('shot').waitFor();

    expect(`${await downloaded(page, 'Download')}`).toBe(edited);
    await press(button(page, 'Copy link'));
    await page.getByText('Copied a link').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.reload();
    expect(await packText(page)).toBe(edited);
    await page.close();

    const friend = await playground.open(`${new URL(link).hash}&paused`, DESK);
    await health(friend, '200 / 200');
    expect(await packText(friend)).toBe(edited);
    expect(await textOf(friend, 'Enemy')).toBe('<b>Ogre</b> é');
    expect(await button(friend, 'Dummy').getAttribute('aria-pressed')).toBe('true');
  });

  it('says why each skill waits, and shows statuses, phases and the player’s own skills', SLOW, async () => {
    const page = await playground.open(linkOf(MAGE), DESK);
    const says = (lane, words) => eventually(() => textOf(page, lane)).toContain(words);
    await says('hex', 'Ready in 0.2 s');
    await says('nova', 'It comes in phase 2');
    for (let step = 1; step <= 4; step++) await page.keyboard.press('.');
    await says('bite', 'beyond its range of 2');
    await says('player: chill', 's left');
    await page.keyboard.press('1');
    await says('chill', 's left');
    await says('player: frost', 'Ready in');
    await press(button(page, 'Hit it'));
    await says('nova', 'Ready');
    await says('bite', 'It ended with phase 1');
  });

  it('draws a blast that has no warning, and keeps a pack that another is pasted over', SLOW, async () => {
    const blast = '{ every: 0.1s, do: { area: { radius: 12, do: { damage: 0 } } }, data: { color: magenta } }';
    const page = await playground.open(linkOf(`${OGRE}    skills: [${blast}]\n`), { ...DESK, deviceScaleFactor: 0.5 });
    await health(page, '100 / 100');
    const magenta = () => pixelsNear(page, [200, 20, 220]);
    const before = await magenta();
    await page.keyboard.press('.');
    await page.keyboard.press('.');
    await eventually(magenta).toBeGreaterThan(before + 50);

    for (const text of [OGRE.replace('den', 'lair'), OGRE, MAGE]) await typePack(page, text);
    await press(button(page, 'Gallery'));
    const kept = labelled(page, 'Your packs, kept in this browser').locator('b');
    await eventually(() => kept.allTextContents()).toEqual(['tower', 'den']);
  });

  it('frames a new enemy even if another change overtakes its start', SLOW, async () => {
    const giant = '  giant: { hp: 9, radius: 60, data: { color: magenta, figure: slime } }\n';
    const page = await playground.open(linkOf(OGRE + giant), { ...DESK, deviceScaleFactor: 0.5 });
    await health(page, '100 / 100');
    await page.evaluate(() => {
      const [enemy, bot] = document.querySelectorAll('.fight-bar select');
      enemy.value = 'giant';
      for (const list of [enemy, bot]) list.dispatchEvent(new Event('change'));
    });
    await health(page, '9 / 9');
    expect(await pixelsNear(page, [230, 20, 230])).toBeGreaterThan(30);
  });

  it('opens files and examples without losing an edit, and outlives bad links and heavy packs', SLOW, async () => {
    const page = await playground.open('#design?paused', DESK);
    await typePack(page, OGRE);
    await pickFile(page, 'Open', fileOf('notes.txt', 'buy milk'));
    await page.getByText('notes.txt: it is not a pack').waitFor();
    await pickFile(
      page,
      'Open',
      fileOf('cave.json', JSON.stringify({ format: 1, name: 'cave', enemies: { bat: { hp: 7 } } })),
    );
    await eventually(() => textOf(page, 'Pack name')).toBe('cave');
    await press(button(page, 'Gallery'));
    await press(labelled(page, 'Whole games').getByRole('button', { name: /^Meadow/ }));
    await eventually(() => textOf(page, 'Pack name')).toBe('meadow');
    await press(button(page, 'Gallery'));
    await press(page.getByRole('button', { name: /^den/ }));
    await eventually(() => packText(page)).toBe(OGRE);

    const follow = (hash) => page.evaluate((to) => location.assign(to), hash);
    await follow(linkOf(OGRE).slice(0, -9));
    await page.getByText('This link is damaged').waitFor();
    await follow(linkOf(' '.repeat(20_000_000)));
    await page.getByText('this one holds more').waitFor();
    expect(await packText(page)).toBe(OGRE);

    const horde = `${OGRE}pool: { capacity: 10000 }\nwaves: { phases: [{ at: 0, every: 0.1s, count: 10000 }] }\n`;
    await follow(linkOf(OGRE.replace('<b>', 'W'.repeat(5000))));
    await labelled(page, 'Problems').getByText('longer than 200').waitFor();
    await follow(linkOf(horde.replace('hp: 100', 'hp: 100\n    weight: 1')).replace('&paused', ''));
    await labelled(page, 'Stopped').getByText('too heavy').waitFor();
    await typePack(page, OGRE);
    await labelled(page, 'Stopped').waitFor({ state: 'hidden' });
    await health(page, '100 / 100');
  });

  it('gives up a worker that never answers, and starts another for the next edit', SLOW, async () => {
    const page = await playground.open('#replay', DESK);
    await page.clock.install();
    const stuck = {
      contentType: 'text/javascript',
      body: 'onmessage = ({ data: { id } }) => { postMessage({ id, progress: 0 }); for (;;); };',
    };
    await page.context().route('**/assets/main-*.js', (route) => route.fulfill(stuck), { times: 1 });
    await page.evaluate((hash) => location.assign(hash), linkOf(OGRE));
    await labelled(page, 'Pack YAML').waitFor();
    await eventually(() => page.clock.fastForward(31_000).then(() => textOf(page, 'Problems'))).toContain('too heavy');
    await typePack(page, OGRE.replace('100', '50'));
    await health(page, '50 / 50');
  });

  it('edits the file of mobwright design, and never overwrites what another program wrote', SLOW, async () => {
    const own = `include: more.yaml\n${OGRE}`;
    const path = fileOf('pack.yaml', own);
    writeFileSync(join(dirname(path), 'more.yaml'), 'enemies: { imp: { hp: 3 } }');
    const onDisk = async () => readFileSync(path, 'utf8');
    const address = new URL((await designCommand([dirname(path)])).url);
    const page = await playground.open(`${address.hash}&paused&enemy=ogre`, DESK, address.origin);
    await health(page, '100 / 100');
    expect(await textOf(page, 'Enemy')).toContain('imp');

    await typePack(page, own.replace('100', '150'));
    await page.reload();
    await health(page, '150 / 150');
    expect([await textOf(page, 'Pack name'), await onDisk()]).toEqual(['pack.yaml (unsaved)', own]);
    await page.keyboard.press('ControlOrMeta+s');
    await eventually(onDisk).toBe(own.replace('100', '150'));
    await page.getByText(`Saved ${path}`).waitFor();

    writeFileSync(path, own.replace('100', '160'));
    await health(page, '160 / 160');
    await typePack(page, own.replace('100', '170'));
    writeFileSync(path, own.replace('100', '180'));
    await press(button(page, 'Save'));
    await button(page, 'Save mine').waitFor();
    expect(await onDisk()).toContain('180');
    await press(button(page, 'Save mine'));
    await eventually(onDisk).toContain('170');
    expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('hp: 180');
    // The browser itself logs the refusal.
    playground.complaints = playground.complaints.filter((text) => !text.includes('409'));

    await page.getByText(`Saved ${path}`).waitFor();
    await press(button(page, 'Copy link'));
    await page.getByText('Copied a link').waitFor();
    await page.goto(`${await page.evaluate(() => navigator.clipboard.readText())}&paused`);
    await eventually(() => textOf(page, 'Pack name')).toBe('den');
    expect(await textOf(page, 'Pack YAML')).not.toContain('include');
    expect(await button(page, 'Save').count()).toBe(0);
    await press(page.getByRole('link', { name: 'Meadow' }));
    await page.getByText('This scene needs a server').waitFor();
  });
});
