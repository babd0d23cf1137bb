// The chart: how many enemies each engine gets through in a millisecond, on one linear scale. Frames come first.
import { titleOf } from '../peers/index.js';
import { FRAME_SCENES, HEADLINE_SIZE, SCENES } from '../scenes/index.js';
import { rounded, whole } from './tables.js';

/** @import { HeatResults, Measured } from '../types.js' */

const WIDTH = 880;
const MARGIN = 24;
const BARS_LEFT = 200;
const LONGEST_BAR = 500;
const ROW = 22;
const GROUP_HEAD = 36;
const TOP = 62;
/** The libraries are set up only to step, and only up to 10,000. */
const GROUPS = [
  ...FRAME_SCENES.map((scene) => ({ scene, count: HEADLINE_SIZE, head: SCENES[scene].title })),
  ...['spread', 'piled'].map((scene) => ({ scene, count: 10_000, head: `The step alone, ${scene}` })),
];

// It has a background of its own, so it can be read even where the page's theme is not the system's.
const STYLE = `
svg { --card: #fff; --edge: #d1d9e0; --ink: #1f2328; --faint: #59636e; --ours: #0969da; --peer: #9aa4af }
@media (prefers-color-scheme: dark) {
  svg { --card: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --faint: #9198a1; --ours: #4493f8; --peer: #656c76 }
}
text { font: 13px system-ui, sans-serif; fill: var(--ink) }
.title { font-size: 17px } .title, .head { font-weight: 600 } .note { fill: var(--faint) }
.card { fill: var(--card); stroke: var(--edge) } .ours { fill: var(--ours) } .peer { fill: var(--peer) }
`;
const TITLE = 'Enemies stepped, queried and copied for the renderer in a millisecond';
const SUBTITLE = 'Longer is faster. Overlap is the mean depth of touching pairs, in radii: lower is better.';

/** @param {Measured} entry */
const rate = ({ nanoseconds }) => 1e6 / nanoseconds;

/**
 * @param {Measured} entry
 * @param {number} top
 * @param {number} scale
 */
function bar(entry, top, scale) {
  const length = Math.max(1, rate(entry) * scale).toFixed(1);
  const kind = entry.engine === 'mobwright' || entry.engine === 'js' ? 'ours' : 'peer';
  return [
    `<text x="${BARS_LEFT - 10}" y="${top + 13}" text-anchor="end">${titleOf(entry.engine)}</text>`,
    `<rect class="${kind}" x="${BARS_LEFT}" y="${top}" width="${length}" height="${ROW - 5}" rx="2"/>`,
    `<text x="${BARS_LEFT + Number(length) + 8}" y="${top + 13}">${rounded(Math.round(rate(entry)))}` +
      `<tspan class="note" dx="10">overlap ${entry.overlap.toFixed(2)}</tspan></text>`,
  ];
}

/** @param {HeatResults} results */
export function drawChart({ heats }) {
  // The floor does not separate, and its bar would dwarf the rest.
  const groups = GROUPS.map(({ scene, count, head }) => ({
    head: `${head}: ${whole(count)} chasers`,
    entries: heats[scene].filter((entry) => entry.count === count && entry.engine !== 'floor'),
  }));
  const scale = LONGEST_BAR / Math.max(...groups.flatMap(({ entries }) => entries.map(rate)));
  const shapes = [];
  let top = TOP;
  for (const { head, entries } of groups) {
    top += GROUP_HEAD;
    shapes.push(`<text class="head" x="${MARGIN}" y="${top - 9}">${head}</text>`);
    for (const entry of entries.toSorted((a, b) => rate(b) - rate(a))) {
      shapes.push(...bar(entry, top, scale));
      top += ROW;
    }
  }
  const height = top + MARGIN - 5;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${TITLE}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="card" x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8"/>`,
    `<text class="title" x="${MARGIN}" y="34">${TITLE}</text>`,
    `<text class="note" x="${MARGIN}" y="55">${SUBTITLE}</text>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}
