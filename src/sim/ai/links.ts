import type { PlayerId } from '../pack/values.js';
import { livingRow, spawnPointOf } from '../state/enemy.js';
import type { Link, WorldState } from '../state/world-state.js';

function linkOf(state: WorldState, row: number): Link | undefined {
  const name = spawnPointOf(state, row)?.link;
  return name === undefined ? undefined : state.links.get(name);
}

export function joinLink(state: WorldState, row: number): void {
  const name = spawnPointOf(state, row)?.link;
  if (name === undefined) return;
  const link = state.links.get(name) ?? { members: new Set(), called: new Set() };
  link.members.add(state.enemies.id[row]);
  state.links.set(name, link);
}

export function leaveLink(state: WorldState, row: number): void {
  const link = linkOf(state, row);
  link?.members.delete(state.enemies.id[row]);
  if (link?.members.size === 0) state.links.delete(spawnPointOf(state, row)?.link as string);
}

/** The other living residents whose spawns share this one's `link`, in id order. */
export function linkedRows(state: WorldState, row: number): number[] {
  const members = linkOf(state, row)?.members ?? [];
  return Array.from(members, (id) => livingRow(state, id)).filter((other) => other >= 0 && other !== row);
}

/** Notes that an enemy's pack is being called against a player. False if it has no pack, or all have come already. */
export function markCalled(state: WorldState, row: number, player: PlayerId): boolean {
  const called = linkOf(state, row)?.called;
  return called !== undefined && called.size < called.add(player).size;
}

/** Call when an enemy has become free to join a fight, so that the next hit on its pack or its neighbours calls it. */
export function noteAvailable(state: WorldState, row: number): void {
  linkOf(state, row)?.called.clear();
  state.bystanders = undefined;
}
