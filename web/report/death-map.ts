import { el, svg } from '../ui/dom.js';
import type { PanelOf } from './model.js';

type Chart = PanelOf<'map'>;

/** Each run of blocked cells in a row, as one rectangle of a path. */
function wallPath({ cell, x, y, rows }: NonNullable<Chart['grid']>): string {
  const runs = rows.flatMap((text, row) =>
    [...text.matchAll(/#+/g)].map(({ index, 0: run }) => {
      const width = run.length * cell;
      return `M${x + index * cell} ${y + row * cell}h${width}v${cell}h${-width}z`;
    }),
  );
  return runs.join('');
}

/** The rectangle that holds the walls, the spawn points and the deaths, as left, top, width and height. */
function extentOf({ grid, square, homes, enemies, bot }: Chart): number[] {
  const places = [...homes.map(({ x, y }) => [x, y]), ...enemies, ...bot];
  const corners = places.flatMap(([x, y]) => [-square, square].map((margin) => [x + margin, y + margin]));
  if (grid)
    corners.push([grid.x, grid.y], [grid.x + grid.rows[0].length * grid.cell, grid.y + grid.rows.length * grid.cell]);
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]).sort((a, b) => a - b));
  return [xs[0], ys[0], xs[xs.length - 1] - xs[0], ys[ys.length - 1] - ys[0]];
}

export function drawMap(chart: Chart): HTMLElement {
  const { grid, homes, enemies, bot } = chart;
  const [left, top, width, height] = extentOf(chart);
  // On a vast map, a true square would be too small to see.
  const side = Math.max(chart.square, Math.max(width, height) / 120);
  const tip = (text: string): SVGElement => svg('title', {}, document.createTextNode(text));
  const [mostKills, mostDeaths] = [enemies, bot].map((places) =>
    places.reduce((most, place) => Math.max(most, place[2]), 0),
  );

  const image = svg('svg', { viewBox: `${left} ${top} ${width} ${height}`, role: 'img', 'aria-label': chart.title });
  if (grid) image.append(svg('path', { class: 'wall', d: wallPath(grid) }));
  for (const [x, y, count] of enemies) {
    const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    const opacity = 0.12 + 0.88 * Math.sqrt(count / mostKills);
    image.append(svg('rect', { class: 'kills', ...box, opacity }, tip(`Enemies killed near ${x}, ${y}: ${count}`)));
  }
  for (const [cx, cy, count] of bot) {
    const r = side * (0.15 + 0.35 * Math.sqrt(count / mostDeaths));
    image.append(svg('circle', { class: 'deaths', cx, cy, r }, tip(`Deaths of the bot near ${cx}, ${cy}: ${count}`)));
  }
  for (const { x, y, label } of homes) {
    image.append(svg('circle', { class: 'home', cx: x, cy: y, r: Math.max(width, height) / 130 }, tip(label)));
  }
  const upTo = (most: number): string => (most > 0 ? `up to ${most.toLocaleString('en-US')} a square` : 'none');
  const legend = el(
    'ul.legend',
    {},
    el('li.keyed.kills', {}, `Kills: ${upTo(mostKills)}`),
    el('li.keyed.deaths', {}, `The bot's deaths: ${upTo(mostDeaths)}`),
    el('li.keyed.home', {}, 'Spawn points'),
    el('li.moment', {}, `${Math.round(width).toLocaleString('en-US')} units across`),
  );
  return el('div.map', {}, image, legend);
}
