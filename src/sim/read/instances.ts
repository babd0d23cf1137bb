import { checkAmount, checkBoolean, checkChoice, checkCoordinate, checkKeys, optional, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { InstanceLayout, InstanceMatrix, InstanceResult } from '../api/instances.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import type { Bounds } from '../pack/values.js';
import { LIVE } from '../space/crowd/flags.js';
import { valueOr } from '../state/columns.js';
import { createList, type List, makeRoom } from '../state/list.js';
import { MissileKind } from '../state/missiles.js';
import type { Column, Recipe } from '../state/sheet.js';
import type { Slots } from '../state/slots.js';
import { ENEMY_SHEET, MISSILE_SHEET, readAt } from './recipes.js';

/** The columns that the slots and the missiles have in common. */
type Source = Pick<Slots, 'x' | 'y' | 'prevX' | 'prevY' | 'radius' | 'type'>;

const CALL = 'writeInstances: ';
const LAYOUT_KEYS = ['of', 'matrix', 'fields', 'within', 'groupByType', 'alpha'];
const MATRIX_SIZE = 16;

const chosen = createList();
const grouped = createList();
/** Room for the columns that must be worked out, by name. */
const scratch: Record<string, Column> = {};
const resultOf = cached(({ pack }) => ({ count: 0, stride: 0, starts: new Int32Array(pack.types.length + 1) }));

export function writeInstances(
  state: WorldState,
  out: Float32Array,
  layout: InstanceLayout,
  now: number,
): InstanceResult {
  if (!(ArrayBuffer.isView(out) && out.constructor.name === 'Float32Array'))
    refuse(`${CALL}out`, 'a Float32Array', out);
  const {
    of = 'enemies',
    matrix,
    fields = [],
    within,
    groupByType,
    alpha = now,
  } = checkKeys(layout, LAYOUT_KEYS, `${CALL}layout`);
  const ofEnemies = checkChoice(of, `${CALL}of`, ['enemies', 'shots']) === 'enemies';
  const { recipes, names } = ofEnemies ? ENEMY_SHEET : MISSILE_SHEET;
  if (!Array.isArray(fields) || (fields.length === 0 && !matrix)) refuse(`${CALL}fields`, 'a list of columns', fields);
  for (const field of fields) checkChoice(field, `${CALL}fields`, names);
  if (checkAmount(alpha, `${CALL}alpha`) > 1) refuse(`${CALL}alpha`, 'from 0 to 1', alpha);
  for (const edge of within ? (['minX', 'minY', 'maxX', 'maxY'] as const) : [])
    checkCoordinate(within?.[edge], `${CALL}within.${edge}`);

  const source: Source = ofEnemies ? state.crowd.memory : state.missiles;
  const size = ofEnemies ? state.crowd.counters.count : state.missiles.count;
  if (ofEnemies) choose(state.crowd.slots.flags, LIVE, LIVE, size);
  else choose(state.missiles.kind, -1, MissileKind.shot, size);
  if (within) cull(source, within, alpha);
  const result = resultOf(state);
  const list = optional(groupByType, `${CALL}groupByType`, checkBoolean) ? group(source.type, result.starts) : chosen;
  const stride = (matrix ? MATRIX_SIZE : 0) + fields.length;
  if (list.count * stride > out.length) {
    throw new ArgumentError(
      `${CALL}out holds ${out.length} numbers, but ${list.count} instances of ${stride} need ${list.count * stride}`,
    );
  }

  readAt[0] = state.values.time;
  const columnOf = (name: string): Column => {
    const recipe = (
      name === 'z' ? height(state, ofEnemies, alpha) : (recipes[name] ?? course(state, name === 'faceX'))
    ) as Recipe<Source>;
    if (!recipe.fill) return source[name as keyof Source];
    if (!(scratch[name]?.length >= size)) scratch[name] = new recipe.kind(2 * size);
    recipe.fill(source, scratch[name], 0, size, 0);
    return scratch[name];
  };
  if (matrix) writeMatrices(source, list, out, stride, alpha, matrix === true ? {} : matrix, columnOf);
  for (const [index, name] of fields.entries()) {
    const first = stride - fields.length + index;
    if (name === 'x' || name === 'y')
      writeBetween(
        source[name === 'x' ? 'prevX' : 'prevY'],
        source[name as 'x' | 'y'],
        list,
        out,
        first,
        stride,
        alpha,
      );
    else writeField(columnOf(name), list, out, first, stride);
  }
  return Object.assign(result, { count: list.count, stride });
}

/** Without a navigation mesh, heights are kept by row, and only in a world that has any. */
function height({ rows, crowd, missiles }: WorldState, ofEnemies: boolean, alpha: number): Recipe<Source> {
  const { z, prevZ } = ofEnemies ? crowd.slots : missiles;
  return {
    kind: Float64Array,
    fill(_, into, from, to) {
      if (z.length > 0) for (let at = from; at < to; at++) into[at] = prevZ[at] + (z[at] - prevZ[at]) * alpha;
      else if (!ofEnemies || rows.z.length === 0) into.fill(0, from, to);
      else for (let slot = from; slot < to; slot++) into[slot] = valueOr(rows.z, crowd.slots.row[slot], 0);
    },
  };
}

/** A shot faces the way that it flies. */
function course({ missiles: { velocityX: x, velocityY: y } }: WorldState, alongX: boolean): Recipe<Source> {
  return {
    kind: Float32Array,
    fill(_, into, from, to) {
      for (let at = from; at < to; at++) {
        const speed = Math.sqrt(x[at] * x[at] + y[at] * y[at]);
        into[at] = speed > 0 ? (alongX ? x[at] : y[at]) / speed : Number(alongX);
      }
    },
  };
}

function choose(marks: ArrayLike<number>, mask: number, wanted: number, size: number): void {
  const items = makeRoom(chosen, size);
  let count = 0;
  for (let at = 0; at < size; at++) if ((marks[at] & mask) === wanted) items[count++] = at;
  chosen.count = count;
}

function cull({ x, y, prevX, prevY, radius }: Source, { minX, minY, maxX, maxY }: Bounds, alpha: number): void {
  const { items, count } = chosen;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const at = items[index];
    const atY = prevY[at] + (y[at] - prevY[at]) * alpha;
    if (atY + radius[at] < minY || atY - radius[at] > maxY) continue;
    const atX = prevX[at] + (x[at] - prevX[at]) * alpha;
    if (atX + radius[at] >= minX && atX - radius[at] <= maxX) items[kept++] = at;
  }
  chosen.count = kept;
}

/** A counting sort by type, which leaves each type's first instance in `starts`. */
function group(type: Column, starts: Int32Array): List {
  const { items, count } = chosen;
  const sorted = makeRoom(grouped, count);
  // The shots of players come after those of the last type.
  const last = starts.length - 1;
  starts.fill(0);
  for (let index = 0; index < count; index++) starts[Math.min(last, type[items[index]])]++;
  for (let index = 1; index < starts.length; index++) starts[index] += starts[index - 1];
  for (let index = count - 1; index >= 0; index--) sorted[--starts[Math.min(last, type[items[index]])]] = items[index];
  grouped.count = count;
  return grouped;
}

function writeField(column: Column, { items, count }: List, out: Float32Array, first: number, stride: number): void {
  for (let index = 0; index < count; index++) out[first + index * stride] = column[items[index]];
}

function writeBetween(
  from: Column,
  to: Column,
  { items, count }: List,
  out: Float32Array,
  first: number,
  stride: number,
  alpha: number,
): void {
  for (let index = 0; index < count; index++) {
    const at = items[index];
    out[first + index * stride] = from[at] + (to[at] - from[at]) * alpha;
  }
}

function writeMatrices(
  { x, y, prevX, prevY, radius }: Source,
  { items, count }: List,
  out: Float32Array,
  stride: number,
  alpha: number,
  options: InstanceMatrix,
  columnOf: (name: string) => Column,
): void {
  const {
    plane = 'xz',
    scale = 1,
    lift = 0,
    turn = true,
  } = checkKeys(options, ['plane', 'scale', 'lift', 'turn'], `${CALL}matrix`);
  const upright = checkChoice(plane, `${CALL}matrix.plane`, ['xz', 'xy']) === 'xz';
  checkCoordinate(scale, `${CALL}matrix.scale`);
  checkCoordinate(lift, `${CALL}matrix.lift`);
  const [faceX, faceY] = checkBoolean(turn, `${CALL}matrix.turn`) ? [columnOf('faceX'), columnOf('faceY')] : [];
  const z = columnOf('z');
  for (let index = 0; index < count; index++) {
    const at = items[index];
    const first = index * stride;
    const size = radius[at] * scale;
    const alongX = size * (faceX ? faceX[at] : upright ? 0 : 1);
    const alongY = size * (faceY ? faceY[at] : upright ? 1 : 0);
    const groundY = prevY[at] + (y[at] - prevY[at]) * alpha;
    const up = z[at] + lift * radius[at];
    out[first] = upright ? alongY : alongX;
    out[first + 1] = upright ? 0 : alongY;
    out[first + 2] = upright ? -alongX : 0;
    out[first + 4] = upright ? 0 : -alongY;
    out[first + 5] = upright ? size : alongX;
    out[first + 8] = upright ? alongX : 0;
    out[first + 10] = upright ? alongY : size;
    out[first + 3] = out[first + 6] = out[first + 7] = out[first + 9] = out[first + 11] = 0;
    out[first + 12] = prevX[at] + (x[at] - prevX[at]) * alpha;
    out[first + 13] = upright ? up : groundY;
    out[first + 14] = upright ? groundY : up;
    out[first + 15] = 1;
  }
}
