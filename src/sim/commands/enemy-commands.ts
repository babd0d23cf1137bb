import * as aggro from '../ai/aggro.js';
import { giveOrder, makeDuty } from '../ai/orders.js';
import {
  checkAmount,
  checkBoolean,
  checkChoice,
  checkCoordinate,
  checkEnemyId,
  checkFinite,
  checkKeys,
  checkObject,
  checkPoint,
  checkPositive,
  checkSize,
  checkText,
  optional,
} from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { DamageOptions, DamageResult, EnemyStats } from '../api/options.js';
import { has, idOf, rowOf, typeOf, zOf } from '../bodies/combatant.js';
import * as displace from '../bodies/displace.js';
import { edit, setTrait } from '../bodies/edit.js';
import { areFoes, factionOf } from '../bodies/factions.js';
import * as health from '../bodies/health.js';
import { hit } from '../bodies/hit.js';
import { naturalDamage, naturalSpeed } from '../bodies/stats.js';
import type { WorldState } from '../bodies/world-state.js';
import { removeMissile } from '../effects/missiles.js';
import type { Order } from '../pack/enemy-view.js';
import type { PlayerId } from '../pack/values.js';
import { MissileKind } from '../state/missiles.js';
import type { Duty } from '../state/rows.js';
import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { checkWish, knownFaction, presentPlayer, rowOfEnemy, sourceOf } from './known.js';

const DAMAGE_KEYS = ['by', 'knockback', 'quiet', 'critical', 'tag', 'element', 'cooldown'];
const STAT_KEYS = ['speed', 'damage', 'maxHp', 'immune', 'faction'];
const NO_OPTIONS: DamageOptions = {};

function checkHit(state: WorldState, options: DamageOptions): Blow {
  const { by, knockback, quiet, critical, tag, element, cooldown } = checkKeys(options, DAMAGE_KEYS, 'options');
  if (cooldown && tag === undefined) throw new ArgumentError('cooldown needs a tag, to say which hits it holds off');
  const source = sourceOf(state, by);
  return {
    cause: 'command',
    source,
    credit: source,
    skill: -1,
    element: optional(element, 'element', checkText),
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
  const checked = checkAmount(amount, 'amount');
  const blow = checkHit(state, options);
  if (row >= 0 && blow.source !== NOBODY && !areFoes(state, rowOf(state, blow.source), row)) return 'immune';
  return hit(state, row, checked, blow);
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

export function teleport(state: WorldState, id: number, x: number, y: number, z?: number): void {
  const row = rowOfEnemy(state, id);
  const to = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y'), z: optional(z, 'z', checkCoordinate) };
  if (row >= 0) displace.teleport(state, row, to, 'command', 'direct');
}

export function updateEnemy(state: WorldState, id: number, stats: EnemyStats): void {
  const row = rowOfEnemy(state, id);
  const speed = optional(checkKeys(stats, STAT_KEYS, 'stats').speed, 'speed', checkSize);
  const contact = optional(stats.damage, 'damage', checkFinite);
  const maxHp = optional(stats.maxHp, 'maxHp', checkPositive);
  const immune = optional(stats.immune, 'immune', checkBoolean);
  const faction = knownFaction(state, stats.faction);
  if (row < 0) return;
  if (faction !== undefined && faction !== factionOf(state, row)) edit(state, row).faction[row] = faction;
  // A value that it would have anyway is no override, so it goes on following the pack through a patch.
  if (speed !== undefined)
    edit(state, row, 'overrides').speedOverride[row] = speed === naturalSpeed(state, row) ? -1 : speed;
  if (contact !== undefined)
    edit(state, row, 'overrides').damageOverride[row] = contact === naturalDamage(state, row) ? -1 : contact;
  if (maxHp !== undefined) health.setMaxHp(state, row, maxHp);
  setTrait(state, row, Trait.immune, immune ?? has(state, row, Trait.immune));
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

export function removeArea(state: WorldState, id: number): boolean {
  return removeMissile(state.missiles, MissileKind.area, checkEnemyId(id));
}

const ORDER_KEYS = {
  walk: ['x', 'y', 'z', 'fight'],
  follow: ['player', 'enemy'],
  attack: ['player', 'enemy'],
  hold: [],
};

function checkOrder(state: WorldState, row: number, given: Order): Duty {
  const kind = checkChoice(checkObject(given, 'the order').kind, 'kind', Object.keys(ORDER_KEYS) as Order['kind'][]);
  checkKeys(given, ['kind', ...ORDER_KEYS[kind]], 'the order');
  if (given.kind === 'hold') return makeDuty(kind);
  if (given.kind === 'walk') {
    const fights = optional(given.fight, 'fight', checkBoolean) ?? false;
    return makeDuty(kind, { ...checkWish(state, given, row < 0 ? 0 : zOf(state, row)), fights });
  }
  if ((given.player === undefined) === (given.enemy === undefined))
    throw new ArgumentError(`an order to ${kind} needs a player or an enemy, and not both`);
  const other =
    given.player === undefined ? rowOfEnemy(state, given.enemy) : presentPlayer(state, given.player, 'player').row;
  return makeDuty(kind, { target: idOf(state, other) });
}

export function order(state: WorldState, id: number, given: Order | null): boolean {
  const row = rowOfEnemy(state, id);
  const duty = given === null ? undefined : checkOrder(state, row, given);
  if (duty?.target === id && row >= 0) throw new ArgumentError(`an enemy cannot ${duty.kind} itself`);
  if (row < 0 || typeOf(state, row).movement === 'sweep') return false;
  giveOrder(state, row, duty);
  return true;
}
