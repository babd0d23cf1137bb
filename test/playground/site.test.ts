import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { meadow } from 'mobwright/packs';
import sirv from 'sirv';
import { expect, it, onTestFinished } from 'vitest';
import { PAGES, ROOT } from '../docs/pages.js';
import { describeInBrowser } from '../support/browser.js';
import { eventually, labelled, press, SLOW, THRIFTY, usePlayground } from './harness.js';

const SITE = join(ROOT, 'dist/site');

it.each(['site', 'web'])(
  'has every page of the manual in dist/%s, with no broken link, anchor or picture',
  (folder) => {
    const manual = join(ROOT, 'dist', folder, 'manual');
    const paths = readdirSync(manual, { recursive: true }).filter((path) => path.endsWith('.html'));
    const pages = new Map(paths.map((path) => [join(manual, path), readFileSync(join(manual, path), 'utf8')]));
    const docs = PAGES.map(({ path }) => path).filter((path) => path.startsWith('docs/'));
    expect(paths).toEqual(expect.arrayContaining(docs.map((path) => path.replace(/md$/, 'html'))));
    const broken = [...pages].flatMap(([path, html]) =>
      [...html.matchAll(/(?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"/g)]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(path), file) : path;
          return !existsSync(target) || (anchor && pages.get(target)?.includes(`id="${anchor}"`) === false);
        })
        .map(([link]) => `${path}: ${link}`),
    );
    expect(broken).toEqual([]);
    expect([...pages.values()].join().includes('.jpg"')).toBe(folder === 'site');
  },
);

describeInBrowser('the static site', () => {
  const playground = usePlayground(meadow);

  it(
    'works from a folder of any host: a pack of the manual runs, and the online scene explains itself',
    SLOW,
    async () => {
      const files = sirv(SITE, { dev: true });
      const host = createServer((request, response) => {
        if (!request.url.startsWith('/my/game/')) return response.writeHead(404).end();
        request.url = request.url.slice('/my/game'.length);
        return files(request, response);
      });
      await once(host.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void host.close());
      const page = await playground.open(
        'manual/docs/workbench.html',
        THRIFTY,
        `http://127.0.0.1:${host.address().port}/my/game`,
      );
      await page.getByRole('link', { name: 'Open in the workbench' }).first().click();
      await eventually(() => labelled(page, 'Enemy health').textContent()).toMatch(/\d+ \/ \d+/);
      expect(await labelled(page, 'Problems').textContent()).toBe('');
      await press(page.getByRole('link', { name: 'Meadow' }));
      await page.getByText('This scene needs a server').waitFor();
    },
  );
});
