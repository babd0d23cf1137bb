import * as aggro from '../ai/aggro.js';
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
} from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { DamageOptions, DamageResult, EnemyStats, StatusEffect } from '../api/options.js';
import { has, idOf } from '../bodies/combatant.js';
import * as displace from '../bodies/displace.js';
import { edit, setTrait } from '../bodies/edit.js';
import * as health from '../bodies/health.js';
import { type Hit, hit } from '../bodies/hit.js';
import { naturalDamage, naturalSpeed } from '../bodies/stats.js';
import * as statuses from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { removeMissile } from '../effects/missiles.js';
import { STATUSES, type StatusKind } from '../pack/statuses.js';
import type { PlayerId } from '../pack/values.js';
import { MissileKind } from '../state/missiles.js';
import { NOBODY, Trait } from '../state/rows.js';
import { presentOrDeparted, presentPlayer, rowOfEnemy } from './known.js';

const STATUS_KINDS = Object.keys(STATUSES) as StatusKind[];
const STATUS_KEYS = ['kind', 'seconds', 'factor', 'perSecond', 'by'];
const DAMAGE_KEYS = ['by', 'knockback', 'quiet', 'critical', 'tag', 'cooldown'];
const STAT_KEYS = ['speed', 'damage', 'maxHp', 'immune'];
const NO_OPTIONS: DamageOptions = {};

/** The id by which the rules know the player `by`. One who has left counts as nobody. */
function sourceOf(state: WorldState, by: PlayerId | undefined): number {
  return by === undefined ? NOBODY : idOf(state, presentOrDeparted(state, by, 'by')?.row ?? NOBODY);
}

function checkHit(state: WorldState, options: DamageOptions): Hit {
  const { by, knockback, quiet, critical, tag, cooldown } = checkKeys(options, DAMAGE_KEYS, 'options');
  if (cooldown && tag === undefined) throw new ArgumentError('cooldown needs a tag, to say which hits it holds off');
  return {
    cause: 'command',
    source: sourceOf(state, by),
    by,
    knockback: optional(knockback, 'knockback', checkPoint),
    quiet: optional(quiet, 'quiet', checkBoolean),
    critical: optional(critical, 'critical', checkBoolean),
    tag: optional(tag, 'tag', checkText),
    cooldown: optional(cooldown, 'cooldown', checkAmount),
  };
}

export function damage(state: WorldState, id: number, amount: number, options = NO_OPTIONS): DamageResult {
  const row = rowOfEnemy(state, id);
  return hit(state, row, checkAmount(amount, 'amount'), checkHit(state, options));
}

export function heal(state: WorldState, id: number, amount: number): void {
  const row = rowOfEnemy(state, id);
  checkAmount(amount, 'amount');
  if (row >= 0) health.heal(state, row, amount);
}

export function push(state: WorldState, id: number, dx: number, dy: number): void {
  const row = rowOfEnemy(state, id);
  checkCoordinate(dx, 'dx');
  checkCoordinate(dy, 'dy');
  if (row >= 0) displace.knockBack(state, row, dx, dy);
}

export function teleport(state: WorldState, id: number, x: number, y: number): void {
  const row = rowOfEnemy(state, id);
  const to = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y') };
  if (row >= 0) displace.teleport(state, row, to, 'command', 'direct');
}

export function updateEnemy(state: WorldState, id: number, stats: EnemyStats): void {
  const row = rowOfEnemy(state, id);
  const speed = optional(checkKeys(stats, STAT_KEYS, 'stats').speed, 'speed', checkSize);
  const contact = optional(stats.damage, 'damage', checkFinite);
  const maxHp = optional(stats.maxHp, 'maxHp', checkPositive);
  const immune = optional(stats.immune, 'immune', checkBoolean);
  if (row < 0) return;
  // A value that it would have anyway is no override, so it goes on following the pack through a patch.
  if (speed !== undefined)
    edit(state, row, 'overrides').speedOverride[row] = speed === naturalSpeed(state, row) ? -1 : speed;
  if (contact !== undefined)
    edit(state, row, 'overrides').damageOverride[row] = contact === naturalDamage(state, row) ? -1 : contact;
  if (maxHp !== undefined) health.setMaxHp(state, row, maxHp);
  setTrait(state, row, Trait.immune, immune ?? has(state, row, Trait.immune));
}

export function applyStatus(state: WorldState, id: number, effect: StatusEffect): boolean {
  const row = rowOfEnemy(state, id);
  checkChoice(checkKeys(effect, STATUS_KEYS, 'the status').kind, 'kind', STATUS_KINDS);
  const until = state.values.time + checkAmount(effect.seconds, 'seconds');
  const speed = effect.kind === 'slow' ? checkAmount(effect.factor, 'factor') : 1;
  if (speed > 1) refuse('factor', 'from 0 to 1', speed);
  const perSecond = effect.kind === 'burn' ? checkFinite(effect.perSecond, 'perSecond') : 0;
  const source = sourceOf(state, effect.kind === 'burn' ? effect.by : undefined);
  return row >= 0 && statuses.applyStatus(state, row, { kind: effect.kind, until, source, speed, perSecond });
}

export function clearStatus(state: WorldState, id: number, kind?: StatusEffect['kind']): void {
  const row = rowOfEnemy(state, id);
  if (kind !== undefined) checkChoice(kind, 'kind', STATUS_KINDS);
  if (row >= 0)
    statuses.setStatuses(
      state,
      row,
      statuses.statusesOf(state, row).filter((status) => kind && status.kind !== kind),
    );
}

export function addThreat(state: WorldState, id: number, playerId: PlayerId, amount: number): void {
  const row = rowOfEnemy(state, id);
  const player = presentPlayer(state, playerId, 'player');
  const checked = checkFinite(amount, 'amount');
  if (row >= 0) aggro.provoke(state, row, player.row, checked);
}

export function taunt(state: WorldState, id: number, playerId: PlayerId, seconds: number): void {
  const row = rowOfEnemy(state, id);
  const player = presentPlayer(state, playerId, 'player');
  checkAmount(seconds, 'seconds');
  if (row >= 0) aggro.taunt(state, row, player.row, seconds);
}

export function removeShot(state: WorldState, id: number): boolean {
  return removeMissile(state.missiles, MissileKind.shot, checkEnemyId(id));
}

export function removeShockwave(state: WorldState, id: number): boolean {
  return removeMissile(state.missiles, MissileKind.shockwave, checkEnemyId(id));
}
