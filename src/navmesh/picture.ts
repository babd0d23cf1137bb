/** Draws a pack's ground and spawns from above, as SVG: a panel for each storey of a mesh, or one for a grid. */
import type { PackTables } from '../sim/pack/tables.js';
import { boxAround } from '../sim/space/mesh/box-tree.js';
import { Islands } from '../sim/space/mesh/graph.js';
import type { Mesh } from '../sim/space/mesh/mesh.js';
import { meshOf } from '../sim/space/mesh/mesh-terrain.js';
import { WALL } from '../sim/space/mesh/surface.js';
import { createFooting, type Footing, Walker } from '../sim/space/mesh/walk.js';

// These are in pixels.
const PANEL = 760;
const MARGIN = 30;
const HEADING = 64;
const MOST_PANELS = 8;
/** Beyond this many spawns, labels would hide the map. */
const MOST_LABELS = 60;

const STYLE = `text{font:13px sans-serif;fill:#1d232b;paint-order:stroke;stroke:#fff;stroke-width:3px}
.title{font-size:17px;font-weight:600}.frame{fill:#f6f7f9;stroke:#d5d9e0}.under{fill:#e2e5ea;stroke:#e2e5ea;stroke-width:.5}
.floor{stroke:#fff;stroke-opacity:.35;stroke-width:.5}.wall{fill:none;stroke:#1d232b;stroke-width:1.2;stroke-linecap:round}
.link{stroke:#7b2fbf;stroke-width:2.5;stroke-dasharray:5 3;marker-end:url(#tip)}.region{fill:#f08c00;fill-opacity:.4;stroke:#b35c00}
.spawn{fill:#d6293e;stroke:#fff;stroke-width:1.5}.area{fill:none;stroke:#d6293e;stroke-dasharray:3 3}.start{fill:#1466e0;stroke:#fff;stroke-width:2}`;

const escaped = (text: string): string =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const short = (value: number): number => Math.round(value * 10) / 10;

/** One view of the map. Its methods take the world's coordinates. */
class Panel {
  readonly shapes: string[] = [];
  readonly labels: string[] = [];
  readonly scale: number;
  readonly height: number;

  constructor(private readonly box: readonly number[]) {
    this.scale = (PANEL - 2 * MARGIN) / (Math.max(box[3] - box[0], box[4] - box[1]) || 1);
    this.height = Math.ceil((box[4] - box[1]) * this.scale) + 2 * MARGIN;
  }

  at(x: number, y: number): [number, number] {
    return [short(MARGIN + (x - this.box[0]) * this.scale), short(MARGIN + (y - this.box[1]) * this.scale)];
  }

  rectangle(left: number, top: number, right: number, bottom: number, attributes: string): void {
    this.shapes.push(
      `<path d="M${this.at(left, top)} ${this.at(right, top)} ${this.at(right, bottom)} ${this.at(left, bottom)}z" ${attributes}/>`,
    );
  }

  label(x: number, y: number, text: string): void {
    const [left, top] = this.at(x, y);
    const onLeft = left > PANEL * 0.85;
    this.labels.push(
      `<text x="${short(left + (onLeft ? -9 : 9))}" y="${short(top + 4)}"${onLeft ? ' text-anchor="end"' : ''}>${escaped(text)}</text>`,
    );
  }

  dot(x: number, y: number, kind: string, title: string): void {
    const [left, top] = this.at(x, y);
    this.shapes.push(
      `<circle class="${kind}" cx="${left}" cy="${top}" r="6"><title>${escaped(title)}</title></circle>`,
    );
  }
}

/** Finds the panel, and the place in it, that shows a point of the pack. */
type Finder = (point: { x: number; y: number; z: number }) => { panel: Panel; x: number; y: number };

/** For each polygon, how many others lie under its middle. */
function storeysOf({ surface, agent }: Mesh): number[] {
  return Array.from({ length: surface.count }, (_, polygon) => {
    const { x, y } = surface.middleOf(polygon);
    const ceiling = surface.heightAt(polygon, x, y) - agent.height / 2;
    const { items, count } = surface.tree.around(x, y, 0);
    const isUnder = (other: number) => surface.outside(other, x, y) < 0 && surface.heightAt(other, x, y) < ceiling;
    return Math.min(MOST_PANELS - 1, items.subarray(0, count).filter(isUnder).length);
  });
}

function drawMesh(pack: PackTables, panels: Panel[]): Finder {
  const mesh = meshOf(pack);
  const { surface, graph } = mesh;
  const { box, firstEdge, startX, startY, neighbours } = surface;
  const walker = new Walker(surface);
  const footingOf = (point: Parameters<Finder>[0]): Footing => {
    const footing = createFooting();
    walker.nearest(point, Infinity, footing);
    return footing;
  };
  const storeys = storeysOf(mesh);
  const islands = new Islands(graph, walker.shut);
  const start = footingOf(pack.player.start).polygon;
  for (let storey = 0, top = storeys.reduce((a, b) => Math.max(a, b)); storey <= top; storey++) {
    const panel = new Panel(box);
    const [under, floors, walls]: string[][] = [[], [], []];
    for (let polygon = 0; polygon < surface.count; polygon++) {
      if (storeys[polygon] > storey) continue;
      const corners: string[] = [];
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const next = surface.nextEdge(polygon, edge);
        corners.push(`${panel.at(startX[edge], startY[edge])}`);
        if (neighbours[edge] === WALL && storeys[polygon] === storey) {
          walls.push(`M${corners.at(-1)} ${panel.at(startX[next], startY[next])}`);
        }
      }
      const { x, y } = surface.middleOf(polygon);
      const rise = (surface.heightAt(polygon, x, y) - box[2]) / Math.max(box[5] - box[2], mesh.agent.height);
      const colour = islands.joins(polygon, start) ? `hsl(${Math.round(195 - 150 * rise)},55%,62%)` : '#a9adb5';
      if (storeys[polygon] < storey) under.push(`M${corners.join(' ')}z`);
      else floors.push(`<path class="floor" fill="${colour}" d="M${corners.join(' ')}z"/>`);
    }
    panel.shapes.push(
      `<path class="under" d="${under.join('')}"/>`,
      floors.join(''),
      `<path class="wall" d="${walls.join('')}"/>`,
    );
    panel.labels.push(
      `<text x="10" y="19">${storey === 0 ? 'Lowest surface' : `Over ${storey} other${storey > 1 ? 's' : ''}`}</text>`,
    );
    panels.push(panel);
  }
  for (const [name, { box: door, polygons }] of mesh.regions) {
    for (const storey of new Set(polygons.map((polygon) => storeys[polygon]))) {
      panels[storey].rectangle(door[0], door[1], door[3], door[4], 'class="region"');
      panels[storey].label(door[3], (door[1] + door[4]) / 2, name);
    }
  }
  for (const { from, to, kind } of graph.crossings) {
    const panel = panels[Math.max(storeys[from.polygon], storeys[to.polygon])];
    panel.shapes.push(`<path class="link" d="M${panel.at(from.x, from.y)} ${panel.at(to.x, to.y)}"/>`);
    const isWayBack = graph.crossings.some((other) => other.from === to) && from.polygon > to.polygon;
    if (!isWayBack) panel.label((from.x + to.x) / 2, (from.y + to.y) / 2, kind);
  }
  return (point) => {
    const { x, y, polygon } = footingOf(point);
    return { panel: panels[storeys[polygon]], x, y };
  };
}

function drawFlat({ grid, spawns, player }: PackTables, panels: Panel[]): Finder {
  const corners = grid
    ? [grid.x, grid.y, 0, grid.x + grid.cell * grid.rows[0].length, grid.y + grid.cell * grid.rows.length, 0]
    : [];
  const panel = new Panel(boxAround([...spawns, player.start].flatMap(({ x, y }) => [x, y, 0]).concat(corners)));
  grid?.rows.forEach((text, row) => {
    for (const { index, 0: run } of text.matchAll(/#+|~+/g)) {
      const [x, y] = [grid.x + index * grid.cell, grid.y + row * grid.cell];
      const fill = `fill="${run[0] === '#' ? '#3a4250' : '#8fc1ea'}" shape-rendering="crispEdges"`;
      panel.rectangle(x, y, x + run.length * grid.cell, y + grid.cell, fill);
    }
  });
  panels.push(panel);
  return ({ x, y }) => ({ panel, x, y });
}

export function drawPicture(pack: PackTables): string {
  const panels: Panel[] = [];
  const find = (pack.navmesh ? drawMesh : drawFlat)(pack, panels);
  for (const spawn of pack.spawns) {
    const { panel, x, y } = find(spawn);
    const name = spawn.count === 1 ? spawn.enemy : `${spawn.enemy} ×${spawn.count}`;
    if (spawn.area)
      panel.rectangle(x - spawn.area[0], y - spawn.area[1], x + spawn.area[0], y + spawn.area[1], 'class="area"');
    panel.dot(x, y, 'spawn', `${name} at (${spawn.x}, ${spawn.y}, ${spawn.z})`);
    if (pack.spawns.length <= MOST_LABELS) panel.label(x, y, name);
  }
  const start = find(pack.player.start);
  start.panel.dot(start.x, start.y, 'start', 'Where players start');
  start.panel.label(start.x, start.y, 'start');

  const across = Math.min(2, panels.length);
  const [width, height] = [
    across * (PANEL + 10) + 10,
    HEADING + Math.ceil(panels.length / across) * (panels[0].height + 10),
  ];
  const key = pack.navmesh
    ? 'Blue is low and yellow is high. Grey has no route to the start, even with every door open.'
    : 'Walls are dark, and gaps are blue.';
  const groups = panels.map(({ shapes, labels, height: tall }, index) => {
    const corner = [10 + (index % across) * (PANEL + 10), HEADING + Math.floor(index / across) * (tall + 10)];
    return `<g transform="translate(${corner})"><rect class="frame" width="${PANEL}" height="${tall}"/>${shapes.join('')}${labels.join('')}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<style>${STYLE}</style>
<marker id="tip" markerWidth="4" markerHeight="4" refX="3" refY="2" orient="auto"><path d="M0,0 4,2 0,4z" fill="#7b2fbf"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
<text class="title" x="10" y="26">${escaped(pack.name)}</text><text x="10" y="48">From above: x runs right and y runs down. ${key}</text>
${groups.join('\n')}
</svg>
`;
}
