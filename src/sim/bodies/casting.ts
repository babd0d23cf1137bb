// Keeping cooldowns, wind-ups and phases. When to use a skill is decided in `ai/skills.ts`.

import type { EventFields } from '../api/events.js';
import type { Trigger } from '../pack/skills.js';
import { Prevent } from '../pack/statuses.js';
import { due } from '../state/clock.js';
import { NOBODY } from '../state/rows.js';
import { emit } from '../state/state.js';
import { isPrevented, nameOf } from './combatant.js';
import { edit } from './edit.js';
import { isDashing, kitOf } from './enemy.js';
import type { Kit, KitSkill } from './kits.js';
import { statusFactor } from './statuses.js';
import type { WorldState } from './world-state.js';

/** The skill of that id: its own, in its present phase, or else the pack's. */
export function skillNamed(state: WorldState, row: number, id: string): KitSkill | undefined {
  return kitOf(state, row).on.ready.find((skill) => skill.id === id) ?? state.rules.sharedSkills.get(id);
}

export function readyAt({ rows }: WorldState, row: number, skill: Pick<KitSkill, 'timer'>): number {
  return rows.cooldowns[row]?.[skill.timer] ?? 0;
}

export function setReadyAt(state: WorldState, row: number, skill: Pick<KitSkill, 'timer'>, time: number): void {
  const { cooldowns } = edit(state, row, 'cooldowns');
  cooldowns[row] ??= {};
  cooldowns[row][skill.timer] = time;
}

/** Its cooldown, with what statuses make of it. 0 if it has none. */
export function intervalOf(state: WorldState, row: number, skill: KitSkill): number {
  return (skill.every ?? 0) / statusFactor(state, row, 'attackSpeed');
}

export function restartCooldown(state: WorldState, row: number, skill: KitSkill): void {
  if (skill.every !== undefined) setReadyAt(state, row, skill, state.values.time + intervalOf(state, row, skill));
}

/** Starts the cooldown of each skill that had none running in the `previous` kit. A swing is ready at once. */
export function armSkills(state: WorldState, row: number, previous?: Kit): void {
  for (const skill of kitOf(state, row).on.ready) {
    const running = previous?.on.ready.some(({ id, every }) => id === skill.id && every !== undefined);
    if (!running && !skill.swing) restartCooldown(state, row, skill);
  }
}

/** Ends any wind-up or dash. Its skill's cooldown starts over. */
export function endCast(state: WorldState, row: number): void {
  const cast = state.rows.cast[row];
  if (!cast) return;
  edit(state, row).cast[row] = undefined;
  const skill = skillNamed(state, row, cast.skill);
  if (skill) restartCooldown(state, row, skill);
}

type Interruption = EventFields['interrupted']['cause'];

function tellInterrupted(state: WorldState, row: number, ability: string, cause: Interruption): void {
  emit(state, 'interrupted', { id: NOBODY, ...nameOf(state, row), ability, cause });
}

/** Ends a wind-up or a dash before its time, and says so. */
export function interrupt(state: WorldState, row: number, cause: Interruption): void {
  const ability = state.rows.cast[row]?.skill;
  endCast(state, row);
  if (ability) tellInterrupted(state, row, ability, cause);
}

/** Ends those of its sequences that a trigger began. With a `cause`, it says so. */
export function endSequences(state: WorldState, row: number, on: Trigger, cause?: Interruption): void {
  const kept = state.rows.sequences[row]?.filter(({ context }) => {
    const skill = state.rules.skills[context.skill];
    if (skill?.on === on && cause) tellInterrupted(state, row, skill.id, cause);
    return skill?.on !== on;
  });
  if (kept) edit(state, row).sequences[row] = kept.length > 0 ? kept : undefined;
}

/** Breaks off its cast, and the rest of what its skills were doing. */
export function cancelSkills(state: WorldState, row: number): void {
  interrupt(state, row, 'cancelled');
  endSequences(state, row, 'ready', 'cancelled');
}

/** Breaks off whatever its statuses now prevent. The sequences of its reactions go on, since those serve as timers. */
export function interruptPrevented(state: WorldState, row: number): void {
  const cast = state.rows.cast[row];
  const barred = cast && skillNamed(state, row, cast.skill)?.swing ? Prevent.attack : Prevent.skills;
  if (isPrevented(state, row, barred)) interrupt(state, row, 'status');
  if (isPrevented(state, row, Prevent.skills)) endSequences(state, row, 'ready', 'status');
}

/** This runs after contact, so that the last stride of a dash still hits. */
export function endDashIfDone(state: WorldState, row: number): void {
  if (isDashing(state, row) && due(state, state.rows.cast[row]?.endsAt ?? 0)) endCast(state, row);
}

/** A phase that leaves `speed` alone also leaves alone what `updateEnemy` made of it. */
export function setPhase(state: WorldState, row: number, phase: number): void {
  const previous = kitOf(state, row);
  const rows = edit(state, row);
  rows.phase[row] = phase;
  if (kitOf(state, row).speed !== previous.speed && row < rows.speedOverride.length) rows.speedOverride[row] = -1;
  armSkills(state, row, previous);
  emit(state, 'phaseChanged', { id: rows.id[row], phase });
}

/** Has its `spawn` reactions run, for a new life or again after a reset. */
export function greet(state: WorldState, row: number, on: 'spawn' | 'reset' = 'spawn'): void {
  if (kitOf(state, row).on[on].length > 0)
    state.facts.push({ kind: 'trigger', row, depth: state.depth, on, other: NOBODY });
}
