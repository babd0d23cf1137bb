import { checkAmount, checkCoordinate, checkPoint, checkSize, optional, refuse } from '../api/checks.js';
import type { EnemyFilter, LaneFilter, NearestOptions } from '../api/options.js';
import { laneLeft } from '../bodies/duties.js';
import { dutyOf } from '../bodies/enemy.js';
import { bestOf } from '../bodies/foes.js';
import type { WorldState } from '../bodies/world-state.js';
import { knownLane } from '../commands/known.js';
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

export function nearest(
  state: WorldState,
  x: number,
  y: number,
  maxDistance: number,
  options: NearestOptions | undefined,
): number | undefined {
  const passes = filterOf(state, options, 'nearest', 'exclude');
  const exclude = options?.exclude;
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

export function inCircle(state: WorldState, x: number, y: number, radius: number, filter?: EnemyFilter): number[] {
  const passes = filter && filterOf(state, filter, 'inCircle');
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
  filter?: EnemyFilter,
): number[] {
  const passes = filter && filterOf(state, filter, 'alongSegment');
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

export function canSee(state: WorldState, x1: number, y1: number, x2: number, y2: number): boolean {
  checkSegment(CAN_SEE, [x1, y1, x2, y2]);
  return state.terrain.sight(x1, y1, x2, y2) === 1;
}

export function isBlocked(state: WorldState, column: number, row: number): boolean {
  if (!Number.isInteger(column)) refuse('isBlocked: column', 'a whole number', column);
  if (!Number.isInteger(row)) refuse('isBlocked: row', 'a whole number', row);
  return state.terrain.walls?.isBlocked(column, row) ?? false;
}
