import type { Bounds, Grid, Pack, Point } from 'mobwright';
import { type Skin, skinsOf } from './art/skins.js';
import { FloorPlan } from './floor-plan.js';

export interface Kind {
  name: string;
  radius: number;
  /** 0 for a type that never starts a fight. */
  aggroRange: number;
  skin: Skin;
}

/** What the page needs to know of a pack that is served or recorded. */
export interface Zone {
  name: string;
  /** Which scenery to draw: `dungeon` for a pack with walls, `field` for one with residents, and otherwise `arena`. */
  setting: 'dungeon' | 'field' | 'arena';
  plan: FloorPlan;
  /** The size of a character in the pack's own units. The camera, the scenery and the smallest sprite scale with it. */
  unit: number;
  firstEnemyId: number;
  bounds: Bounds;
  extent: Bounds | undefined;
  kinds: Map<string, Kind>;
  homes: (Point & { enemy: string; count?: number; area?: readonly number[]; wanderRadius?: number })[];
  player: { speed: number; attackRange: number; start: Point };
}

/** In a zone's `unit`s. A player whose attack range is longer is shown shooting. */
export const SWORD_REACH = 6;

/** In a zone's `unit`s: the width of the view, and the widest bounds that the map shows in full. */
const SPAN = 47;
const NEAR_BOUNDS = 2000;
const SPAN_IN_CELLS = 20;

/** Where a served pack's ids begin when it leaves `firstId` at 0. */
const FIRST_SERVED_ID = 2_000_001;

/**
 * The width of the view, in world units. With walls, it covers a room or two. Without them it covers the player's
 * attack range and, where monsters are sparse, enough ground to show a few.
 */
export function spanOf({ plan, unit, player, homes }: Zone): number {
  if (plan.rows > 0) return Math.max(unit * SPAN, plan.cell * SPAN_IN_CELLS);
  const density = homes.reduce((sum, { count = 1, area }) => sum + count / (area ? 4 * area[0] * area[1] : 0), 0);
  const spacing = density > 0 ? Math.sqrt(1 / density) : 0;
  return Math.max(unit * SPAN, player.attackRange * 2.6, Math.min(spacing * 1.6, unit * SPAN * 2));
}

/** Two corners of the box round a grid's free cells. */
function floorOf({ x, y, cell, rows }: Grid): Point[] {
  const free = rows.filter((row) => row.includes('.'));
  if (free.length === 0) return [];
  const left = Math.min(...free.map((row) => row.indexOf('.')));
  const right = Math.max(...free.map((row) => row.lastIndexOf('.'))) + 1;
  const [top, bottom] = [rows.indexOf(free[0]), rows.lastIndexOf(free[free.length - 1]) + 1];
  return [
    { x: x + left * cell, y: y + top * cell },
    { x: x + right * cell, y: y + bottom * cell },
  ];
}

/** The area that the zone's map shows: its floor if it has walls, its bounds if they are small, or else its spawns. */
function extentOf({ bounds, grid, spawns, player }: Pack['source'], unit: number): Bounds | undefined {
  const { minX, minY, maxX, maxY } = bounds as Bounds;
  if (!grid && spawns.length === 0) return undefined;
  if (!grid && Math.max(maxX - minX, maxY - minY) < unit * NEAR_BOUNDS) return { minX, minY, maxX, maxY };
  const places = [player.start as Point, ...spawns, ...(grid ? floorOf(grid as Grid) : [])];
  const margin = grid ? unit : (unit * SPAN) / 2;
  const least = (axis: keyof Point, sign: number): number =>
    sign * (places.reduce((low, place) => Math.min(low, sign * place[axis]), Infinity) - margin);
  return { minX: least('x', 1), minY: least('y', 1), maxX: least('x', -1), maxY: least('y', -1) };
}

export function zoneOf(source: Pack['source']): Zone {
  // An imported pack may have a thousand types and spawn only four. Sort those first, so that they get the best
  // sprites.
  const spawned = new Set(source.spawns.map(({ enemy }) => `${enemy}`));
  const types = Object.entries(source.enemies)
    .map(([id, type]) => ({ ...type, id }))
    .sort((a, b) => Number(spawned.has(b.id)) - Number(spawned.has(a.id)));
  const skins = skinsOf(types);
  const kinds = types.map(({ id, name, radius, aggro, aggroRange, attackRange }, at): [string, Kind] => [
    id,
    {
      name: `${name}`,
      radius,
      aggroRange: aggro === 'aggressive' ? (aggroRange ?? 4 * attackRange) : 0,
      skin: skins[at],
    },
  ]);
  const radii = types.map(({ radius }) => radius).sort((a, b) => a - b);
  const grid = source.grid as Grid | undefined;
  // A pack that was imported often leaves the player's radius at 1, among cells and monsters of 16 or 50.
  const unit = Math.max(0.25, source.player.radius ?? 0, radii[radii.length >> 2] ?? 0, (grid?.cell ?? 0) * 0.3);
  return {
    name: source.name,
    setting: grid ? 'dungeon' : source.spawns.length > 0 ? 'field' : 'arena',
    plan: new FloorPlan(grid),
    unit,
    extent: extentOf(source, unit),
    firstEnemyId: source.firstId || FIRST_SERVED_ID,
    bounds: source.bounds as Bounds,
    kinds: new Map(kinds),
    homes: source.spawns.map((spawn) => ({ ...spawn, count: Math.max(...[spawn.count ?? 1].flat()) })),
    player: source.player as Zone['player'],
  };
}
