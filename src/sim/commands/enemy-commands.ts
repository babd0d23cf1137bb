import { jump } from '../ai/jump.js';
import { steer } from '../ai/steering.js';
import * as threat from '../ai/threat.js';
import { ArgumentError } from '../api/errors.js';
import type { DamageOptions, DamageResult, EnemyStats, StatusEffect } from '../api/options.js';
import { type Blow, damageEnemy, healEnemy } from '../combat/damage.js';
import { removeProjectile } from '../combat/projectiles.js';
import * as statuses from '../combat/statuses.js';
import type { PlayerId } from '../pack/values.js';
import { shove } from '../space/displace.js';
import { Trait } from '../state/enemies.js';
import { setTrait, wake } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import {
  checkAmount,
  checkBoolean,
  checkChoice,
  checkCoordinate,
  checkEnemyId,
  checkFinite,
  checkKeys,
  checkPoint,
  checkPositive,
  checkSize,
  checkText,
  optional,
  refuse,
} from './checks.js';
import { presentOrDeparted, presentPlayer, rowOfEnemy } from './known.js';

const STATUS_KINDS = ['slow', 'stun', 'burn'] as const;
const STATUS_KEYS = ['kind', 'seconds', 'factor', 'perSecond', 'by'];
const DAMAGE_KEYS = ['by', 'knockback', 'quiet', 'critical', 'tag', 'cooldown'];
const STAT_KEYS = ['speed', 'damage', 'maxHp', 'immune'];
const PLAIN_HIT: Blow = {};

function checkBlow(state: WorldState, options: DamageOptions): Blow {
  const { by, knockback, quiet, critical, tag, cooldown } = checkKeys(options, DAMAGE_KEYS, 'options');
  if (by !== undefined) presentOrDeparted(state, by, 'by');
  if (cooldown && tag === undefined) throw new ArgumentError('cooldown needs a tag, to say which hits it holds off');
  return {
    by,
    knockback: optional(knockback, 'knockback', checkPoint),
    quiet: optional(quiet, 'quiet', checkBoolean),
    critical: optional(critical, 'critical', checkBoolean),
    tag: optional(tag, 'tag', checkText),
    cooldown: optional(cooldown, 'cooldown', checkAmount),
  };
}

export function damage(state: WorldState, id: number, amount: number, options?: DamageOptions): DamageResult {
  const row = rowOfEnemy(state, id);
  const checked = checkAmount(amount, 'amount');
  const blow = options === undefined ? PLAIN_HIT : checkBlow(state, options);
  return row < 0 ? 'gone' : damageEnemy(state, row, checked, blow);
}

export function heal(state: WorldState, id: number, amount: number): void {
  const row = rowOfEnemy(state, id);
  checkAmount(amount, 'amount');
  if (row >= 0) healEnemy(state, row, amount);
}

export function push(state: WorldState, id: number, dx: number, dy: number): void {
  const row = rowOfEnemy(state, id);
  checkCoordinate(dx, 'dx');
  checkCoordinate(dy, 'dy');
  if (row >= 0) shove(state, row, dx, dy);
}

export function teleport(state: WorldState, id: number, x: number, y: number): void {
  const row = rowOfEnemy(state, id);
  const to = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y') };
  if (row >= 0) jump(state, row, to, 'command', 'direct');
}

export function updateEnemy(state: WorldState, id: number, stats: EnemyStats): void {
  const { enemies } = state;
  const row = rowOfEnemy(state, id);
  const speed = optional(checkKeys(stats, STAT_KEYS, 'stats').speed, 'speed', checkSize);
  const contact = optional(stats.damage, 'damage', checkFinite);
  const maxHp = optional(stats.maxHp, 'maxHp', checkPositive);
  const immune = optional(stats.immune, 'immune', checkBoolean);
  if (row < 0) return;
  enemies.speed[row] = speed ?? enemies.speed[row];
  enemies.damage[row] = contact ?? enemies.damage[row];
  enemies.maxHp[row] = maxHp ?? enemies.maxHp[row];
  enemies.hp[row] = Math.min(enemies.hp[row], enemies.maxHp[row]);
  if (immune !== undefined) setTrait(state, row, Trait.immune, immune);
  steer(state, row);
  wake(state, row);
}

export function applyStatus(state: WorldState, id: number, effect: StatusEffect): boolean {
  const row = rowOfEnemy(state, id);
  checkChoice(checkKeys(effect, STATUS_KEYS, 'the status').kind, 'kind', STATUS_KINDS);
  checkAmount(effect.seconds, 'seconds');
  if (effect.kind === 'slow' && checkAmount(effect.factor, 'factor') > 1)
    refuse('factor', 'from 0 to 1', effect.factor);
  if (effect.kind === 'burn') {
    checkFinite(effect.perSecond, 'perSecond');
    if (effect.by !== undefined) presentOrDeparted(state, effect.by, 'by');
  }
  return row >= 0 && statuses.applyStatus(state, row, effect);
}

export function clearStatus(state: WorldState, id: number, kind?: StatusEffect['kind']): void {
  const row = rowOfEnemy(state, id);
  if (kind !== undefined) checkChoice(kind, 'kind', STATUS_KINDS);
  if (row >= 0) statuses.clearStatuses(state, row, kind);
}

export function addThreat(state: WorldState, id: number, playerId: PlayerId, amount: number): void {
  const row = rowOfEnemy(state, id);
  const player = presentPlayer(state, playerId, 'player');
  const checked = checkFinite(amount, 'amount');
  if (row >= 0) threat.provoke(state, row, player, checked);
}

export function taunt(state: WorldState, id: number, playerId: PlayerId, seconds: number): void {
  const row = rowOfEnemy(state, id);
  const player = presentPlayer(state, playerId, 'player');
  checkAmount(seconds, 'seconds');
  if (row >= 0) threat.taunt(state, row, player, seconds);
}

export function removeShot(state: WorldState, id: number): boolean {
  return removeProjectile(state.shots, checkEnemyId(id));
}

export function removeShockwave(state: WorldState, id: number): boolean {
  return removeProjectile(state.shockwaves, checkEnemyId(id));
}
