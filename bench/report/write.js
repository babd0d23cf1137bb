import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { drawChart } from './chart.js';
import { figuresOf } from './figures.js';

/** @import { Check, Results } from '../types.js' */

const ROOT = new URL('../../', import.meta.url);
const PAGES = ['docs/performance.md', 'README.md'];
const CHART = 'docs/images/benchmark.svg';
const MARKED = /(<!-- bench:(\S+) -->).*?(<!-- \/bench -->)/gs;

/**
 * Draws the chart, and replaces whatever stands between `<!-- bench:NAME -->` and `<!-- /bench -->` in the pages.
 * @param {Results} results
 * @param {Check[]} checks
 */
export function writeDocs(results, checks) {
  const figures = figuresOf(results, checks);
  for (const page of PAGES) {
    const file = new URL(page, ROOT);
    const text = readFileSync(file, 'utf8').replace(
      MARKED,
      (_, /** @type {string} */ opening, /** @type {string} */ name, /** @type {string} */ closing) => {
        if (!figures[name])
          throw new Error(`${page} asks for "${name}"; the figures are ${Object.keys(figures).join(', ')}.`);
        return [opening, figures[name], closing].join('\n\n');
      },
    );
    writeFileSync(file, text);
  }
  mkdirSync(new URL('docs/images', ROOT), { recursive: true });
  writeFileSync(new URL(CHART, ROOT), drawChart(results));
}
