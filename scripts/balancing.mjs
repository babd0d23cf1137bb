// npm run docs -- balancing: plays the question in docs/balancing.md, and rewrites that page's table and pictures.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { renderReport, study } from '../dist/lab/index.js';
import { arena } from '../dist/packs/index.js';
import { launchChromium } from '../tools/chromium.js';

/** @param {string} path */
const inDocs = (path) => fileURLToPath(new URL(`../docs/${path}`, import.meta.url));

const result = await study(arena, {
  bot: 'flee',
  runs: 20,
  near: 500,
  set: { 'leash.distance': [750, 9999], 'pool.overflow': ['evict-oldest', 'evict-farthest', 'refuse'] },
  workers: availableParallelism(),
});

/** @param {number} value */
const signed = (value) =>
  value
    .toLocaleString('en-US', { signDisplay: 'always', minimumFractionDigits: 1, maximumFractionDigits: 1 })
    .replace('-', '−');
const rows = result.variants.map(({ set, summary, differences }) => {
  const cells = /** @type {const} */ (['near', 'damageTaken']).flatMap((name) => {
    const found = differences.find(({ measure }) => measure === name);
    const change =
      found && `${signed(found.difference)} (${found.interval?.map(signed).join(' to ')}), ${found.verdict}`;
    return [summary[name]?.mean.toFixed(1), change ?? 'baseline'];
  });
  return [set['leash.distance'], `\`${set['pool.overflow']}\``, ...cells, summary.survival?.censored];
});
const head = ['Leash', 'Overflow', 'Enemies near', 'Difference', 'Damage taken', 'Difference', 'Runs survived'];
const table = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const manual = readFileSync(inDocs('balancing.md'), 'utf8');
writeFileSync(
  inDocs('balancing.md'),
  manual.replace(/(<!-- balancing -->).*(<!-- \/balancing -->)/s, `$1\n\n${table}\n\n$2`),
);
console.log([table, ...result.findings].join('\n'));

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 850 } });
  await page.setContent(renderReport(result));
  const chart = page.locator('figure', { hasText: 'Enemies near the player' });
  await chart.screenshot({ path: inDocs('images/balancing.png') });
  await page.getByRole('button').nth(1).click();
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({
    path: inDocs('images/report.png'),
    fullPage: true,
    clip: { x: 0, y: 0, width: 1100, height: 1130 },
  });
} finally {
  await browser.close();
}
