// Keeping cooldowns, wind-ups and phases. When to use a skill is decided in `ai/skills.ts`.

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

/** Ends a wind-up or a dash before its time, and says so. */
export function interrupt(state: WorldState, row: number, cause: 'damage' | 'status'): void {
  const ability = state.rows.cast[row]?.skill;
  endCast(state, row);
  if (ability) emit(state, 'interrupted', { id: NOBODY, ...nameOf(state, row), ability, cause });
}

/** Breaks off whatever its statuses now prevent. The sequences of its reactions go on, since those serve as timers. */
export function interruptPrevented(state: WorldState, row: number): void {
  const { cast, sequences } = state.rows;
  const isBarred = (skill?: KitSkill): boolean =>
    isPrevented(state, row, skill?.swing ? Prevent.attack : Prevent.skills);
  if (cast[row] && isBarred(skillNamed(state, row, cast[row].skill))) interrupt(state, row, 'status');
  if (!sequences[row] || !isBarred()) return;
  const kept = sequences[row].filter(({ context }) => {
    const skill = state.rules.skills[context.skill];
    if (skill?.on === 'ready')
      emit(state, 'interrupted', { id: NOBODY, ...nameOf(state, row), ability: skill.id, cause: 'status' });
    return skill?.on !== 'ready';
  });
  edit(state, row).sequences[row] = kept.length > 0 ? kept : undefined;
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
