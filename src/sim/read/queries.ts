import type { NearestOptions } from '../api/options.js';
import { checkAmount, checkCoordinate, checkKeys, checkSize, refuse } from '../commands/checks.js';
import { nearestRow, rowsAlongSegment, rowsInCircle } from '../space/queries.js';
import { isAlive } from '../state/enemy.js';
import type { Rows } from '../state/row-list.js';
import { handOutId } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';

function toIds({ enemies }: WorldState, { rows, count }: Rows): number[] {
  const ids = new Array<number>(count);
  for (let at = 0; at < count; at++) ids[at] = handOutId(enemies, rows[at]);
  return ids;
}

const namesOfEnds = (call: string): string[] => ['x1', 'y1', 'x2', 'y2'].map((name) => `${call}: ${name}`);
const ALONG_SEGMENT = namesOfEnds('alongSegment');
const CAN_SEE = namesOfEnds('canSee');

function checkSegment(names: string[], ends: number[]): void {
  for (let at = 0; at < ends.length; at++) checkCoordinate(ends[at], names[at]);
}

export function livingIds(state: WorldState): number[] {
  const ids: number[] = [];
  for (let row = 0; row < state.enemies.count; row++) if (isAlive(state, row)) ids.push(state.enemies.id[row]);
  return ids;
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
  const row = nearestRow(
    state,
    checkCoordinate(x, 'nearest: x'),
    checkCoordinate(y, 'nearest: y'),
    checkAmount(maxDistance, 'nearest: maxDistance'),
    exclude === undefined || exclude instanceof Set ? exclude : new Set(exclude),
  );
  return row < 0 ? undefined : handOutId(state.enemies, row);
}

export function inCircle(state: WorldState, x: number, y: number, radius: number): number[] {
  checkCoordinate(x, 'inCircle: x');
  checkCoordinate(y, 'inCircle: y');
  return toIds(state, rowsInCircle(state, x, y, checkAmount(radius, 'inCircle: radius'), false));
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
  return toIds(state, rowsAlongSegment(state, x1, y1, x2, y2, checkSize(width, 'alongSegment: width')));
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
