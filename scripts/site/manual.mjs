// Turns the README, and all that it leads to, into web pages. They lie as their sources do, so links stay relative.
import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { Marked } from 'marked';
import { codeBlock, escapeHtml } from './code-blocks.mjs';

/** @typedef {{ path: string, title: string, body: string }} Page */

const HOME = 'README.md';

/** @param {string} path */
const outputOf = (path) => `${path.replace(/README\.md$/, 'index').replace(/\.md$/, '')}.html`;

/** @param {string} path */
const statOf = (path) => statSync(path, { throwIfNoEntry: false });

/** The way from a page to the manual's folder. @param {string} path */
const upFrom = (path) => '../'.repeat(path.split('/').length - 1);

/** As GitHub makes it, so that one link works in both places. @param {string} heading */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/**
 * @param {string} path
 * @param {(file: string) => void} onLink Hears each file that the page links to.
 * @param {(file: string) => boolean} onPicture Hears each picture, and says whether to show it.
 * @returns {Page}
 */
function renderPage(path, onLink, onPicture) {
  const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  const playground = `${upFrom(path)}../index.html`;
  if (!path.endsWith('.md')) {
    const code = codeBlock(text, posix.extname(path).slice(1), playground);
    return { path, title: path, body: `<h1>${escapeHtml(path)}</h1>${code}` };
  }
  /** @param {string} href */
  const beside = (href) => posix.join(posix.dirname(path), href);
  const marked = new Marked().use({
    renderer: {
      code: ({ text, lang = '' }) => codeBlock(text, lang, playground),
      heading({ tokens, text, depth }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      image: ({ href, text }) => (onPicture(beside(href)) ? false : `<i>Picture: ${escapeHtml(text)}</i>`),
      link({ href, tokens }) {
        const [, file, anchor] = /^([^#:]+)(#.*|)$/.exec(href) ?? [];
        if (!file) return false;
        const target = statOf(beside(file))?.isDirectory() ? posix.join(beside(file), HOME) : beside(file);
        const words = this.parser.parseInline(tokens);
        // A build may lack parts of the checkout, as the Docker image's does.
        if (!statOf(target)) return words;
        onLink(target);
        return `<a href="${escapeHtml(upFrom(path) + outputOf(target) + anchor)}">${words}</a>`;
      },
    },
  });
  const title = /^# (.*)/m.exec(text)?.[1].replaceAll('`', '') ?? path;
  return { path, title, body: marked.parse(text, { async: false }) };
}

/**
 * @param {Page} page
 * @param {Page[]} contents
 */
function frame({ path, title, body }, contents) {
  const up = upFrom(path);
  const links = contents.map((other) => {
    const current = other.path === path ? ' aria-current="page"' : '';
    return `<a href="${up}${outputOf(other.path)}"${current}>${escapeHtml(other.title)}</a>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} · Mobwright manual</title>
<link rel="icon" href="${up}logo.svg" type="image/svg+xml">
<link rel="stylesheet" href="${up}manual.css">
<header>
<a class="brand" href="${up}index.html"><img src="${up}logo.svg" alt="" width="26" height="26"><span>mobwright</span></a>
<a class="to-contents" href="#contents">Contents</a>
<a href="${up}../index.html">Playground</a>
<a href="${up}../index.html#design">Workbench</a>
</header>
<main>${body}</main>
<nav id="contents" aria-label="Contents">${links.join('\n')}</nav>
</html>
`;
}

/**
 * Every file of the manual, by its path in the manual's folder.
 * @param {boolean} withPhotographs Without them, only drawings in SVG are shown.
 */
export function manualFiles(withPhotographs) {
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  files.set('logo.svg', readFileSync('web/logo.svg')).set('manual.css', readFileSync('scripts/site/manual.css'));
  /** @param {string} file */
  const addPicture = (file) => {
    const shown = (withPhotographs || file.endsWith('.svg')) && statOf(file) !== undefined;
    if (shown) files.set(file, readFileSync(file));
    return shown;
  };
  const paths = new Set([HOME]);
  const pages = [];
  // A set visits what is added to it meanwhile, so this follows every link.
  for (const path of paths) pages.push(renderPage(path, (file) => paths.add(file), addPicture));
  // The README's table of pages, which comes last in it, gives the order.
  const readme = readFileSync(HOME, 'utf8');
  /** @param {Page} page */
  const rank = ({ path }) => (path === HOME ? 0 : readme.lastIndexOf(`](${path})`) + 1 || readme.length);
  const contents = pages.filter(({ path }) => /^(docs\/.*|(examples\/)?README)\.md$/.test(path));
  contents.sort((a, b) => rank(a) - rank(b));
  for (const page of pages) files.set(outputOf(page.path), frame(page, contents));
  return files;
}
