import { EnemyFlag } from '../api/views.js';
import { cancelSkills, endSequences, interruptPrevented, readyAt, setReadyAt } from '../bodies/casting.js';
import { countLife } from '../bodies/census.js';
import {
  has,
  hasBody,
  isAlive,
  isPlayer,
  isPrevented,
  nameOf,
  playerAt,
  targetOf,
  typeOf,
  xOf,
  yOf,
  zOf,
} from '../bodies/combatant.js';
import { setTrait } from '../bodies/edit.js';
import { fightOf, isDashing, isFleeing, isImmune, isReturning, kitOf } from '../bodies/enemy.js';
import { ARMIES_LINGER, factionOf, isFriendly, isProtected, showFaction } from '../bodies/factions.js';
import { notePlayersChanged } from '../bodies/health.js';
import { allegianceOf, preventsOf, rulesOfStatus, statusesOf } from '../bodies/statuses.js';
import { setTarget } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import { NEVER } from '../state/clock.js';
import { NOBODY, PREVENT_SHIFT, Trait, type WritableRows } from '../state/rows.js';
import { emit } from '../state/state.js';
import { calmDown } from './giving-up.js';
import { releaseAttackers, stopAttack } from './player-attacks.js';
import { schedule } from './schedule.js';
import { steer } from './steering.js';
import { huntNearest } from './targeting.js';

/**
 * Works out afresh all that follows from the rows that `edit` has marked: what their statuses prevent, how their bodies
 * move and look, and when they next wake. It draws no random number.
 */
export function syncEdited(state: WorldState): void {
  const { edited } = state;
  const rows = state.rows as WritableRows;
  for (let at = 0; at < edited.count; at++) {
    const row = edited.items[at];
    rows.traits[row] = (rows.traits[row] & ((1 << PREVENT_SHIFT) - 1)) | (preventsOf(state, row) << PREVENT_SHIFT);
    if (hasBody(state, row)) {
      if (isPrevented(state, row, Prevent.skills | Prevent.attack)) interruptPrevented(state, row);
      if (isAlive(state, row) && allegianceOf(state, row) !== factionOf(state, row)) changeSides(state, row);
    }
    if (hasBody(state, row) && !isPlayer(state, row)) {
      // One whose target has just died keeps that slot, and waits for the next round of searches.
      if (state.crowd.slots.target[rows.slot[row]] < 0) huntNearest(state, row);
      noteEngagement(state, row);
      show(state, row);
      steer(state, row);
    }
    schedule(state, row);
    rows.traits[row] &= ~Trait.edited;
  }
  edited.count = 0;
}

/** Puts a combatant on the side that its own faction and its charms now say, and ends its fights. */
function changeSides(state: WorldState, row: number): void {
  const faction = allegianceOf(state, row);
  const player = playerAt(state, row);
  cancelSkills(state, row);
  if (player) {
    showFaction(state, row, faction);
    stopAttack(state, player, 'stopped');
    notePlayersChanged(state);
  } else {
    countLife(state, row, -1);
    showFaction(state, row, faction);
    countLife(state, row, 1);
    releaseAttackers(state, row, 'stopped');
    if (fightOf(state, row)) calmDown(state, row);
    setTarget(state, row, NOBODY);
    // Whatever has filed it by place or by side now finds it among the strays.
    state.crowd.place(state.rows.slot[row], xOf(state, row), yOf(state, row), zOf(state, row));
  }
  state.values.armies = ARMIES_LINGER;
  emit(state, 'factionChanged', { ...nameOf(state, row), faction: state.rules.factionIds[faction] });
}

/** Runs its `aggro` reactions from when it finds a foe until it has none, and makes its once-only `idle` ones ready for then. */
function noteEngagement(state: WorldState, row: number): void {
  const { aggro, idle } = kitOf(state, row).on;
  if (aggro.length + idle.length === 0) return;
  const engaged = state.crowd.slots.target[state.rows.slot[row]] >= 0 || fightOf(state, row) !== undefined;
  if (engaged === has(state, row, Trait.engaged)) return;
  setTrait(state, row, Trait.engaged, engaged);
  if (!engaged) {
    endSequences(state, row, 'aggro');
    return;
  }
  state.facts.push({ kind: 'trigger', row, depth: state.depth, on: 'aggro', other: NOBODY });
  for (const skill of idle) if (readyAt(state, row, skill) === NEVER) setReadyAt(state, row, skill, 0);
}

/** Writes what a renderer sees. The flag `moving` is left for the reader, since every step changes it. */
function show(state: WorldState, row: number): void {
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  let flags = targetOf(state, row) < 0 ? 0 : EnemyFlag.fighting;
  if (typeOf(state, row).boss) flags |= EnemyFlag.boss;
  if (has(state, row, Trait.resident)) flags |= EnemyFlag.resident;
  if (isProtected(state, row)) flags |= EnemyFlag.protected;
  if (isFriendly(state, row)) flags |= EnemyFlag.friendly;
  if (has(state, row, Trait.enraged)) flags |= EnemyFlag.enraged;
  if (isReturning(state, row)) flags |= EnemyFlag.returning;
  if (isImmune(state, row)) flags |= EnemyFlag.immune;
  if (isFleeing(state, row)) flags |= EnemyFlag.fleeing;
  if (state.rows.cast[row]) flags |= isDashing(state, row) ? EnemyFlag.dashing : EnemyFlag.windingUp;
  let statuses = 0;
  for (const { kind, speed, perSecond, absorb } of statusesOf(state, row)) {
    statuses |= rulesOfStatus(state, kind).bit;
    if (absorb > 0) flags |= EnemyFlag.shielded;
    if (speed < 1 || kind === 'slow') flags |= EnemyFlag.slowed;
    if (perSecond > 0 || kind === 'burn') flags |= EnemyFlag.burning;
  }
  if (isPrevented(state, row, Prevent.move) && isPrevented(state, row, Prevent.attack)) flags |= EnemyFlag.stunned;
  slots.statuses[slot] = statuses;
  slots.affixes[slot] = row < state.rows.affixes.length ? state.rows.affixes[row] : 0;
  slots.shown[slot] = flags;
  slots.type[slot] = state.rows.type[row];
  slots.radius[slot] = typeOf(state, row).radius;
  slots.windup[slot] = 0;
}
