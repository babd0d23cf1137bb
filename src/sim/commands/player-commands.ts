import * as attacks from '../ai/player-attacks.js';
import {
  checkAmount,
  checkBoolean,
  checkCoordinate,
  checkEnemyId,
  checkFinite,
  checkKeys,
  checkName,
  checkObject,
  checkPlayerId,
  checkPositive,
  checkSize,
  checkText,
  optional,
  refuse,
} from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import type { AttackResult, NewPlayer, PlayerStats } from '../api/options.js';
import { readyAt, restartCooldown, setReadyAt } from '../bodies/casting.js';
import { has, hpOf, isAlive, maxHpOf } from '../bodies/combatant.js';
import { setTrait } from '../bodies/edit.js';
import { kitOf } from '../bodies/enemy.js';
import { BY_NOBODY, heal, notePlayersChanged, setHp } from '../bodies/health.js';
import { hit } from '../bodies/hit.js';
import type { KitSkill } from '../bodies/kits.js';
import type { WorldState } from '../bodies/world-state.js';
import { intervalOfAspd } from '../pack/aspd.js';
import { LIMITS } from '../pack/limits.js';
import type { PlayerId } from '../pack/values.js';
import { admitPlayer, dismissPlayer, placePlayer, setPlayerFaction, setTargetable } from '../population/players.js';
import { due } from '../state/clock.js';
import { createPlayer, type PlayerState } from '../state/players.js';
import { Trait } from '../state/rows.js';
import { knownFaction, presentOrDeparted, presentPlayer } from './known.js';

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
  element: checkText,
  invulnerable: checkBoolean,
  targetable: checkBoolean,
} as const;

const STAT_KEYS = [...Object.keys(STAT_CHECKS), 'aspd', 'cooldown', 'skills', 'cooldowns', 'resist', 'faction', 'data'];
const NEW_PLAYER_KEYS = ['id', 'x', 'y', 'z', ...STAT_KEYS];

type CheckedStats = Partial<PlayerState> & Pick<PlayerStats, keyof typeof STAT_CHECKS | 'cooldowns' | 'faction'>;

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
  if (knownFaction(state, stats.faction) !== undefined) fields.faction = stats.faction;
  const knownSkill = (id: string, name: string): string => {
    if (!state.rules.sharedSkills.has(id)) checkName(id, name, [...state.rules.sharedSkills.keys()]);
    return id;
  };
  if (stats.skills !== undefined) {
    if (!Array.isArray(stats.skills)) refuse('skills', 'a list of ids', stats.skills);
    fields.skills = [...new Set(stats.skills)].map((id) => knownSkill(id, 'skills'));
  }
  if (stats.cooldowns !== undefined) {
    const entries = Object.entries(checkObject(stats.cooldowns, 'cooldowns'));
    fields.cooldowns = Object.fromEntries(
      entries.map(([id, left]) => [knownSkill(id, 'cooldowns'), checkSize(left, `cooldowns.${id}`)]),
    );
  }
  if (stats.resist !== undefined) {
    const entries = Object.entries(checkObject(stats.resist, 'resist'));
    for (const [element, share] of entries)
      if (checkCoordinate(share, `resist.${element}`) > 1) refuse(`resist.${element}`, 'a share of at most 1', share);
    fields.resist = Object.fromEntries(entries);
  }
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
  const { level } = state.terrain;
  const usual = { ...start };
  if (level) state.terrain.settle(usual);
  const x = optional(request.x, 'x', checkCoordinate) ?? usual.x;
  const y = optional(request.y, 'y', checkCoordinate) ?? usual.y;
  const z = optional(request.z, 'z', checkCoordinate) ?? level?.heightNear(x, y, usual.z) ?? usual.z;
  const player = createPlayer({ id });
  admitPlayer(state, player, { x, y, z }, knownFaction(state, stats.faction ?? defaults.faction) as number);
  setStats(state, player, { ...defaults, resist: { ...defaults.resist }, ...stats, maxHp, hp: stats.hp ?? maxHp });
}

/** Some of a player's stats belong to its body, and the rest to the player itself. */
function setStats(state: WorldState, player: PlayerState, stats: CheckedStats): void {
  const { row } = player;
  const { hp, maxHp, radius, invulnerable, targetable, cooldowns = {}, faction, ...own } = stats;
  const before = kitOf(state, row);
  const slot = state.rows.slot[row];
  Object.assign(player, own);
  // A skill that comes back keeps its cooldown, so that taking it off and on gains nothing.
  for (const skill of own.skills ? kitOf(state, row).on.ready : []) {
    if (!skill.manual && !before.on.ready.includes(skill) && due(state, readyAt(state, row, skill)))
      restartCooldown(state, row, skill);
  }
  for (const [id, left] of Object.entries(cooldowns))
    setReadyAt(state, row, state.rules.sharedSkills.get(id) as KitSkill, state.values.time + left);
  if (faction !== undefined) setPlayerFaction(state, player, knownFaction(state, faction) as number);
  if (maxHp !== undefined) state.crowd.edit(slot).maxHp[slot] = maxHp;
  if (radius !== undefined) state.crowd.edit(slot).radius[slot] = radius;
  if (radius !== undefined) notePlayersChanged(state);
  if (invulnerable !== undefined) setTrait(state, row, Trait.immune, invulnerable);
  setHp(state, row, hp ?? hpOf(state, row));
  if (targetable === has(state, row, Trait.untargetable)) setTargetable(state, player, targetable);
}

export function movePlayer(state: WorldState, id: PlayerId, x: number, y: number, z?: number): void {
  const { row } = presentPlayer(state, id, 'id');
  placePlayer(state, row, checkCoordinate(x, 'x'), checkCoordinate(y, 'y'), optional(z, 'z', checkCoordinate));
}

export function updatePlayer(state: WorldState, id: PlayerId, stats: PlayerStats): void {
  setStats(state, presentPlayer(state, id, 'id'), checkStats(state, checkKeys(stats, STAT_KEYS, 'stats')));
}

export function damagePlayer(state: WorldState, id: PlayerId, amount: number): void {
  hit(state, presentPlayer(state, id, 'id').row, checkAmount(amount, 'amount'), BY_NOBODY);
}

export function healPlayer(state: WorldState, id: PlayerId, amount: number): void {
  heal(state, presentPlayer(state, id, 'id').row, checkAmount(amount, 'amount'), true);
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
