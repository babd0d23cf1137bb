// Keeping cooldowns, wind-ups and phases. When to use a skill is decided in `ai/skills.ts`.
import { due } from '../state/clock.js';
import { emit } from '../state/state.js';
import { edit } from './edit.js';
import { isDashing, kitOf } from './enemy.js';
import type { Kit, KitSkill } from './kits.js';
import type { WorldState } from './world-state.js';

/** The skill of that id that it can use in its present phase. */
export function skillNamed(state: WorldState, row: number, id: string): KitSkill | undefined {
  return kitOf(state, row).on.ready.find((skill) => skill.id === id);
}

export function readyAt({ rows }: WorldState, row: number, skill: KitSkill): number {
  return rows.cooldowns[row]?.[skill.timer] ?? 0;
}

export function setReadyAt(state: WorldState, row: number, skill: KitSkill, time: number): void {
  const { cooldowns } = edit(state, row, 'cooldowns');
  cooldowns[row] ??= {};
  cooldowns[row][skill.timer] = time;
}

export function restartCooldown(state: WorldState, row: number, skill: KitSkill): void {
  if (skill.every !== undefined) setReadyAt(state, row, skill, state.values.time + skill.every);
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
