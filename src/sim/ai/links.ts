import { livingRow, spawnPointOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

const NOBODY: readonly number[] = [];

export function joinLink(state: WorldState, row: number): void {
  const link = spawnPointOf(state, row)?.link;
  if (link === undefined) return;
  const members = state.links.get(link) ?? [];
  members.push(state.enemies.id[row]);
  state.links.set(link, members);
}

export function leaveLink(state: WorldState, row: number): void {
  const link = spawnPointOf(state, row)?.link;
  if (link === undefined) return;
  const members = state.links.get(link) as number[];
  members.splice(members.indexOf(state.enemies.id[row]), 1);
  if (members.length === 0) state.links.delete(link);
}

/** The other living residents whose spawns share this one's `link`, in id order. */
export function linkedRows(state: WorldState, row: number): readonly number[] {
  const link = spawnPointOf(state, row)?.link;
  const members = link === undefined ? undefined : state.links.get(link);
  return members?.map((id) => livingRow(state, id)).filter((other) => other >= 0 && other !== row) ?? NOBODY;
}
