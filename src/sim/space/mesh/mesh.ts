// Makes of a pack's `navmesh`, `links` and `regions` all that its worlds share.

import type { Agent, LevelProblem, NavMesh } from '../../pack/level.js';
import { LIMITS } from '../../pack/limits.js';
import type { PackTables, SpawnPoint } from '../../pack/tables.js';
import type { Place } from '../../pack/values.js';
import { length } from '../angles.js';
import { boxAround, enterBox } from './box-tree.js';
import { fencesOf } from './fences.js';
import { Graph, type MeshCrossing } from './graph.js';
import { cutByBox, doubleArea, isConvex, type Outline, reversed } from './outlines.js';
import { guessWalls, Solid } from './solid.js';
import { Surface } from './surface.js';
import { createFooting, Walker } from './walk.js';

/** In agent radii: sides this near each other are one. */
export const TOLERANCE = 1 / 64;
/** In agent heights: how far from the surface a spawn point may be, and the end of a link. */
const SPAWN_REACH = 5;
const LINK_REACH = 1.5;
/** In agent radii. A door that is drawn as a line is made this thick. */
const THINNEST_REGION = 0.5;
const MOST_CORNERS = 64;

export interface MeshRegion {
  readonly box: readonly number[];
  readonly polygons: number[];
  /** The links that pass through it. */
  readonly links: number[];
  readonly blocked: boolean;
}

export interface Mesh {
  readonly agent: Agent;
  readonly surface: Surface;
  readonly fences: Float64Array;
  readonly graph: Graph;
  readonly solid: Solid;
  readonly regions: ReadonlyMap<string, MeshRegion>;
}

type Ground = Pick<PackTables, 'navmesh' | 'links' | 'regions' | 'bounds' | 'spawns'>;

/** Reads polygons from their text, and reports the first that is bad. */
function readOutlines(text: string, field: string, most: number, problems: LevelProblem[]): Outline[] {
  const refuse = (message: string): Outline[] => {
    problems.push({ path: ['navmesh', field], message });
    return [];
  };
  const parts = text.split(',');
  if (parts.length > most) return refuse(`has ${parts.length} polygons; the limit is ${most}`);
  const outlines = parts.map((part) => part.trim().split(/\s+/).map(Number));
  const bad = outlines.findIndex(
    (numbers) =>
      numbers.length % 3 > 0 ||
      numbers.length < 9 ||
      numbers.length > 3 * MOST_CORNERS ||
      !numbers.every((value) => Math.abs(value) <= LIMITS.coordinate),
  );
  return bad < 0 ? outlines : refuse(`polygon ${bad + 1} must be the x, y and z of 3 to ${MOST_CORNERS} corners`);
}

/** Says so if a spawn point is far from every surface. One with no height of its own may be any way above or below it. */
export function describeStray(walker: Walker, { height }: Agent, spawn: SpawnPoint): string | undefined {
  if (spawn.z === 0 && walker.locate(spawn.x, spawn.y, 0) >= 0) return undefined;
  const reach = SPAWN_REACH * height + length(...(spawn.area ?? [0, 0]));
  return walker.nearest(spawn, reach, createFooting()) ? undefined : describeMiss(walker, spawn);
}

/** Says how far a place is from the surface, for a message. */
function describeMiss(walker: Walker, { x, y, z }: Place): string {
  const near = createFooting();
  walker.nearest({ x, y, z }, Infinity, near);
  const shown = [near.x, near.y, near.z].map((value) => Math.round(value * 100) / 100).join(', ');
  return `(${x}, ${y}, ${z}) is far from any walkable surface; the nearest is at (${shown}). In a pack, z is up`;
}

function joinLinks({ links }: Ground, walker: Walker, agent: Agent, problems: LevelProblem[]): MeshCrossing[] {
  return (links ?? []).flatMap((link, index): MeshCrossing[] => {
    const [from, to] = (['from', 'to'] as const).map((end) => {
      const [x, y, z = 0] = link[end];
      const footing = createFooting();
      if (!walker.nearest({ x, y, z }, LINK_REACH * agent.height, footing)) {
        problems.push({ path: ['links', index, end], message: describeMiss(walker, { x, y, z }) });
      }
      return footing;
    });
    if (from.polygon < 0 || to.polygon < 0) return [];
    const { kind, seconds, oneWay = kind === 'drop' } = link;
    const there = { kind, seconds, from, to, length: length(length(to.x - from.x, to.y - from.y), to.z - from.z) };
    return oneWay ? [there] : [there, { ...there, from: to, to: from }];
  });
}

/** True if the straight line between a link's ends, at the height of a body's middle, meets a box. */
function passesThrough({ from, to }: MeshCrossing, box: readonly number[], { height }: Agent): boolean {
  const start = Float64Array.of(from.x, from.y, from.z + height / 2);
  return enterBox(box, 0, start, Float64Array.of(to.x - from.x, to.y - from.y, to.z - from.z)) <= 1;
}

/** Cuts the polygons to the bounds and along the sides of the regions, so that each is wholly in or out of each. */
function cutOutlines(whole: Outline[], { bounds, regions = {} }: Ground, agent: Agent) {
  const { minX, minY, maxX, maxY } = bounds;
  const playArea = [minX, minY, -Infinity, maxX, maxY, Infinity];
  let pieces = whole.flatMap((outline) => {
    const { inside } = cutByBox(outline, playArea);
    return inside ? [{ outline: inside, box: boxAround(inside), within: [] as MeshRegion[] }] : [];
  });
  const named = new Map<string, MeshRegion>();
  for (const [name, { from, to, blocked }] of Object.entries(regions)) {
    const box = boxAround([from[0], from[1], from[2] ?? 0, to[0], to[1], to[2] ?? 0]);
    // A region may be drawn a little above the floor, or flat on it. It is always tall enough to hide a body.
    box[5] = Math.max(box[5], box[2] + agent.height);
    box[2] -= agent.climb;
    for (const axis of [0, 1]) {
      const lacking = Math.max(0, THINNEST_REGION * agent.radius - box[axis + 3] + box[axis]);
      box[axis] -= lacking / 2;
      box[axis + 3] += lacking / 2;
    }
    const footprint = box.with(5, Math.max(box[2] + 2 * agent.climb, box[5] - agent.height / 2));
    const region = { box, polygons: [], links: [], blocked };
    named.set(name, region);
    pieces = pieces.flatMap((piece) => {
      if (piece.box[0] > box[3] || piece.box[3] < box[0] || piece.box[1] > box[4] || piece.box[4] < box[1])
        return piece;
      const { inside, outside } = cutByBox(piece.outline, footprint);
      const parts = outside.map((outline) => ({ ...piece, outline }));
      return inside ? [...parts, { ...piece, outline: inside, within: [...piece.within, region] }] : parts;
    });
  }
  // The neighbours of a sliver are near enough to be joined without it.
  pieces = pieces.filter(({ outline }) => {
    const box = boxAround(outline);
    return doubleArea(outline) > (length(box[3] - box[0], box[4] - box[1]) * agent.radius * TOLERANCE) / 2;
  });
  for (const [polygon, { within }] of pieces.entries()) for (const region of within) region.polygons.push(polygon);
  return { outlines: pieces.map(({ outline }) => outline), regions: named };
}

/** Returns `undefined` if there are `problems` that leave nothing to build on. */
export function buildMesh(pack: Ground, problems: LevelProblem[]): Mesh | undefined {
  const { agent, ...texts } = pack.navmesh as NavMesh;
  const tolerance = agent.radius * TOLERANCE;
  const floors = readOutlines(texts.surface, 'surface', LIMITS.meshPolygons, problems);
  const level = texts.solid && readOutlines(texts.solid, 'solid', LIMITS.levelTriangles, problems);
  const whole = floors.map((outline) => (doubleArea(outline) < 0 ? reversed(outline) : outline));
  const concave = whole.findIndex((outline) => !isConvex(outline, tolerance));
  if (concave >= 0) problems.push({ path: ['navmesh', 'surface'], message: `polygon ${concave + 1} is not convex` });
  if (problems.length > 0) return undefined;
  const { outlines, regions } = cutOutlines(whole, pack, agent);
  if (outlines.length === 0) {
    problems.push({ path: ['navmesh', 'surface'], message: 'has no walkable surface within the bounds' });
    return undefined;
  }

  const surface = new Surface(outlines, tolerance, agent.climb + tolerance);
  const walker = new Walker(surface);
  const crossings = joinLinks(pack, walker, agent, problems);
  for (const [name, { box, polygons, links }] of regions) {
    for (const [link, crossing] of crossings.entries()) if (passesThrough(crossing, box, agent)) links.push(link);
    const message = 'holds no walkable surface; from and to are opposite corners of a box, and z is up';
    if (polygons.length + links.length === 0) problems.push({ path: ['regions', name], message });
  }
  for (const [index, spawn] of pack.spawns.entries()) {
    const message = describeStray(walker, agent, spawn);
    if (message) problems.push({ path: ['spawns', index], message });
  }
  const inRegions = new Set([...regions.values()].flatMap(({ polygons }) => polygons));
  const graph = new Graph(surface, agent.radius, crossings, inRegions);
  const solid = new Solid(level || whole.concat(guessWalls(surface, agent)), tolerance);
  return { agent, surface, fences: fencesOf(surface), graph, solid, regions };
}
