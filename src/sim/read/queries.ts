import { checkAmount, checkCoordinate, checkKeys, checkSize, refuse } from '../api/checks.js';
import type { NearestOptions } from '../api/options.js';
import type { WorldState } from '../bodies/world-state.js';
import { nearestRow, rowsAlong, rowsInCircle } from '../space/queries.js';
import { handOutId } from '../state/table.js';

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
  const exclude = options === undefined ? undefined : checkKeys(options, ['exclude'], 'nearest: options').exclude;
  if (exclude !== undefined && (typeof exclude !== 'object' || typeof exclude?.[Symbol.iterator] !== 'function')) {
    refuse('nearest: exclude', 'an iterable of ids', exclude);
  }
  const excluded = exclude === undefined || exclude instanceof Set ? exclude : new Set(exclude);
  const row = nearestRow(
    state,
    checkCoordinate(x, 'nearest: x'),
    checkCoordinate(y, 'nearest: y'),
    checkAmount(maxDistance, 'nearest: maxDistance'),
    excluded && ((other) => !excluded.has(state.rows.id[other])),
  );
  return row < 0 ? undefined : handOutId(state.rows, row);
}

export function inCircle(state: WorldState, x: number, y: number, radius: number): number[] {
  checkCoordinate(x, 'inCircle: x');
  checkCoordinate(y, 'inCircle: y');
  const { items, count } = rowsInCircle(state, x, y, checkAmount(radius, 'inCircle: radius'), false);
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
): number[] {
  checkSegment(ALONG_SEGMENT, [x1, y1, x2, y2]);
  const reach = checkSize(width, 'alongSegment: width') / 2;
  return rowsAlong(state, { x1, y1, x2, y2, reach }).map((row) => handOutId(state.rows, row));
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
