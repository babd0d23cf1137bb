/** Finds where an agent can stand in a level, with navcat, one square tile at a time. navcat's y is up. */
import * as navcat from 'navcat';
import { PackError } from '../content/problems.js';
import type { Agent } from '../sim/pack/level.js';
import { LIMITS } from '../sim/pack/limits.js';
import { boxAround, treeOf } from '../sim/space/mesh/box-tree.js';
import { type Outline, planeOf } from '../sim/space/mesh/outlines.js';
import { Solid } from '../sim/space/mesh/solid.js';

// These are in cells, and are Recast's usual values but for the tile and the samples.
const TILE = 96;
const SMALLEST_ISLAND = 8 * 8;
const MERGED_REGION = 20 * 20;
const EDGE_ERROR = 1.1;
const LONGEST_EDGE = 48;
const SAMPLE_DISTANCE = 4;
const CORNERS = 6;
/** The most layers of cells that navcat tells apart. */
const MOST_LAYERS = 8000;

interface Lattice {
  /** The side of a cell, and its height. */
  readonly cell: number;
  readonly layer: number;
  /** How many cells beyond a tile bear on it. */
  readonly border: number;
}

const tooLarge = (message: string): PackError =>
  new PackError([{ path: '', message: `${message}. Check the scale and the agent's size, or give a larger cell` }]);

const wholeCells = (size: number, cell: number, round: (value: number) => number): number =>
  round(Number((size / cell).toPrecision(9)));

/** The polygons of the tile whose least corner is (x, y). */
function buildTile(triangles: readonly Outline[], x: number, y: number, agent: Agent, lattice: Lattice): Outline[] {
  const { cell, layer, border } = lattice;
  const positions = triangles.flatMap((t) => [t[0], t[2], t[1], t[6], t[8], t[7], t[3], t[5], t[4]]);
  const indices = Array.from({ length: 3 * triangles.length }, (_, index) => index);
  const [, lowest, , , highest] = boxAround(positions);
  if (highest - lowest > MOST_LAYERS * layer) {
    throw tooLarge(`is ${Math.round(highest - lowest)} units tall; the limit is ${Math.round(MOST_LAYERS * layer)}`);
  }
  const side = TILE + 2 * border;
  const [left, top] = [x - border * cell, y - border * cell];
  const bottom = (Math.floor(lowest / layer) - 1.5) * layer;
  const height = wholeCells(agent.height, layer, Math.ceil);
  const climb = wholeCells(agent.climb, layer, Math.floor);

  const context = navcat.BuildContext.create();
  const areas = new Uint8Array(triangles.length);
  // A ramp of exactly the agent's slope is walkable, however its corners were rounded.
  navcat.markWalkableTriangles(positions, indices, areas, agent.slope + 0.01);
  const bounds = [left, bottom, top, left + side * cell, highest + 2 * layer, top + side * cell] as const;
  const field = navcat.createHeightfield(side, side, [...bounds], cell, layer);
  navcat.rasterizeTriangles(context, field, positions, indices, areas, climb);
  navcat.filterLowHangingWalkableObstacles(field, climb);
  navcat.filterLedgeSpans(field, height, climb);
  navcat.filterWalkableLowHeightSpans(field, height);
  const open = navcat.buildCompactHeightfield(context, height, climb, field);
  navcat.erodeWalkableArea(wholeCells(agent.radius, cell, Math.ceil), open);
  navcat.buildDistanceField(open);
  navcat.buildRegions(context, open, border, SMALLEST_ISLAND, MERGED_REGION);
  const splitWalls = navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES;
  const contours = navcat.buildContours(context, open, EDGE_ERROR, LONGEST_EDGE, splitWalls);
  const mesh = navcat.buildPolyMesh(context, contours, CORNERS);
  if (mesh.nPolys === 0) return [];
  const detail = navcat.buildPolyMeshDetail(context, mesh, open, SAMPLE_DISTANCE * cell, layer);

  // navcat's surface hovers a little above the level. Each corner is let down onto it, so that feet touch the floor.
  const solid = new Solid(triangles, layer / 16);
  const depth = agent.climb + 4 * layer;
  const cornerAt = (vertex: number): Outline => {
    const [atX, above, atY] = detail.vertices.slice(3 * vertex, 3 * vertex + 3);
    const share = solid.cast(Float64Array.of(atX, atY, above + layer), Float64Array.of(0, 0, -depth));
    return [atX, atY, share < 1 ? above + layer - share * depth : above - layer];
  };
  return Array.from({ length: mesh.nPolys }, (_, polygon) => {
    const [firstVertex, vertices, firstTriangle, count] = detail.meshes.slice(4 * polygon, 4 * polygon + 4);
    const corners = Array.from({ length: vertices }, (_, vertex) => cornerAt(firstVertex + vertex));
    const own = mesh.polys.slice(CORNERS * polygon, CORNERS * (polygon + 1));
    const outline = corners.slice(0, own.filter((vertex) => vertex !== navcat.MESH_NULL_IDX).length).flat();
    const [riseX, riseY, base] = planeOf(outline);
    if (corners.every(([atX, atY, z]) => Math.abs(riseX * atX + riseY * atY + base - z) < layer / 2)) return [outline];
    return Array.from({ length: count }, (_, triangle) => {
      const at = 4 * (firstTriangle + triangle);
      return detail.triangles.slice(at, at + 3).flatMap((vertex) => corners[vertex]);
    });
  }).flat();
}

/** Flat, convex polygons. A polygon of navcat's that is not flat gives the triangles of its detail. */
export function findSurface(
  triangles: readonly Outline[],
  agent: Agent,
  cell: number,
  onProgress?: (done: number, total: number) => void,
): Outline[] {
  const layer = Math.min(cell / 2, Math.max(agent.climb / 4, cell / 8));
  const lattice = { cell, layer, border: wholeCells(agent.radius, cell, Math.ceil) + 3 };
  const tree = treeOf(triangles, 0);
  const [minX, minY, , maxX, maxY] = boxAround(tree.boxes);
  const size = TILE * cell;
  const [columns, rows] = [Math.ceil((maxX - minX) / size), Math.ceil((maxY - minY) / size)];
  const cells = ((maxX - minX) / cell + TILE) * ((maxY - minY) / cell + TILE);
  if (cells > LIMITS.meshCells || lattice.border > TILE) {
    const extent = `${Math.round(maxX - minX)} by ${Math.round(maxY - minY)} units`;
    throw tooLarge(
      lattice.border > TILE
        ? `cannot be sampled in cells of ${cell}, which is too small for an agent of radius ${agent.radius}`
        : `is ${extent}, which is ${Math.round(cells)} cells of ${Number(cell.toPrecision(3))}; the limit is ${LIMITS.meshCells}`,
    );
  }
  const tiles: Outline[][] = [];
  for (let tile = 0; tile < columns * rows; tile++) {
    onProgress?.(tile, columns * rows);
    const [x, y] = [minX + (tile % columns) * size, minY + Math.floor(tile / columns) * size];
    const { items, count } = tree.around(x + size / 2, y + size / 2, size / 2 + lattice.border * cell);
    const near = Array.from(items.slice(0, count).sort(), (triangle) => triangles[triangle]);
    if (count > 0) tiles.push(buildTile(near, x, y, agent, lattice));
  }
  onProgress?.(columns * rows, columns * rows);
  return tiles.flat();
}
