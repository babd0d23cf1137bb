import { ArgumentError } from '../api/errors.js';
import type { AttackResult, NewPlayer, PlayerStats } from '../api/options.js';
import * as engagement from '../combat/engagement.js';
import { killPlayer, wound } from '../combat/player-health.js';
import { intervalOfAspd } from '../pack/aspd.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId } from '../pack/values.js';
import { admitPlayer, dismissPlayer, rosterChanged, withdrawFromPlay } from '../population/roster.js';
import { createPlayer, inPlay, type PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import {
  checkAmount,
  checkBoolean,
  checkCoordinate,
  checkEnemyId,
  checkFinite,
  checkKeys,
  checkPlayerId,
  checkPositive,
  checkSize,
  optional,
  refuse,
} from './checks.js';
import { presentOrDeparted, presentPlayer } from './known.js';

const STAT_CHECKS = {
  hp: checkAmount,
  maxHp: checkAmount,
  level: checkFinite,
  radius: checkSize,
  speed: checkAmount,
  damage: checkAmount,
  defense: checkFinite,
  attackRange: checkAmount,
  attackInterval: checkPositive,
  immunity: checkAmount,
  regen: checkFinite,
  dropRate: checkFinite,
  invulnerable: checkBoolean,
  targetable: checkBoolean,
} as const;

const STAT_KEYS = [...Object.keys(STAT_CHECKS), 'aspd', 'cooldown', 'data'];
const NEW_PLAYER_KEYS = ['id', 'x', 'y', 'z', ...STAT_KEYS];

/** The fields of a player that `stats` sets. */
function checkStats(state: WorldState, stats: PlayerStats): Partial<PlayerState> {
  const fields: Record<string, unknown> = {};
  for (const [name, check] of Object.entries(STAT_CHECKS)) {
    const value = stats[name as keyof typeof STAT_CHECKS];
    if (value !== undefined) fields[name] = check(value, name);
  }
  if (stats.hp === Number.POSITIVE_INFINITY) fields.maxHp ??= stats.hp;
  if (stats.maxHp === 0) refuse('maxHp', 'above 0', 0);
  if (stats.aspd !== undefined) fields.attackInterval = intervalOfAspd(checkFinite(stats.aspd, 'aspd'));
  if (stats.cooldown !== undefined) fields.swingAt = state.values.time + checkSize(stats.cooldown, 'cooldown');
  if (stats.data !== undefined) fields.data = stats.data;
  return fields;
}

export function addPlayer(state: WorldState, request: NewPlayer): void {
  const { start, ...defaults } = state.pack.player;
  const id = checkPlayerId(checkKeys(request, NEW_PLAYER_KEYS, 'the player').id, 'id');
  if (state.playerById.has(id)) throw new ArgumentError(`id ${JSON.stringify(id)} is already a player`);
  if (state.players.length >= LIMITS.players)
    throw new ArgumentError(`a world holds at most ${LIMITS.players} players`);
  const stats = checkStats(state, request);
  const maxHp = stats.maxHp ?? (stats.hp || defaults.hp);
  const player = createPlayer({
    ...defaults,
    ...stats,
    id,
    x: optional(request.x, 'x', checkCoordinate) ?? start.x,
    y: optional(request.y, 'y', checkCoordinate) ?? start.y,
    z: optional(request.z, 'z', checkCoordinate) ?? start.z,
    maxHp,
    hp: Math.min(stats.hp ?? maxHp, maxHp),
  });
  admitPlayer(state, player);
}

export function movePlayer(state: WorldState, id: PlayerId, x: number, y: number, z?: number): void {
  const player = presentPlayer(state, id, 'id');
  const checkedX = checkCoordinate(x, 'x');
  const checkedY = checkCoordinate(y, 'y');
  player.z = optional(z, 'z', checkCoordinate) ?? player.z;
  player.x = checkedX;
  player.y = checkedY;
  state.playerIndex.moved();
}

export function updatePlayer(state: WorldState, id: PlayerId, stats: PlayerStats): void {
  const player = presentPlayer(state, id, 'id');
  const fields = checkStats(state, checkKeys(stats, STAT_KEYS, 'stats'));
  const wasAlive = player.hp > 0;
  const wasInPlay = inPlay(player);
  Object.assign(player, fields);
  player.hp = Math.min(player.hp, player.maxHp);
  if (wasAlive && player.hp === 0) killPlayer(state, player);
  else if (wasInPlay && !inPlay(player)) withdrawFromPlay(state, player);
  else if (wasInPlay !== inPlay(player) || 'radius' in fields) rosterChanged(state);
}

export function damagePlayer(state: WorldState, id: PlayerId, amount: number): void {
  const player = presentPlayer(state, id, 'id');
  if (checkAmount(amount, 'amount') === 0 || player.hp === 0 || player.invulnerable) return;
  wound(state, player, amount);
  if (player.hp === 0) killPlayer(state, player);
}

export function healPlayer(state: WorldState, id: PlayerId, amount: number): void {
  const player = presentPlayer(state, id, 'id');
  checkAmount(amount, 'amount');
  if (player.hp > 0) player.hp = Math.min(player.maxHp, player.hp + amount);
}

export function revivePlayer(state: WorldState, id: PlayerId): void {
  const player = presentPlayer(state, id, 'id');
  if (player.hp > 0) return;
  player.hp = player.maxHp;
  rosterChanged(state);
}

export function removePlayer(state: WorldState, id: PlayerId): void {
  const player = presentOrDeparted(state, id, 'id');
  if (player) dismissPlayer(state, player);
}

export function startAttack(state: WorldState, player: PlayerId, id: number): AttackResult {
  return engagement.startAttack(state, presentPlayer(state, player, 'player'), checkEnemyId(id));
}

export function stopAttack(state: WorldState, id: PlayerId): void {
  const player = presentOrDeparted(state, id, 'player');
  if (player) engagement.stopAttack(state, player, 'stopped');
}
