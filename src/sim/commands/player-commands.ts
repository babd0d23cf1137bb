import * as attacks from '../ai/player-attacks.js';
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
} from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { AttackResult, NewPlayer, PlayerStats } from '../api/options.js';
import { has, hpOf, isAlive, maxHpOf } from '../bodies/combatant.js';
import { setHeight, setTrait } from '../bodies/edit.js';
import { heal, notePlayersChanged, setHp } from '../bodies/health.js';
import { hit } from '../bodies/hit.js';
import type { WorldState } from '../bodies/world-state.js';
import { intervalOfAspd } from '../pack/aspd.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId } from '../pack/values.js';
import { admitPlayer, dismissPlayer, setTargetable } from '../population/players.js';
import { createPlayer, type PlayerState } from '../state/players.js';
import { NOBODY, Trait } from '../state/rows.js';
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

type CheckedStats = Partial<PlayerState> & Pick<PlayerStats, keyof typeof STAT_CHECKS>;

function checkStats(state: WorldState, stats: PlayerStats): CheckedStats {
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
  const x = optional(request.x, 'x', checkCoordinate) ?? start.x;
  const y = optional(request.y, 'y', checkCoordinate) ?? start.y;
  const z = optional(request.z, 'z', checkCoordinate) ?? start.z;
  const player = createPlayer({ id });
  admitPlayer(state, player, { x, y, z });
  setStats(state, player, { ...defaults, ...stats, maxHp, hp: stats.hp ?? maxHp });
}

/** Some of a player's stats belong to its body, and the rest to the player itself. */
function setStats(state: WorldState, player: PlayerState, stats: CheckedStats): void {
  const { row } = player;
  const { hp, maxHp, radius, invulnerable, targetable, ...own } = stats;
  const slot = state.rows.slot[row];
  Object.assign(player, own);
  if (maxHp !== undefined) state.crowd.edit(slot).maxHp[slot] = maxHp;
  if (radius !== undefined) state.crowd.edit(slot).radius[slot] = radius;
  if (radius !== undefined) notePlayersChanged(state);
  if (invulnerable !== undefined) setTrait(state, row, Trait.immune, invulnerable);
  setHp(state, row, hp ?? hpOf(state, row));
  if (targetable === has(state, row, Trait.untargetable)) setTargetable(state, player, targetable);
}

export function movePlayer(state: WorldState, id: PlayerId, x: number, y: number, z?: number): void {
  const { row } = presentPlayer(state, id, 'id');
  const checkedX = checkCoordinate(x, 'x');
  const checkedY = checkCoordinate(y, 'y');
  if (z !== undefined) setHeight(state, row, checkCoordinate(z, 'z'));
  state.crowd.place(state.rows.slot[row], checkedX, checkedY);
  state.playerIndex.moved();
}

export function updatePlayer(state: WorldState, id: PlayerId, stats: PlayerStats): void {
  setStats(state, presentPlayer(state, id, 'id'), checkStats(state, checkKeys(stats, STAT_KEYS, 'stats')));
}

export function damagePlayer(state: WorldState, id: PlayerId, amount: number): void {
  hit(state, presentPlayer(state, id, 'id').row, checkAmount(amount, 'amount'), { cause: 'command', source: NOBODY });
}

export function healPlayer(state: WorldState, id: PlayerId, amount: number): void {
  heal(state, presentPlayer(state, id, 'id').row, checkAmount(amount, 'amount'));
}

export function revivePlayer(state: WorldState, id: PlayerId): void {
  const { row } = presentPlayer(state, id, 'id');
  if (!isAlive(state, row)) setHp(state, row, maxHpOf(state, row));
}

export function removePlayer(state: WorldState, id: PlayerId): void {
  const player = presentOrDeparted(state, id, 'id');
  if (player) dismissPlayer(state, player);
}

export function startAttack(state: WorldState, player: PlayerId, id: number): AttackResult {
  return attacks.startAttack(state, presentPlayer(state, player, 'player'), checkEnemyId(id));
}

export function stopAttack(state: WorldState, id: PlayerId): void {
  const player = presentOrDeparted(state, id, 'player');
  if (player) attacks.stopAttack(state, player, 'stopped');
}
