import { windupProgress } from '../ai/abilities/action.js';
import { facingOf } from '../ai/facing.js';
import { type EnemyColumns, EnemyFlag, type ShockwaveColumns, type ShotColumns } from '../api/views.js';
import type { Point } from '../pack/values.js';
import { secondsUntil } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, isDashing, isFleeing, isImmune, isReturning, typeOf } from '../state/enemy.js';
import type { Projectiles } from '../state/projectiles.js';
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

const facing: Point = { x: 0, y: 0 };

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

function fillEnemies(state: WorldState, sheet: EnemyColumns): EnemyColumns {
  const { enemies } = state;
  const { x, y, prevX, prevY } = state.crowd.slots;
  for (let row = 0, at = 0; row < enemies.count; row++) {
    const slot = enemies.slot[row];
    if (slot < 0) continue;
    facingOf(state, row, facing);
    sheet.id[at] = enemies.id[row];
    sheet.type[at] = enemies.type[row];
    sheet.x[at] = x[slot];
    sheet.y[at] = y[slot];
    sheet.prevX[at] = prevX[slot];
    sheet.prevY[at] = prevY[slot];
    sheet.faceX[at] = facing.x;
    sheet.faceY[at] = facing.y;
    sheet.radius[at] = typeOf(state, row).radius;
    sheet.hp[at] = enemies.hp[row];
    sheet.maxHp[at] = enemies.maxHp[row];
    sheet.flash[at] = secondsUntil(state, enemies.flashUntil[row]);
    sheet.windup[at] = windupProgress(state, row);
    sheet.flags[at++] = flagsOf(state, row, slot);
  }
  return sheet;
}

function flagsOf(state: WorldState, row: number, slot: number): number {
  const { x, y, prevX, prevY, target } = state.crowd.slots;
  let flags = 0;
  if (has(state, row, Trait.resident)) flags |= EnemyFlag.resident;
  if (has(state, row, Trait.protected)) flags |= EnemyFlag.protected;
  if (has(state, row, Trait.enraged)) flags |= EnemyFlag.enraged;
  if (typeOf(state, row).boss) flags |= EnemyFlag.boss;
  if (x[slot] !== prevX[slot] || y[slot] !== prevY[slot]) flags |= EnemyFlag.moving;
  if (target[slot] >= 0) flags |= EnemyFlag.fighting;
  if (isReturning(state, row)) flags |= EnemyFlag.returning;
  if (isImmune(state, row)) flags |= EnemyFlag.immune;
  if (isDashing(state, row)) flags |= EnemyFlag.dashing;
  else if (state.enemies.action[row]) flags |= EnemyFlag.windingUp;
  if (isFleeing(state, row)) flags |= EnemyFlag.fleeing;
  const statuses = state.enemies.statuses[row];
  if (statuses) for (const { kind } of statuses) flags |= STATUS_FLAGS[kind];
  return flags;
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
