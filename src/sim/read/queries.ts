import { checkAmount, checkCoordinate, checkPoint, checkSize, optional, refuse } from '../api/checks.js';
import type { EnemyFilter, LaneFilter, NearestOptions, PlaceFilter } from '../api/options.js';
import { laneLeft } from '../bodies/duties.js';
import { dutyOf } from '../bodies/enemy.js';
import { bestOf } from '../bodies/foes.js';
import { isOnStorey } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import { knownLane, levelWithRegion } from '../commands/known.js';
import { nearestRow, rowsAlong, rowsInCircle } from '../space/queries.js';
import { handOutId } from '../state/table.js';
import { filterOf } from './filters.js';
import { livingRows } from './views.js';

const namesOfEnds = (call: string): string[] => ['x1', 'y1', 'x2', 'y2'].map((name) => `${call}: ${name}`);
const ALONG_SEGMENT = namesOfEnds('alongSegment');
const CAN_SEE = namesOfEnds('canSee');

function checkSegment(names: string[], ends: number[]): void {
  for (let at = 0; at < ends.length; at++) checkCoordinate(ends[at], names[at]);
}

/** The test of a query at (x, y). A bare number stands for `{ z }`. */
function filterAt(
  state: WorldState,
  x: number,
  y: number,
  given: PlaceFilter | number | undefined,
  call: string,
  ...more: string[]
): ((row: number) => boolean) | undefined {
  const filter = typeof given === 'number' ? { z: given } : given;
  const passes = filterOf(state, filter, call, 'z', ...more);
  const z = optional(filter?.z, `${call}: z`, checkCoordinate);
  const { level } = state.terrain;
  if (z === undefined || !level) return passes;
  const footing = level.footing(checkCoordinate(x, `${call}: x`), checkCoordinate(y, `${call}: y`), z);
  return (row) => passes?.(row) !== false && isOnStorey(state, row, x, y, footing);
}

export function nearest(
  state: WorldState,
  x: number,
  y: number,
  maxDistance: number,
  options: NearestOptions | number | undefined,
): number | undefined {
  const passes = filterAt(state, x, y, options, 'nearest', 'exclude');
  const exclude = (options as NearestOptions | undefined)?.exclude;
  if (exclude !== undefined && (typeof exclude !== 'object' || typeof exclude?.[Symbol.iterator] !== 'function')) {
    refuse('nearest: exclude', 'an iterable of ids', exclude);
  }
  const excluded = exclude === undefined || exclude instanceof Set ? exclude : new Set(exclude);
  const row = nearestRow(
    state,
    checkCoordinate(x, 'nearest: x'),
    checkCoordinate(y, 'nearest: y'),
    checkAmount(maxDistance, 'nearest: maxDistance'),
    excluded ? (other) => !excluded.has(state.rows.id[other]) && passes?.(other) !== false : passes,
  );
  return row < 0 ? undefined : handOutId(state.rows, row);
}

export function inCircle(
  state: WorldState,
  x: number,
  y: number,
  radius: number,
  filter?: PlaceFilter | number,
): number[] {
  const passes = filter === undefined ? undefined : filterAt(state, x, y, filter, 'inCircle');
  checkCoordinate(x, 'inCircle: x');
  checkCoordinate(y, 'inCircle: y');
  const { items, count } = rowsInCircle(state, x, y, checkAmount(radius, 'inCircle: radius'), false);
  if (passes) return [...items.subarray(0, count)].filter(passes).map((row) => handOutId(state.rows, row));
  const ids = new Array<number>(count);
  for (let at = 0; at < count; at++) ids[at] = handOutId(state.rows, items[at]);
  return ids;
}

export function alongSegment(
  state: WorldState,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  width: number,
  filter?: PlaceFilter | number,
): number[] {
  const passes = filterAt(state, x1, y1, filter, 'alongSegment');
  checkSegment(ALONG_SEGMENT, [x1, y1, x2, y2]);
  const reach = checkSize(width, 'alongSegment: width') / 2;
  const rows = rowsAlong(state, { x1, y1, x2, y2, reach });
  return (passes ? rows.filter(passes) : rows).map((row) => handOutId(state.rows, row));
}

export function ids(state: WorldState, filter?: EnemyFilter): number[] {
  const passes = filterOf(state, filter, 'ids');
  return (passes ? livingRows(state).filter(passes) : livingRows(state)).map((row) => state.rows.id[row]);
}

export function farthestAlong(state: WorldState, options: LaneFilter | string = {}): number | undefined {
  const filter = typeof options === 'string' ? { lane: options } : options;
  const passes = filterOf(state, filter, 'farthestAlong', 'lane', 'within');
  const lane = knownLane(state, filter.lane, 'farthestAlong: lane');
  const within = optional(filter.within, 'farthestAlong: within', checkPoint) as LaneFilter['within'];
  const found =
    within &&
    rowsInCircle(state, within.x, within.y, checkAmount(within.radius, 'farthestAlong: within.radius'), false);
  const walkers = (found ? [...found.items.subarray(0, found.count)] : livingRows(state)).filter(
    (row) => (lane === undefined || dutyOf(state, row)?.lane === lane) && passes?.(row) !== false,
  );
  const row = bestOf(walkers, (walker) => -laneLeft(state, walker));
  return row < 0 ? undefined : state.rows.id[row];
}

export function canSee(
  state: WorldState,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  z1?: number,
  z2?: number,
): boolean {
  checkSegment(CAN_SEE, [x1, y1, x2, y2]);
  const { level } = state.terrain;
  const fromZ = optional(z1, 'canSee: z1', checkCoordinate) ?? level?.heightNear(x1, y1, 0);
  const toZ = optional(z2, 'canSee: z2', checkCoordinate) ?? level?.heightNear(x2, y2, fromZ ?? 0);
  return state.terrain.sight(x1, y1, x2, y2, fromZ, toZ) === 1;
}

export function isBlocked(state: WorldState, which: number | string, row?: number): boolean {
  if (typeof which === 'string' && state.terrain.level)
    return levelWithRegion(state, which, 'isBlocked: region').isBlocked(which);
  const column = which as number;
  if (!Number.isInteger(column)) refuse('isBlocked: column', 'a whole number', column);
  if (!Number.isInteger(row)) refuse('isBlocked: row', 'a whole number', row);
  return state.terrain.walls?.isBlocked(column, row as number) ?? false;
}
