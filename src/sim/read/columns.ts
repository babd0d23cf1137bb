import { windupProgress } from '../ai/abilities/action.js';
import { facingOf } from '../ai/facing.js';
import { type EnemyColumns, EnemyFlag, type ShockwaveColumns, type ShotColumns } from '../api/views.js';
import type { Point } from '../pack/values.js';
import { secondsUntil } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, isDashing, isFleeing, isImmune, isReturning, typeOf } from '../state/enemy.js';
import type { Projectiles } from '../state/projectiles.js';
import { createRows, makeRoom } from '../state/row-list.js';
import { columnOf } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { Copy } from './copy.js';

const SHOCKWAVE_KINDS = { id: 'f64', type: 'u16', x: 'f64', y: 'f64', radius: 'f64', damage: 'f64' } as const;
const SHOT_KINDS = { ...SHOCKWAVE_KINDS, prevX: 'f64', prevY: 'f64' } as const;
const ENEMY_KINDS = {
  id: 'f64',
  type: 'u16',
  x: 'f64',
  y: 'f64',
  prevX: 'f64',
  prevY: 'f64',
  faceX: 'f32',
  faceY: 'f32',
  radius: 'f64',
  hp: 'f64',
  maxHp: 'f64',
  flash: 'f64',
  windup: 'f32',
  flags: 'u16',
} as const;
const STATUS_FLAGS = { slow: EnemyFlag.slowed, stun: EnemyFlag.stunned, burn: EnemyFlag.burning } as const;

const PLACE_COLUMNS = ['x', 'y', 'prevX', 'prevY'] as const;

const facing: Point = { x: 0.5, y: 0.5 };
/** The living, in id order. */
const livingRows = createRows();
const livingSlots = createRows();

/** The copies that a game draws from. Filling them changes nothing in the world. */
export class ColumnCopies {
  readonly #enemies = new Copy(ENEMY_KINDS);
  readonly #shots = new Copy(SHOT_KINDS);
  readonly #shockwaves = new Copy(SHOCKWAVE_KINDS);

  invalidate(released: boolean): void {
    this.#enemies.invalidate(released);
    this.#shots.invalidate(released);
    this.#shockwaves.invalidate(released);
  }

  enemies(state: WorldState): EnemyColumns {
    const { enemies, census } = state;
    return this.#enemies.current ?? fillEnemies(state, this.#enemies.prepare(census.living, enemies.count));
  }

  shots({ shots }: WorldState): ShotColumns {
    return this.#shots.current ?? fillProjectiles(shots, this.#shots.prepare(unspent(shots), shots.count));
  }

  shockwaves({ shockwaves: waves }: WorldState): ShockwaveColumns {
    return this.#shockwaves.current ?? fillProjectiles(waves, this.#shockwaves.prepare(unspent(waves), waves.count));
  }
}

/** Short passes, because each read of a slot is a cache miss, and only a tight loop overlaps those. */
function fillEnemies(state: WorldState, sheet: EnemyColumns): EnemyColumns {
  listLiving(state);
  const { slots } = state.crowd;
  for (const name of PLACE_COLUMNS) gather(slots[name], sheet[name]);
  // Each slot gives way to the index of its target.
  const { rows: targets, count } = livingSlots;
  for (let at = 0; at < count; at++) targets[at] = slots.target[targets[at]];
  copyStats(state, sheet);
  fillFacing(state, sheet, targets);
  fillFlags(state, sheet, targets);
  return sheet;
}

function listLiving({ enemies: { count, slot }, census }: WorldState): void {
  const rows = makeRoom(livingRows, census.living + 1);
  const slots = makeRoom(livingSlots, census.living + 1);
  for (let row = 0, at = 0; row < count; row++) {
    rows[at] = row;
    slots[at] = slot[row];
    at += ~slot[row] >>> 31;
  }
  livingRows.count = livingSlots.count = census.living;
}

function gather(from: Float64Array, into: Float64Array): void {
  const { rows: slots, count } = livingSlots;
  for (let at = 0; at < count; at++) into[at] = from[slots[at]];
}

function copyStats(state: WorldState, sheet: EnemyColumns): void {
  const { id, type, hp, maxHp, flashUntil } = state.enemies;
  const { rows, count } = livingRows;
  const { time } = state.values;
  const { id: ids, type: types, radius, hp: hps, maxHp: maxHps, flash } = sheet;
  for (let at = 0; at < count; at++) {
    const row = rows[at];
    ids[at] = id[row];
    types[at] = type[row];
    radius[at] = state.types[type[row]].radius;
    hps[at] = hp[row];
    maxHps[at] = maxHp[row];
    flash[at] = flashUntil[row] > time ? secondsUntil(state, flashUntil[row]) : 0;
  }
}

function fillFacing(state: WorldState, sheet: EnemyColumns, targets: Int32Array): void {
  const { rows, count } = livingRows;
  const { faceX, faceY } = sheet;
  for (let at = 0; at < count; at++) {
    facingOf(state, rows[at], targets[at] < 0 ? undefined : state.players[targets[at]], sheet, at, facing);
    faceX[at] = facing.x;
    faceY[at] = facing.y;
  }
}

function fillFlags(state: WorldState, sheet: EnemyColumns, targets: Int32Array): void {
  const { rows, count } = livingRows;
  const { action, statuses } = state.enemies;
  const { x, y, prevX, prevY, windup } = sheet;
  for (let at = 0; at < count; at++) {
    const row = rows[at];
    let flags = targets[at] < 0 ? 0 : EnemyFlag.fighting;
    if (x[at] !== prevX[at] || y[at] !== prevY[at]) flags |= EnemyFlag.moving;
    if (typeOf(state, row).boss) flags |= EnemyFlag.boss;
    if (has(state, row, Trait.resident)) flags |= EnemyFlag.resident;
    if (has(state, row, Trait.protected)) flags |= EnemyFlag.protected;
    if (has(state, row, Trait.enraged)) flags |= EnemyFlag.enraged;
    if (isReturning(state, row)) flags |= EnemyFlag.returning;
    if (isImmune(state, row)) flags |= EnemyFlag.immune;
    if (isFleeing(state, row)) flags |= EnemyFlag.fleeing;
    if (action[row]) flags |= isDashing(state, row) ? EnemyFlag.dashing : EnemyFlag.windingUp;
    const borne = statuses[row];
    if (borne) for (const { kind } of borne) flags |= STATUS_FLAGS[kind];
    windup[at] = action[row] ? windupProgress(state, row) : 0;
    sheet.flags[at] = flags;
  }
}

function unspent(table: Projectiles): number {
  let count = 0;
  for (let row = 0; row < table.count; row++) count += 1 - table.spent[row];
  return count;
}

function fillProjectiles<Columns extends ShockwaveColumns>(table: Projectiles, sheet: Columns): Columns {
  for (const name in sheet) {
    const into = sheet[name];
    if (typeof into === 'number') continue;
    const from = columnOf(table, name) as Float64Array;
    for (let row = 0, at = 0; row < table.count; row++) if (!table.spent[row]) (into as Float64Array)[at++] = from[row];
  }
  return sheet;
}
