import type { Player, Resident } from '../api/views.js';
import { entryFor } from '../bodies/by-id.js';
import { readyAt } from '../bodies/casting.js';
import { hasClaim } from '../bodies/claims.js';
import {
  has,
  heightOf,
  hpOf,
  isAlive,
  isPrevented,
  maxHpOf,
  radiusOf,
  targetOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { fightOf, keyAt, kitOf, respawnRange, spawnPointOf } from '../bodies/enemy.js';
import { speedFactorOf, statusEffectsOf, viewStatuses } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { secondsUntil } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import { NOBODY, Trait } from '../state/rows.js';

export function viewPlayer(state: WorldState, player: PlayerState): Player {
  const { row } = player;
  const cooldowns: Player['cooldowns'] = {};
  for (const skill of kitOf(state, row).on.ready) cooldowns[skill.id] = secondsUntil(state, readyAt(state, row, skill));
  return {
    id: player.id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    alive: isAlive(state, row),
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    level: player.level,
    radius: radiusOf(state, row),
    speed: player.speed,
    damage: player.damage,
    defense: player.defense,
    attackRange: player.attackRange,
    attackInterval: player.attackInterval,
    immunity: player.immunity,
    regen: player.regen,
    dropRate: player.dropRate,
    invulnerable: has(state, row, Trait.immune),
    targetable: !has(state, row, Trait.untargetable),
    // `trunc` unboxes the id. V8 would otherwise type this field as boxed, and deoptimise each caller again and again.
    target: player.attacking === NOBODY ? undefined : Math.trunc(player.attacking),
    cooldown: secondsUntil(state, player.swingAt),
    statuses: viewStatuses(state, row),
    statusEffects: statusEffectsOf(state, row),
    speedFactor: isPrevented(state, row, Prevent.move) ? 0 : speedFactorOf(state, row),
    skills: [...player.skills],
    cooldowns,
    resist: { ...player.resist },
    element: player.element,
    faction: state.rules.factionIds[state.rows.faction[row]],
    stance: state.rows.stance[row],
    data: player.data,
  };
}

/** The rows of the living enemies, in id order. */
export function livingRows(state: WorldState): number[] {
  const living: number[] = [];
  for (let row = state.values.playerRows; row < state.rows.count; row++) if (isAlive(state, row)) living.push(row);
  return living;
}

/** True if a living enemy targets the player, has it on its threat list, or owes it a claim on the loot. */
export function isInCombat(state: WorldState, player: PlayerState): boolean {
  const id = state.rows.id[player.row];
  const holdsThreat = (row: number): boolean => entryFor(fightOf(state, row)?.threats ?? [], id) !== undefined;
  return livingRows(state).some(
    (row) => targetOf(state, row) === player.row || holdsThreat(row) || hasClaim(state, row, id),
  );
}

export function listResidents(state: WorldState): Resident[] {
  const { id, keyNumber, count } = state.rows;
  const residents: Resident[] = [];
  for (let row = 0; row < count; row++) {
    const spawn = spawnPointOf(state, row);
    if (!spawn) continue;
    const { enemy: type, x, y } = spawn;
    residents.push({ id: id[row], key: keyAt(spawn, keyNumber[row]), type, x, y, respawn: respawnRange(state, spawn) });
  }
  return residents;
}
