import { recount } from '../bodies/census.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import type { Data } from '../pack/values.js';
import { EVERY_SLOT } from '../space/crowd/crowd.js';
import type { ColumnList, NumberArray } from '../state/columns.js';
import { createPlayer, PLAYER_FIELDS } from '../state/players.js';
import { createStreams, STREAM_NAMES } from '../state/random.js';
import { SLOT_COLUMNS } from '../state/slots.js';
import { type AnyColumn, initialOf, reserveRows, setGroups } from '../state/table.js';
import { initialValues } from '../state/values.js';
import { damaged } from './format.js';
import { type SavedState, TABLE_NAMES } from './saved.js';

/** What a snapshot holds beyond the state that is hashed. */
export interface Unhashed {
  remainder: number;
  huntersStale: boolean;
  /** In the order of the players. */
  playerData: (Data | undefined)[];
  /** The groups of row columns that have memory. */
  groups: string[];
}

/** Dead residents and the gaps that the departed leave take rows too. */
const MOST_ROWS = 4 * LIMITS.enemies;

const countOf = ({ plain }: SavedState, table: string): number => (plain[`${table}.count`] as number) ?? 0;

/** The checksum vouches for the values. This makes sure that loading them cannot fail half way. */
function checkSizes(saved: SavedState): void {
  for (const table of [...TABLE_NAMES, 'slots']) {
    const count = countOf(saved, table);
    const uneven = ([name, array]: [string, NumberArray]) => name.startsWith(`${table}.`) && array.length !== count;
    if (!(count >= 0 && count <= MOST_ROWS) || Object.entries(saved.arrays).some(uneven)) {
      throw damaged(`the columns of its ${table} differ in length`);
    }
  }
}

/** Fills `rows` of each column: from the snapshot as far as it goes, and with the initial value beyond. */
function loadColumns(saved: SavedState, table: string, declared: ColumnList, columns: object, rows: number): void {
  for (const name in declared) {
    const values = (columns as Record<string, AnyColumn>)[name];
    if (Array.isArray(values)) {
      values.fill(undefined, 0, rows);
      const byRow = (saved.plain[`${table}.${name}`] ?? []) as unknown[];
      for (let at = 0; at < byRow.length; at += 2) values[byRow[at] as number] = byRow[at + 1];
    } else {
      // A save from a navigation mesh has columns that flat ground keeps no room for.
      const stored = values.length > 0 ? saved.arrays[`${table}.${name}`] : undefined;
      if (stored) values.set(stored);
      values.fill(initialOf(declared[name]) as number, stored?.length ?? 0, rows);
    }
  }
}

/** Overwrites all the saved state, reusing its memory. A name that the snapshot lacks takes its initial value. */
export function loadState(state: WorldState, saved: SavedState): void {
  const { crowd, players, values } = state;
  const { plain, arrays } = saved;
  const { remainder = 0, huntersStale = true, playerData = [], groups = [] } = plain as Partial<Unhashed>;
  checkSizes(saved);

  const slots = countOf(saved, 'slots');
  crowd.edit(EVERY_SLOT);
  crowd.reserve(slots);
  loadColumns(saved, 'slots', SLOT_COLUMNS, crowd.memory, slots);
  const counters = plain.crowd as Partial<typeof crowd.counters>;
  for (const name of Object.keys(crowd.counters) as (keyof typeof counters)[])
    crowd.counters[name] = counters[name] ?? 0;

  for (const name of TABLE_NAMES) {
    const table = state[name];
    const count = countOf(saved, name);
    const needed = new Set(name === 'rows' ? groups : []);
    for (const [column, { group }] of Object.entries(table.declared)) {
      if (group && (arrays[`${name}.${column}`] || plain[`${name}.${column}`])) needed.add(group);
    }
    setGroups(table, needed);
    reserveRows(table, count);
    loadColumns(saved, name, table.declared, table, Math.max(count, table.count));
    table.count = count;
  }

  for (const name of STREAM_NAMES) state.streams[name].set(arrays[`streams.${name}`] ?? createStreams(0)[name]);
  Object.assign(values, initialValues(state.pack), plain.values);
  players.length = state.playerByRow.length = 0;
  state.playerById.clear();
  for (const [index, fields] of (plain.players as object[]).entries()) {
    const known = Object.entries(fields).filter(([name]) => name in PLAYER_FIELDS);
    players.push(createPlayer({ ...Object.fromEntries(known), data: playerData[index] }));
    state.playerById.set(players[index].id, players[index]);
    state.playerByRow[players[index].row] = players[index];
  }
  state.playerIndex.refresh();
  state.huntersStale = huntersStale;
  state.remainder = remainder;
}

/** Works out again all that follows from the saved state. Types and spawn points must be the pack's own by now. */
export function rebuildDerived(state: WorldState): void {
  const { memory, type } = state.rows;
  recount(state);
  state.terrain.restoreDoors?.();
  state.crowd.forgetGrid();
  state.caches.length = state.earliestWake[0] = 0;
  // A behaviour may have gained a field of memory, and kept its version.
  for (let row = 0; row < memory.length; row++) {
    memory[row] &&= { ...state.types[type[row]].steering?.memory, ...memory[row] };
  }
}
