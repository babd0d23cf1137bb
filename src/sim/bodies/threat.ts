// Keeping threat lists. Whom an enemy then goes for is decided in `ai/targeting.ts`.

import type { Spot } from '../pack/values.js';
import { valueOr } from '../state/columns.js';
import { Activity, type Fight, NOBODY, type Threat, Trait } from '../state/rows.js';
import { entryFor } from './by-id.js';
import { crowdedAt, has, livingRow, placeOf, targetOf, xOf, yOf } from './combatant.js';
import { face } from './displace.js';
import { isWithinDuty } from './duties.js';
import { edit, setDeadline, setTrait } from './edit.js';
import { aggroOf, dutyOf, fightOf, isReturning, kitOf, spawnPointOf } from './enemy.js';
import { isFairGame } from './factions.js';
import { homeOf, spotAt } from './footing.js';
import type { WorldState } from './world-state.js';

export function setTarget(state: WorldState, row: number, target: number): void {
  const before = targetOf(state, row);
  if (before === target && (target >= 0 || state.crowd.slots.target[state.rows.slot[row]] < 0)) return;
  // Going from one target to another changes nothing in how it moves, unless it can get nearer to one than the other.
  if (before < 0 || target < 0 || crowdedAt(state, row, before) !== crowdedAt(state, row, target)) edit(state, row);
  if (target < 0 && before >= 0) face(state, row, xOf(state, before), yOf(state, before));
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).target[slot] = target < 0 ? -1 : state.rows.slot[target];
}

/** The point that its chase range is measured from: its home or, for a patroller, where the fight began. */
export function anchorOf(state: WorldState, row: number): Spot {
  const fight = fightOf(state, row);
  if (fight) return spotAt(state, fight.anchorX, fight.anchorY, fight.anchorZ);
  return spawnPointOf(state, row)?.patrol || dutyOf(state, row) ? placeOf(state, row) : homeOf(state, row);
}

/** Moves the anchor of the fight that it is in. */
export function setAnchor(fight: Fight, { x, y, z }: Spot): void {
  fight.anchorX = x;
  fight.anchorY = y;
  if (z !== undefined) fight.anchorZ = z;
}

function beginFight(state: WorldState, row: number): Fight {
  const { time } = state.values;
  const anchor = anchorOf(state, row);
  const fight: Fight = {
    threats: [],
    startedAt: time,
    anchorX: anchor.x,
    anchorY: anchor.y,
    lastBlowAt: time,
    reachedAt: time,
    unansweredAt: 0,
    unansweredHp: 0,
    reactAt: kitOf(state, row).on.fight.map(() => 0),
  };
  if (state.terrain.level) fight.anchorZ = anchor.z;
  const rows = edit(state, row);
  rows.fight[row] = fight;
  rows.activity[row] = Activity.fighting;
  rows.corner[row] &&= undefined;
  setTrait(state, row, Trait.ignoresFoes, false);
  return fight;
}

export function canBeProvoked(state: WorldState, row: number, foe: number): boolean {
  if (!isFairGame(state, row, foe) || aggroOf(state, row) === 'never' || isReturning(state, row)) return false;
  return isWithinDuty(state, row, foe);
}

/** Adds threat, and starts a fight if there is none. Returns the foe's entry, unless the enemy takes no notice. */
export function addThreat(state: WorldState, row: number, foe: number, amount: number): Threat | undefined {
  if (!has(state, row, Trait.tracksThreat) || !canBeProvoked(state, row, foe)) return undefined;
  const { threats } = state.rows.fight[row] ?? beginFight(state, row);
  const id = state.rows.id[foe];
  const entry = entryFor(threats, id) ?? threats[threats.push({ id, threat: 0 }) - 1];
  entry.threat += amount;
  return entry;
}

/** An enemy has been hit for `dealt`, which leaves it `hp`. `attacker` may be `NOBODY`. */
export function noteBlowTaken(state: WorldState, row: number, attacker: number, dealt: number, hp: number): void {
  if (!has(state, row, Trait.tracksThreat)) return;
  const { time } = state.values;
  setDeadline(state, row, state.rows.disturbedAt, time);
  addThreat(state, row, attacker, dealt);
  const fight = state.rows.fight[row];
  if (!fight || dealt === 0) return;
  fight.lastBlowAt = time;
  if (attacker < 0 || fight.unansweredHp > 0) return;
  fight.unansweredAt = time;
  fight.unansweredHp = hp;
}

/** This combatant has hurt a foe. The blow of an add counts for its summoner too. */
export function noteBlowDealt(state: WorldState, row: number): void {
  noteAnswered(state, row);
  const summoner = livingRow(state, valueOr(state.rows.summoner, row, NOBODY));
  if (summoner >= 0) noteAnswered(state, summoner);
}

function noteAnswered(state: WorldState, row: number): void {
  const fight = fightOf(state, row);
  if (!fight) return;
  fight.lastBlowAt = state.values.time;
  fight.unansweredAt = fight.unansweredHp = 0;
}
