import { livingRow } from '../bodies/combatant.js';
import { spawnPointOf } from '../bodies/enemy.js';
import { cached, type WorldState } from '../bodies/world-state.js';

/** The residents that share a `link`. */
interface Link {
  /** Their ids, ascending. */
  readonly members: Set<number>;
  /** The rows of the players who are on the threat list of every member that can fight. It spares each hit a visit to all. */
  readonly called: Set<number>;
}

export const linksOf = cached((state) => {
  const links = new Map<string, Link>();
  for (let row = 0; row < state.rows.count && state.census.residents > 0; row++) joinLink(state, row, links);
  return links;
});

/** Counts the times that an enemy has become free to join a fight, so that a list of the idle knows when it is stale. */
export const availability = cached(() => ({ changes: 0 }));

function linkOf(state: WorldState, row: number): Link | undefined {
  const name = spawnPointOf(state, row)?.link;
  return name === undefined ? undefined : linksOf(state).get(name);
}

export function joinLink(state: WorldState, row: number, links?: Map<string, Link>): void {
  const name = spawnPointOf(state, row)?.link;
  if (name === undefined) return;
  const known = links ?? linksOf(state);
  const link = known.get(name) ?? { members: new Set(), called: new Set() };
  link.members.add(state.rows.id[row]);
  known.set(name, link);
}

export function leaveLink(state: WorldState, row: number): void {
  const link = linkOf(state, row);
  link?.members.delete(state.rows.id[row]);
  if (link?.members.size === 0) linksOf(state).delete(spawnPointOf(state, row)?.link as string);
}

/** The other living residents whose spawns share this one's `link`, in id order. */
export function linkedRows(state: WorldState, row: number): number[] {
  const members = linkOf(state, row)?.members ?? [];
  return Array.from(members, (id) => livingRow(state, id)).filter((other) => other >= 0 && other !== row);
}

/** Notes that an enemy's pack is being called against a player. False if it has no pack, or all have come already. */
export function markCalled(state: WorldState, row: number, player: number): boolean {
  const called = linkOf(state, row)?.called;
  return called !== undefined && called.size < called.add(player).size;
}

/** Call when an enemy has become free to join a fight, so that the next hit on its pack or its neighbours calls it. */
export function noteAvailable(state: WorldState, row: number): void {
  linkOf(state, row)?.called.clear();
  availability(state).changes++;
}
