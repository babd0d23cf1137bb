/** Turns a level's triangles into the plain data of a pack's `navmesh`. */
import { PackError, refuseProblems } from '../content/problems.js';
import { readValue } from '../content/read.js';
import { AGENT } from '../sim/pack/fields/level.js';
import type { Agent } from '../sim/pack/level.js';
import { LIMITS } from '../sim/pack/limits.js';
import { doubleArea, type Outline, reversed } from '../sim/space/mesh/outlines.js';
import { findSurface } from './find-surface.js';
import { isInsideOut } from './inside-out.js';
import { type LevelOptions, levelOptionFields, tooManyTriangles } from './options.js';

/** The options of `buildNavMesh`. */
export interface BuildOptions extends LevelOptions {
  /** Hears how many of the level's tiles are done, from 0. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** A pack's `navmesh`. */
export interface NavMeshSource {
  readonly agent: { readonly radius: number; readonly height: number; readonly climb: number; readonly slope: number };
  readonly surface: string;
  readonly solid?: string;
}

export interface Built {
  readonly navmesh: NavMeshSource;
  /** What was made, and what was guessed. */
  readonly notes: string[];
}

const OPTIONS = { type: 'block', fields: { ...levelOptionFields, cell: { type: 'length', positive: true } } } as const;

const refuse = (message: string): PackError => new PackError([{ path: '', message }]);

/** The sizes that are not given keep their usual proportion to those that are. */
function completeAgent({ radius, height, climb, slope }: LevelOptions['agent'] & object): Agent {
  const usual = AGENT.fields;
  const size = height ? height / usual.height.default : radius ? radius / usual.radius.default : 1;
  const scaled = (value: number): number => Number((value * size).toPrecision(6));
  return {
    radius: radius ?? scaled(usual.radius.default),
    height: height ?? scaled(usual.height.default),
    climb: climb ?? scaled(usual.climb.default),
    slope: slope ?? usual.slope.default,
  };
}

/** The triangles in the pack's axes. Those that faced up in the file have corners that run from +x toward +y. */
function toPackAxes(corners: Float64Array, { up = 'y', scale = 1 }: LevelOptions): Outline[] {
  const factors = typeof scale === 'number' ? [scale, scale, scale] : scale;
  const axes = up === 'y' ? [0, 2, 1] : [0, 1, 2];
  const isMirrored = (up === 'y') !== factors[0] * factors[1] * factors[2] < 0;
  return Array.from({ length: corners.length / 9 }, (_, triangle) => {
    const outline: Outline = [];
    for (let corner = 0; corner < 3; corner++) {
      const at = 9 * triangle + 3 * (isMirrored ? 2 - corner : corner);
      for (const axis of axes) outline.push(corners[at + axis] * factors[axis]);
    }
    if (outline.every((value) => Math.abs(value) <= LIMITS.coordinate)) return outline;
    throw refuse(
      `triangle ${triangle + 1} has a corner that is missing, is not a number, or is beyond ${LIMITS.coordinate}`,
    );
  });
}

/**
 * Joins the corners that share a cube of side `cell`, and drops the triangles that this leaves with no area. Fine
 * detail hides nobody, and would only make the pack large.
 */
function coarsen(triangles: readonly Outline[], cell: number): Outline[] {
  const corners = new Map<string, number>();
  const places: Outline[] = [];
  const kept = new Map<string, Outline>();
  for (const triangle of triangles) {
    const indices = [0, 3, 6].map((at) => {
      const key = `${Math.round(triangle[at] / cell)} ${Math.round(triangle[at + 1] / cell)} ${Math.round(triangle[at + 2] / cell)}`;
      if (!corners.has(key)) corners.set(key, places.push(triangle.slice(at, at + 3)) - 1);
      return corners.get(key) as number;
    });
    const [a, b, c] = indices.sort((one, other) => one - other);
    if (a < b && b < c) kept.set(`${a} ${b} ${c}`, places[a].concat(places[b], places[c]));
  }
  return [...kept.values()];
}

function write(outlines: readonly Outline[], { radius }: Agent): string {
  const digits = Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(2 * radius))));
  return outlines.map((outline) => outline.map((value) => Number(value.toFixed(digits)) + 0).join(' ')).join(', ');
}

/** `corners` holds nine numbers for each triangle, in the file's own axes. */
export function build(corners: Float64Array, { onProgress, ...given }: BuildOptions): Built {
  const options = refuseProblems((report) => readValue(OPTIONS, given, report)) as LevelOptions;
  const agent = completeAgent(options.agent ?? {});
  if (corners.length === 0) throw refuse('has no walkable surface, since it holds no triangles');
  if (corners.length > 9 * LIMITS.levelTriangles) throw refuse(tooManyTriangles(corners.length / 9));
  let triangles = toPackAxes(corners, options);
  const notes: string[] = [];
  let surface: Outline[];
  let solid: Outline[] | undefined;
  if (options.baked) {
    surface = triangles.filter((triangle) => doubleArea(triangle) !== 0);
  } else {
    if (isInsideOut(triangles, agent)) {
      triangles = triangles.map(reversed);
      notes.push('its floors face down, as after a mirrored export, so all its faces were turned over');
    }
    // A slope must rise by no more than a step over two cells, or it would be taken for a ledge.
    const gentle = agent.climb / (2.5 * Math.tan((agent.slope * Math.PI) / 180));
    const cell = options.cell ?? agent.radius / Math.min(4, Math.max(2, Math.ceil(agent.radius / gentle)));
    surface = findSurface(triangles, agent, cell, onProgress);
    solid = coarsen(triangles, cell / 2);
  }
  if (surface.length === 0) {
    const { radius, height, slope } = agent;
    throw refuse(
      `has no walkable surface for an agent of radius ${radius} and height ${height} on slopes up to ${slope}°; check which axis is up, the scale and the agent's size`,
    );
  }
  if (surface.length > LIMITS.meshPolygons) {
    throw refuse(`gives a mesh of ${surface.length} polygons; the limit is ${LIMITS.meshPolygons}`);
  }
  notes.push(`${options.baked ? 'took' : 'built'} a navigation mesh of ${surface.length} polygons`);
  return { navmesh: { agent, surface: write(surface, agent), ...(solid && { solid: write(solid, agent) }) }, notes };
}
