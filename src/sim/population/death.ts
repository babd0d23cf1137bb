// The ways in which an enemy's life ends.

import { affixIdsOf } from '../ai/enemy-view.js';
import { noteKilled } from '../ai/orders.js';
import { releaseAttackers } from '../ai/player-attacks.js';
import { reactToDeath } from '../ai/reactions.js';
import { trigger } from '../ai/skills.js';
import type { DespawnReason, WorldEvent } from '../api/events.js';
import { enlistAdds, livingAdds, pruneAdds } from '../bodies/adds.js';
import { countLife } from '../bodies/census.js';
import { enemyRow, has, heightOf, isAlive, rowOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { keyOf, respawnRange, spawnPointOf } from '../bodies/enemy.js';
import { setHp } from '../bodies/health.js';
import { blowBy, creditedWith, skillIdOf } from '../bodies/hit.js';
import type { WorldState } from '../bodies/world-state.js';
import type { SpawnPoint } from '../pack/tables.js';
import { inBounds } from '../space/shapes.js';
import { due, NEVER } from '../state/clock.js';
import { valueOr } from '../state/columns.js';
import { within } from '../state/random.js';
import { NOBODY, Trait } from '../state/rows.js';
import type { Blow } from '../state/state.js';
import { emit } from '../state/state.js';
import { clearRow } from '../state/table.js';
import { settleRewards } from './loot.js';

/** How far a sweeper flies beyond the bounds. */
const SWEEP_MARGIN = 50;

/**
 * Deals with an enemy whose HP has reached 0: rewards, the `died` event, and then its `death` skills. It has already
 * left the census, so its place in the pool is free for the parts of a splitter.
 */
export function finishKill(state: WorldState, row: number, blow: Blow): void {
  const { rows } = state;
  const [by, skill, affixes] = [creditedWith(state, blow), skillIdOf(state, blow), affixIdsOf(state, row)];
  const died: WorldEvent<string, 'died'> = {
    kind: 'died',
    tick: state.values.tick,
    id: rows.id[row],
    type: typeOf(state, row).id,
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    ...settleRewards(state, row, blow),
  };
  if (by !== undefined) died.by = by;
  if (blow.source >= 0) died.byEnemy = blow.source;
  if (blow.tag !== undefined) died.tag = blow.tag;
  if (skill !== undefined) died.skill = skill;
  if (affixes.length > 0) died.affixes = affixes;
  if (rows.data[row]) died.data = rows.data[row];
  state.events.push(died);
  releaseAttackers(state, row, undefined);
  if (rows.duty.length > 0) noteKilled(state, row);
  killEscorts(state, row);
  trigger(state, row, 'death', { other: rowOf(state, blow.source), blow });
  reactToDeath(state, row, blow);

  // An add hands its own adds on to its summoner, so that they too leave if that one resets.
  const summoner = valueOr(rows.summoner, row, NOBODY);
  const heir = summoner < NOBODY ? rowOf(state, summoner) : enemyRow(state, summoner);
  if (heir >= 0 && !has(state, heir, Trait.gone)) {
    enlistAdds(state, heir, pruneAdds(state, row), Trait.inherited | (rows.traits[row] & Trait.leftOver));
  }
  const respawnIn = endLife(state, row);
  if (respawnIn !== undefined) Object.assign(died, { key: keyOf(state, row), respawnIn });
}

/** Kills the adds that die with their summoner. */
export function killEscorts(state: WorldState, row: number): void {
  for (const add of livingAdds(state, row)) {
    if (has(state, add, Trait.diesWithSummoner))
      setHp(state, add, 0, { ...blowBy(state, row, 'skill'), credit: NOBODY });
  }
}

/** A silent departure, with no death, XP or loot. */
export function despawn(state: WorldState, row: number, reason: DespawnReason): void {
  releaseAttackers(state, row, 'despawned');
  emit(state, 'despawned', { id: state.rows.id[row], type: typeOf(state, row).id, reason });
  countLife(state, row, -1);
  for (const add of livingAdds(state, row)) {
    if (has(state, add, Trait.diesWithSummoner))
      state.facts.push({ kind: 'left', row: add, depth: state.depth, reason: 'removed' });
  }
  endLife(state, row);
}

/** Takes away an enemy's body and all else that belongs to this life. */
export function clearLife(state: WorldState, row: number): void {
  const resident = state.rows.traits[row] & Trait.resident;
  state.crowd.remove(state.rows.slot[row]);
  clearRow(state.rows, row);
  edit(state, row).traits[row] |= resident;
}

/** For a resident, returns the seconds until its next life. */
function endLife(state: WorldState, row: number): number | undefined {
  clearLife(state, row);
  if (!has(state, row, Trait.resident)) return void retireRow(state, row);
  for (const add of pruneAdds(state, row)) edit(state, add).traits[add] |= Trait.leftOver;
  const seconds = within(state.streams.residents, respawnRange(state, spawnPointOf(state, row) as SpawnPoint));
  respawnIn(state, row, seconds);
  return seconds;
}

export function respawnIn(state: WorldState, row: number, seconds: number): void {
  edit(state, row).activityUntil[row] = state.values.time + seconds;
}

/** Marks a row with no life as gone for good. */
export function retireRow(state: WorldState, row: number): void {
  const rows = edit(state, row);
  rows.traits[row] = Trait.gone | Trait.edited;
  rows.adds[row] &&= undefined;
  state.census.goneRows++;
}

/** Despawns the adds of an enemy's present life, then theirs, and so on. */
export function dismissAdds(state: WorldState, row: number): void {
  const leaving = pruneAdds(state, row).filter((add) => !has(state, add, Trait.leftOver));
  for (const add of leaving) {
    for (const next of pruneAdds(state, add)) leaving.push(next);
    if (isAlive(state, add)) despawn(state, add, 'removed');
  }
  pruneAdds(state, row);
}

/** Despawns the sweepers that the last move took too far out of bounds. */
export function expireSweepers(state: WorldState): void {
  const { arrived } = state.crowd.report;
  for (let at = 0; at < arrived.count; at++) {
    const row = arrived.items[at];
    if (isAlive(state, row) && !inBounds(state.pack.bounds, xOf(state, row), yOf(state, row), SWEEP_MARGIN))
      despawn(state, row, 'expired');
  }
}

export function expireIfOld(state: WorldState, row: number): void {
  if (due(state, valueOr(state.rows.expiresAt, row, NEVER))) despawn(state, row, 'expired');
}
