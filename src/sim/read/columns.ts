import { windupProgress } from '../ai/abilities/action.js';
import { facingOf } from '../ai/facing.js';
import { type EnemyColumns, EnemyFlag, type ShockwaveColumns, type ShotColumns } from '../api/views.js';
import type { Point } from '../pack/values.js';
import { secondsUntil } from '../state/clock.js';
import { type Enemies, Trait } from '../state/enemies.js';
import { has, isDashing, isFleeing, isImmune, isReturning } from '../state/enemy.js';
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

/** Traits that bear on an enemy's flags or facing. */
const SHOWN_TRAITS = Trait.resident | Trait.protected | Trait.immune | Trait.minded | Trait.enraged;

const PLACE_COLUMNS = ['x', 'y', 'prevX', 'prevY'] as const;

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

/** Short passes, because each read of a slot is a cache miss, and only a tight loop overlaps those. */
function fillEnemies(state: WorldState, sheet: EnemyColumns): EnemyColumns {
  copyPlaces(state, sheet);
  const { count, slot, id, type, hp, maxHp, flashUntil, traits, action, statuses } = state.enemies;
  for (let row = 0, at = 0; row < count; row++) {
    if (slot[row] < 0) continue;
    const { radius, boss, movement } = state.types[type[row]];
    sheet.id[at] = id[row];
    sheet.type[at] = type[row];
    sheet.radius[at] = radius;
    sheet.hp[at] = hp[row];
    sheet.maxHp[at] = maxHp[row];
    sheet.flash[at] = flashUntil[row] > state.values.time ? secondsUntil(state, flashUntil[row]) : 0;
    sheet.windup[at] = 0;
    if (boss) sheet.flags[at] |= EnemyFlag.boss;
    const hunting = sheet.flags[at] & EnemyFlag.fighting && movement !== 'sweep' && movement !== 'custom';
    const facesTarget = hunting && (sheet.faceX[at] !== 0 || sheet.faceY[at] !== 0);
    if (!facesTarget || traits[row] & SHOWN_TRAITS || action[row] || statuses[row]) fillDetails(state, row, sheet, at);
    at++;
  }
  return sheet;
}

/** What comes from the slots: places, whether it moves and fights, and the way to its target (zero if none). */
function copyPlaces({ enemies, crowd, players }: WorldState, sheet: EnemyColumns): void {
  const { x, y, prevX, prevY, faceX, faceY, flags } = sheet;
  for (const name of PLACE_COLUMNS) gather(enemies, crowd.slots[name], sheet[name]);
  const { target } = crowd.slots;
  for (let row = 0, at = 0; row < enemies.count; row++) {
    const slot = enemies.slot[row];
    if (slot < 0) continue;
    const player = target[slot] >= 0 ? players[target[slot]] : undefined;
    const dx = player ? player.x - x[at] : 0;
    const dy = player ? player.y - y[at] : 0;
    const distance = Math.sqrt(dx * dx + dy * dy) || 1;
    const moving = x[at] !== prevX[at] || y[at] !== prevY[at];
    faceX[at] = dx / distance;
    faceY[at] = dy / distance;
    flags[at++] = (player ? EnemyFlag.fighting : 0) | (moving ? EnemyFlag.moving : 0);
  }
}

/** One slot column, for the living, in id order. */
function gather({ count, slot }: Enemies, from: Float64Array, into: Float64Array): void {
  for (let row = 0, at = 0; row < count; row++) if (slot[row] >= 0) into[at++] = from[slot[row]];
}

/** For an enemy that is doing more than going at its target. */
function fillDetails(state: WorldState, row: number, sheet: EnemyColumns, at: number): void {
  facingOf(state, row, facing);
  sheet.faceX[at] = facing.x;
  sheet.faceY[at] = facing.y;
  sheet.windup[at] = windupProgress(state, row);
  let flags = 0;
  if (has(state, row, Trait.resident)) flags |= EnemyFlag.resident;
  if (has(state, row, Trait.protected)) flags |= EnemyFlag.protected;
  if (has(state, row, Trait.enraged)) flags |= EnemyFlag.enraged;
  if (isReturning(state, row)) flags |= EnemyFlag.returning;
  if (isImmune(state, row)) flags |= EnemyFlag.immune;
  if (isDashing(state, row)) flags |= EnemyFlag.dashing;
  else if (state.enemies.action[row]) flags |= EnemyFlag.windingUp;
  if (isFleeing(state, row)) flags |= EnemyFlag.fleeing;
  const statuses = state.enemies.statuses[row];
  if (statuses) for (const { kind } of statuses) flags |= STATUS_FLAGS[kind];
  sheet.flags[at] |= flags;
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
